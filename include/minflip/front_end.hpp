// For programs that put minflip before a user: options by name, a board in play, and what the command would print.
#pragma once

#include <map>
#include <span>

#include "minflip/minflip.hpp"

namespace minflip {

/// A level may carry its own rules. The first two say which of the puzzle's hold against them.
struct CheckOptions {
  RuleOptions rules;                               ///< each overrides a level's key of the same name
  bool fixed_puzzle = false;                       ///< whether the puzzle overrides a level's `puzzle` and `rules`
  std::string keys;                                ///< the pack's own names for keys, as `--key` takes them
  bool unique = false;                             ///< tell whether each level has one shortest solution
  std::function<void(const Finding&)> on_finding;  ///< called for each level, in order
};

/// All that the options of the command line can say, with its defaults.
struct Options {
  RuleOptions rules;
  SolveOptions solve;
  AnalyzeOptions analyze{.patterns = 8, .pattern_places = 10000};
  GenerateOptions generate;
  Limits limits;
  CheckOptions check;

  /// Such as `set("time-limit", "0.5")`, or `set("wrap")` for a flag; one for rules may also be "false". Throws
  /// InputError, which leaves a known option for the caller to name in its own spelling.
  void set(std::string_view name, const std::string& value = {});
};

struct OptionInfo {
  enum class Kind { flag, count, text, path };
  std::string_view group;  ///< "rules", "graph", "answer", "search", "analyze", "generate", "pack", "check" or "limits"
  std::string_view name;
  Kind kind = Kind::text;
  std::string_view value, help;  ///< what stands for the value in a usage line, and what the option does
  void (*read)(Options& options, const std::string& text) = nullptr;  // not for users
  std::string_view needs;                                             ///< an option without which it has no meaning
};

std::span<const OptionInfo> option_table();

/// Options that come as text from another language, and the puzzle that they describe. Beside those of the table there
/// are `puzzle`, and the contents of two files: `rules` and `avoid`. A flag is "true" or "false".
class Settings {
 public:
  using Texts = std::map<std::string, std::string>;

  /// Without files, every option that names one is refused.
  explicit Settings(bool reads_files = true) : reads_files_(reads_files) {}

  /// These replace all the options, or one; `puzzle` and `rules` replace each other. They throw InputError, and then
  /// change nothing.
  void assign(Texts texts);
  void set(std::string_view name, std::optional<std::string> text);
  const Options& options() const { return options_; }

  /// Both are made when first asked for, and kept until a rule changes. Throws InputError.
  const Puzzle& puzzle() { return prepared().first; }
  Solver& solver() { return prepared().second; }

  /// Tells `limits.warn` if a board that came as text looks like a square that has lost its rows.
  void warn_if_flat(const Board& board, const Limits& limits);
  /// As `generate` and `check_pack`, with these options. Both throw InputError.
  Pack generate(const Limits& limits);
  std::string check(std::string_view pack, const Limits& limits, std::function<void(const Finding&)> on_finding = {});

 private:
  std::pair<Puzzle, Solver>& prepared() {
    if (!prepared_) prepare();
    return *prepared_;
  }
  void prepare();
  CheckOptions pack_options() const;

  bool reads_files_;
  Texts texts_;
  Options options_;
  std::optional<std::pair<Puzzle, Solver>> prepared_;
};

/// Where a move is pressed.
struct Button {
  std::string_view kind;  ///< "cell", "row", "column", "diagonal" or "listed"; empty on a hole, where there is no move
  std::size_t index = 0;  ///< among those of its kind
  std::string name;       ///< of a listed move, or else of the shape; empty for a stencil
  std::optional<std::size_t> cell;  ///< that it is drawn on
  bool backward = false;
  std::string direction;  ///< the puzzle's word for the way that it goes; empty if it is not reversible
};

/// A board in play.
class Game {
 public:
  /// A board with no cells stands for a blank one: of its size, or with no rows either, of the puzzle's.
  explicit Game(const Puzzle& puzzle, Board board = {});
  /// One board, or a game ID of Flip, whose rules then replace the puzzle's.
  static Game read(const Puzzle& puzzle, std::string_view text);
  /// With the shape of an array, which holds a hexagon as one row.
  static Game blank(const Puzzle& puzzle, std::size_t rows, std::size_t columns);

  const Puzzle& puzzle() const { return puzzle_; }
  bool brought_rules() const { return brought_rules_; }  ///< whether it was a game ID
  const Board& board() const { return board_; }
  /// A state for each place, with anything on a hole. Throws InputError.
  void set_cells(std::span<const std::uint8_t> cells);
  /// The rules for this size and these holes alone, with the board as their start.
  Puzzle saved() const;

  std::size_t moves() const;  ///< with the backward ones, which come last
  bool order_matters() const;
  bool unit_costs() const;
  std::vector<Button> buttons() const;  ///< of each move

  bool allows(std::size_t move) const;
  /// Returns its cost. Throws InputError if it is not allowed.
  std::int64_t press(std::size_t move);
  /// What a press adds to each cell, with its sign. Throws InputError if there is no such move.
  std::vector<int> steps(std::size_t move) const;
  /// The state that the goal asks for: 0 if it is uniform, and nothing on a hole or a `?`.
  std::optional<int> target(std::size_t cell) const;
  /// Those that differ from the goal, or from the nearest uniform board.
  std::vector<std::size_t> wrong_cells() const;

 private:
  Puzzle puzzle_;
  std::shared_ptr<const detail::Rules> rules_;
  Board board_;
  bool brought_rules_ = false;
};

enum class Format { text, json, svg };

/// What `solve`, `analyze` and `generate` print or draw; a pack's JSON is one array. Throws InputError for a picture
/// that is too large.
std::string render(const Puzzle& puzzle, const Board& board, const Result& result, Format format);
std::string render(const Puzzle& puzzle, const Analysis& facts, const AnalyzeOptions& options, Format format);
std::string render(const Puzzle& puzzle, const Pack& pack, Format format);
/// The same for JSON. A program that wants no other form is smaller by these.
std::string to_json(const Result& result, std::string_view name = {});
std::string to_json(const Puzzle& puzzle, const Analysis& facts, const AnalyzeOptions& options);
std::string to_json(const Puzzle& puzzle, const Pack& pack);

/// What `check --json` prints for the contents of a pack, or for the file at a path.
std::string check_pack(const Puzzle& puzzle, std::string_view pack, const Limits& limits = {},
                       const CheckOptions& options = {});
std::string check_pack_file(const Puzzle& puzzle, const std::string& path, const Limits& limits = {},
                            const CheckOptions& options = {});

/// For `GenerateOptions::avoid`: the board of each level in the contents of a pack. One that cannot be read under these
/// rules has no cells, and `limits.warn` is told.
std::vector<Board> pack_boards(const Puzzle& puzzle, std::string_view pack, const Limits& limits = {},
                               const CheckOptions& options = {});

/// The bytes of a puzzle file, in UTF-8 or UTF-16, as UTF-8.
std::string decode_text(std::string_view bytes);

}  // namespace minflip
