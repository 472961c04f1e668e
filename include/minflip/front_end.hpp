// For programs that put minflip before a user: options by name, a board in play, and what the command would print.
#pragma once

#include <span>

#include "minflip/settings.hpp"

namespace minflip {

/// Where a move is pressed.
struct Button {
  std::string_view kind;  ///< "cell", "row", "column", "diagonal", "listed" or "piece"; empty where there is no move
  std::size_t index = 0;  ///< among those of its kind; or which piece it lays
  std::string name;       ///< of a listed move, or else of the shape; empty for a stencil
  std::optional<std::size_t> cell;  ///< that it is drawn on; of a piece, its top left corner
  bool backward = false;
  std::string direction;  ///< the puzzle's word for the way that it goes; empty if it is not reversible
};

/// A board in play.
class Game {
 public:
  /// A board with no cells stands for a blank one: of its size, or with no rows either, of the puzzle's.
  explicit Game(const Puzzle& puzzle, Board board = {});
  /// One board, as text or as lists; or a game ID of Flip, whose rules then replace the puzzle's. `literal` is as in
  /// `RuleOptions`.
  static Game read(const Puzzle& puzzle, const Input& board, bool literal = false);
  /// With the shape of an array, which holds a hexagon as one row.
  static Game blank(const Puzzle& puzzle, std::size_t rows, std::size_t columns);

  const Puzzle& puzzle() const { return puzzle_; }
  bool brought_rules() const { return brought_rules_; }  ///< whether it was a game ID
  const Board& board() const { return board_; }
  /// A state for each place, with anything on a hole. Throws InputError.
  void set_cells(std::span<const std::uint8_t> cells);
  /// The same for numbers of any size, as counters need.
  void set_numbers(std::span<const std::int64_t> cells);
  /// The rules for this size and these holes alone, with the board as their start or with none, and under a new title
  /// if there is one.
  Puzzle saved(bool with_start = true, std::string_view title = {}) const;

  std::size_t moves() const;  ///< with the backward ones, which come last
  bool order_matters() const;
  bool unit_costs() const;
  std::vector<Button> buttons() const;  ///< of each move

  /// A piece may be laid once, until the cells are set again.
  bool allows(std::size_t move) const;
  /// Returns its cost. Throws InputError if it is not allowed.
  std::int64_t press(std::size_t move);
  /// What a press adds to each cell, with its sign. Throws InputError if there is no such move.
  std::vector<int> steps(std::size_t move) const;
  /// The state that the goal asks for: 0 if it is uniform, and nothing on a hole or a `?`.
  std::optional<std::int64_t> target(std::size_t cell) const;
  /// Those that differ from the goal, or from the nearest uniform board.
  std::vector<std::size_t> wrong_cells() const;

 private:
  Puzzle puzzle_;
  std::shared_ptr<const detail::Rules> rules_;
  Board board_;
  std::vector<std::size_t> laid_;  // pieces
  bool brought_rules_ = false;
};

enum class Format { text, json, svg };

/// What `solve`, `analyze` and `generate` print or draw; a pack's JSON is one array, and an answer's rules come after
/// it. Throws InputError for a picture that is too large.
std::string render(const Puzzle& puzzle, const Board& board, const Result& result, Format format);
std::string render(const Puzzle& puzzle, const Analysis& facts, const AnalyzeOptions& options, Format format);
std::string render(const Puzzle& puzzle, const Pack& pack, Format format);
/// The same for JSON, which needs less to be known.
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
