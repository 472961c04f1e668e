// Gives one input to every reader. See README.md.
#include <cstdlib>

#include "io/import/board_reader.hpp"
#include "io/import/graph.hpp"
#include "io/import/move_table.hpp"
#include "io/read/pack_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_words.hpp"
#include "io/write/pack_output.hpp"
#include "io/write/rules_text.hpp"
#include "io/write/svg_output.hpp"
#include "io/write/text_output.hpp"
#include "io/write/toml_output.hpp"
#include "io/write/wording.hpp"
#include "judges/judges.hpp"
#include "minflip/front_end.hpp"

namespace {

using namespace minflip;
using namespace minflip::detail;

constexpr std::size_t largest_drawn = 400;

void require(bool holds) {
  if (!holds) std::abort();
}

template <typename Read>
void may_refuse(Read read) {
  try {
    read();
  } catch (const InputError& error) {
    require(*error.what() != '\0');
  }
}

std::string boards_in(ByteSource source, const Puzzle& puzzle) {
  std::string found;
  LineReader lines(std::move(source), "input");
  BoardReader reader(lines, *puzzle.spec());
  for (BoardEntry entry; reader.next(entry);) {
    found += entry.error + entry.board.name;
    if (!entry.error.empty() || entry.puzzle) continue;
    const std::string text = puzzle.format(entry.board);
    Board again;
    may_refuse([&] { again = read_one_board(text, *puzzle.spec(), Reading::literal).board; });
    require(size_of(again) == size_of(entry.board) && again.cells == entry.board.cells &&
            again.holes == entry.board.holes);
    found += text;
  }
  return found;
}

void fuzz_boards(std::string_view bytes) {
  static const std::vector<Puzzle> puzzles = {Puzzle::load(),
                                              Puzzle::load("lights-out", {.states = 12}),
                                              Puzzle::load("flip-game"),
                                              Puzzle::load("lights-out", {.size = "2x3"}),
                                              Puzzle::load("lights-out", {.size = "2", .press = "hex"}),
                                              Puzzle::load("turning-cubes"),
                                              Puzzle::load("counters"),
                                              Puzzle::load("lights-out", {.ends = "none"}),
                                              Puzzle::load("rings"),
                                              Puzzle::load("lights-out", {.press = "hex"}),
                                              Puzzle::load("lights-out", {.symbols = "n,ne,10"}),
                                              Puzzle::from_toml("states = 3\nsymbols = '⬛\"1'\n[grid]")};
  const Puzzle& puzzle = puzzles[bytes.size() % puzzles.size()];
  const std::string whole = boards_in(memory_source(bytes), puzzle);
  if (bytes.find('\0') != std::string_view::npos) return;  // UTF-16 with no mark is told from the first piece
  const ByteSource source = memory_source(bytes);
  require(boards_in([&](char* buffer, std::size_t /*capacity*/) { return source(buffer, 5); }, puzzle) == whole);
}

void fuzz_pack(std::string_view bytes) {
  static const std::vector<Puzzle> puzzles = {Puzzle::load(), Puzzle::load("lights-out", {.states = 12}),
                                              Puzzle::load("lights-out", {.press = "hex", .symbols = "on,off"}),
                                              Puzzle::from_toml("states = 3\nsymbols = '-\"l'\n[grid]")};
  const Puzzle& puzzle = puzzles[bytes.size() % puzzles.size()];
  may_refuse([&] { check_pack(puzzle, bytes, {.seconds = 0.01, .memory = 1 << 24, .threads = 1}); });
  PackReader reader(memory_source(bytes), "input", puzzle);
  for (PackEntry entry; reader.next(entry);) {
    if (!entry.error.empty() || entry.puzzle) continue;
    const Rules rules(puzzle.spec(), entry.board);
    Level level{entry.board, entry.par.value_or(0), Values(rules.moves(), 2)};
    level.board.name = "Level 1";
    const auto format = static_cast<PackFormat>(bytes.size() / puzzles.size() % 4);
    const std::string text = written([&](Writer& out) {
      PackWriter writer(out, rules, format);
      writer.add(level);
      writer.finish();
    });
    PackEntry again;
    may_refuse([&] { PackReader(memory_source(text), "output", puzzle).next(again); });
    require(again.error.empty() && again.par == level.par && again.board.cells == level.board.cells);
  }
}

void fuzz_puzzle_file(std::string_view bytes) {
  const Puzzle puzzle = Puzzle::from_toml(bytes, {.states = bytes.size() % 4 == 0 ? 3 : 0});
  const std::string text = to_toml(*puzzle.spec());
  std::string again;
  may_refuse([&] { again = to_toml(*Puzzle::from_toml(text).spec()); });
  require(again == text);
  if (puzzle.spec()->rows * puzzle.spec()->columns > largest_drawn) return;
  const Rules rules(puzzle.spec());
  const Limits limits{.seconds = 0.01, .memory = 1 << 24, .threads = 1};
  Result result{.status = Status::feasible, .presses = Values(rules.directed_moves(), rules.states())};
  for (std::size_t move = 0; move < result.presses.size(); move++)
    result.presses.set(move, rules.counters() ? move : move % rules.states());
  if (rules.has_pieces()) result = Solver(puzzle).solve(puzzle.filled(1), {}, limits);  // they need their places
  require(!written([&](Writer& out) { write_text(out, rules, puzzle.filled(1), result, {}); }).empty());
  require(!rules_text(rules, {}).empty());
  require(!draw_result(rules, puzzle.filled(1), result).body.empty());
  Solver(puzzle).solve(puzzle.filled(1), {}, limits);  // throws if it fails its replay
}

void fuzz_moves(std::string_view bytes) {
  const Limits limits;
  Allowance allowance(limits, {});
  const int limit = step_limit(bytes.size() % 3 == 0);
  const Wiring wiring = read_moves(bytes, static_cast<MovesFormat>(bytes.size() % 4), limit, allowance);
  for (const Move& move : wiring.moves)
    for (const auto& [cell, step] : move.changes) require(cell < wiring.columns && step != 0 && std::abs(step) < limit);
}

void fuzz_pieces(std::string_view bytes) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.states = bytes.size() % 2 == 0 ? 3 : 12, .pieces = bytes});
  std::string again;
  may_refuse([&] { again = Puzzle::from_toml(puzzle.to_toml()).to_toml(); });
  require(again == puzzle.to_toml());
}

void fuzz_graph(std::string_view bytes) {
  const Limits limits{.memory = 1 << 26};
  GraphOptions options;
  if (bytes.size() % 4 == 0) options.format = static_cast<GraphFormat>(bytes.size() / 4 % 5);
  if (bytes.size() % 3 == 0) options.header = bytes.size() % 2 == 0;
  for (GraphReader reader(memory_source(bytes), "input", options, limits, bytes.size() % 7 == 0); reader.next();)
    may_refuse([&] {
      const Graph graph = reader.read();
      for (const auto& [from, to] : graph.edges) require(from < to && to < graph.vertices);
      require(graph.names.empty() || graph.names.size() == graph.vertices);
    });
}

void fuzz_judge(std::string_view bytes) {
  LineReader lines(memory_source(bytes), "input");
  Writer out([](std::string_view /*text*/) {});
  run_judge(judges()[bytes.size() % judges().size()], lines, out, {.seconds = 0.01, .memory = 1 << 24, .threads = 1});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const auto fuzz : {fuzz_boards, fuzz_pack, fuzz_puzzle_file, fuzz_moves, fuzz_pieces, fuzz_graph, fuzz_judge})
    may_refuse([&] { fuzz(bytes); });
  return 0;
}
