// A pack of levels as plain boards, JSON Lines, a JSON array or CSV. Its first lines show which.
#pragma once

#include "io/import/board_reader.hpp"
#include "io/read/level_rules.hpp"
#include "io/text/board_builder.hpp"

namespace minflip::detail {

struct PackEntry : BoardEntry {
  std::optional<std::int64_t> par;
  // As stored, and not yet checked. The places are a row and a column for each piece.
  std::optional<std::vector<std::int64_t>> presses, places;
  std::optional<std::vector<std::uint32_t>> sequence;
  bool is_too_large = false;  ///< whether a limit is why it has an error

  bool has_solution() const { return presses || places || sequence; }
};

class PackReader {
 public:
  /// Throws InputError if the input as a whole cannot be read, as does `next`.
  PackReader(ByteSource source, const std::string& name, const Puzzle& puzzle, const CheckOptions& options = {},
             const Limits& limits = {});
  /// `levels` is a list of boards and of records. A level's line is its place in the list.
  PackReader(const Input& levels, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits);

  /// False at the end. A bad level gives an entry with an error, and the next call goes on after it.
  bool next(PackEntry& entry);
  /// Of the keys that were not read so far.
  std::vector<std::string> notes() const;

  /// For the end of the pack. They throw InputError if no level had a key that the options ask for; and if none had a
  /// par, but some number went unread.
  void require_named_keys() const;
  void require_par() const;
  /// Whether one of them would throw now, in which case the levels so far may have been misread.
  bool is_in_doubt() const { return !missing_keys_.empty() || wants_moves_ || !possible_pars_.empty(); }

 private:
  PackReader(const Puzzle& puzzle, const CheckOptions& options, const Limits& limits);

  bool next_board(PackEntry& entry);
  bool next_level(PackEntry& entry);
  void look_for_par();
  bool has_unread_size() const;
  void leave_unread(std::string_view name, std::string_view value, std::string_view reason);
  void read_level(PackEntry& entry);
  void read_board(PackEntry& entry);
  void read_board_of_sheet(PackEntry& entry);
  void read_lit_cells(PackEntry& entry);
  template <typename Number>
  void read_moves(std::string_view name, std::string_view text, const Board& board,
                  std::optional<std::vector<Number>>& numbers);
  void read_places(PackEntry& entry);

  LevelRules rules_;
  LevelKeys keys_;
  LevelKeys::Roles missing_keys_;           // those that `--key` names, and no level has had yet
  std::vector<std::string> possible_pars_;  // unread keys that hold a number, while no level has had a par
  bool wants_par_, wants_moves_;            // that no level has had yet
  bool renames_board_;
  std::shared_ptr<const Spec> spec_;  // of the level in hand, as is the builder
  BoardBuilder builder_;
  std::string name_;
  std::optional<LineReader> lines_;
  std::optional<BoardReader> boards_;
  std::unique_ptr<FieldReader> levels_;
  LevelFields fields_;
  bool is_csv_ = false, has_rules_ = false, has_level_ = false, has_default_size_ = false;
};

}  // namespace minflip::detail
