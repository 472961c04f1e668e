#include <fmt/format.h>

#include "io/import/board_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/text/text.hpp"
#include "puzzle_source.hpp"
#include "solve_report.hpp"

namespace minflip::cli {
namespace {

using detail::BoardEntry;

class SolveRun {
 public:
  SolveRun(const Arguments& arguments, Session& session)
      : arguments_(arguments), session_(session), report_(arguments, session), options_(arguments.options().solve) {
    options_.slips = !arguments.json && !arguments.sides && !arguments.csv;
  }

  void run() {
    arguments_.check_picture();
    try {
      arguments_.sides ? solve_sizes() : solve_puzzles();
      if (sole_board_) solve(sole_board_->first, sole_board_->second);
    } catch (const Interrupted&) {
      session_.record(Exit::stopped);
    }
    report_.finish();
  }

 private:
  void use(const Puzzle& puzzle) {
    if (options_.want == Want::all && puzzle.spec()->order_matters())
      throw InputError("--all cannot be used where the order of presses matters (--ends stop, --mode, or 'when')");
    puzzle_ = puzzle;
    solver_ = Solver(puzzle);
  }

  void solve_puzzles() {
    const bool reads_input = !arguments_.settings.has("fill") && !arguments_.settings.has("board") &&
                             (arguments_.operands.empty() || std::ranges::count(arguments_.operands, "-") != 0);
    if (reads_input && arguments_.options().rules.graph == "-")
      throw InputError("--graph - takes standard input, so the boards need --fill, --board or a file");
    PuzzleSource source(arguments_, session_);
    if (!source.is_stream() || !options_.checkpoint.empty()) {
      use(source.only());
      return solve_sources();
    }
    if (reads_input) throw InputError("each of several graphs needs its boards: give --fill, --board or a file");
    source.for_each([&](const std::string& name, const Puzzle& puzzle) {
      report_.set_graph(name);
      use(puzzle);
      solve_sources();
    });
  }

  void solve_sources() {
    if (arguments_.settings.has("fill")) return solve_filled();
    if (arguments_.settings.has("board")) {
      const std::string board = arguments_.settings.text("board");
      detail::LineReader lines(detail::memory_source(board), "--board");
      if (!solve_boards(lines)) throw InputError("there is no board", lines.name());
      return;
    }
    if (arguments_.operands.empty()) return solve_default();
    for (const std::string& path : arguments_.operands) {
      if (session_.ended()) return;
      try {
        detail::LineReader lines = open_file(path);
        if (!solve_boards(lines)) throw InputError("there is no board", lines.name());
      } catch (const InputError& error) {
        if (!options_.checkpoint.empty()) throw;
        session_.report_error(error.what());
      }
    }
  }

  detail::LineReader open_file(const std::string& path) {
    try {
      return session_.open(path);
    } catch (InputError& error) {
      if (is_board(path)) error.set_advice({"if it is a board, write {board} before it"});
      throw;
    }
  }

  bool is_board(std::string_view text) const {
    try {
      detail::read_one_board(text, *puzzle_.spec(), detail::Reading::literal);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  // A file's start comes before standard input. A built-in puzzle's is only an example, for when no board is piped in.
  void solve_default() {
    const std::optional<Board>& start = puzzle_.spec()->start;
    const bool is_built_in = detail::find_built_in(arguments_.settings.text("puzzle")) != nullptr;
    if (start && (!is_built_in || platform::is_terminal(platform::standard_input))) return solve({*start}, {});
    if (!is_built_in && options_dropped_start())
      throw InputError("its start does not fit these options; give a board",
                       detail::printable(arguments_.settings.text("puzzle")));
    if (platform::is_terminal(platform::standard_input))
      session_.tell(fmt::format("type a board, one row a line, and then a blank line. {} ends the input",
                                platform::end_of_input_keys()));
    detail::LineReader lines = session_.open("-");
    if (solve_boards(lines)) return;
    if (!start) throw InputError("there is no board; give a file, --board or --fill", lines.name());
    solve({*start}, {});
  }

  bool options_dropped_start() const {
    if (!arguments_.overrides_rules()) return false;
    try {
      return Puzzle::load(arguments_.settings.text("puzzle")).spec()->start.has_value();
    } catch (const InputError&) {
      return false;  // the file needs the options
    }
  }

  void solve_filled() { solve({arguments_.settings.filled(puzzle_, session_.limits())}, {}); }

  void solve_sizes() {
    for (std::uint64_t side = arguments_.sides->first; side <= arguments_.sides->second && !session_.ended(); side++) {
      use(PuzzleSource(arguments_, session_, side).only());
      solve_filled();
    }
  }

  /// False if there was none.
  bool solve_boards(detail::LineReader& lines) {
    detail::BoardReader reader(lines, *puzzle_.spec());
    bool any = false;
    for (BoardEntry entry; !session_.ended() && reader.next(entry); any = true) {
      if (options_.checkpoint.empty()) {
        solve(entry, lines.name());
      } else if (sole_board_) {
        throw InputError("--checkpoint serves one board, and a second starts here", lines.name(), entry.line);
      } else {
        sole_board_.emplace(entry, lines.name());
      }
    }
    return any || session_.ended();
  }

  Solver& solver_for(const BoardEntry& entry) {
    if (!entry.puzzle) return solver_;
    if (!game_ && arguments_.overrides_rules()) session_.note_game_id();
    if (!game_ || game_->first.spec() != entry.puzzle->spec()) game_.emplace(*entry.puzzle, Solver(*entry.puzzle));
    return game_->second;
  }

  void solve(const BoardEntry& entry, const std::string& source) {
    if (!entry.error.empty()) return report_.add_invalid(entry.board.name, entry.error);
    try {
      const Result result = solver_for(entry).solve(entry.board, options_, session_.limits());
      report_.add(entry.puzzle ? *entry.puzzle : puzzle_, entry.board, result);
    } catch (InputError& error) {
      error.set_place(source, entry.line);
      report_.add_invalid(entry.board.name, error.what());
    }
  }

  const Arguments& arguments_;
  Session& session_;
  SolveReport report_;
  SolveOptions options_;
  Puzzle puzzle_{std::make_shared<const detail::Spec>()};
  Solver solver_{puzzle_};
  std::optional<std::pair<Puzzle, Solver>> game_;                 // of the last game ID
  std::optional<std::pair<BoardEntry, std::string>> sole_board_;  // with its source, held until no other can follow
};

}  // namespace

void solve_command(const Arguments& arguments, Session& session) {
  session.set_advice("--any gives a solution with no such proof, and --time-limit SECONDS the best found by then");
  SolveRun(arguments, session).run();
}

}  // namespace minflip::cli
