// A pack of levels as plain boards, JSON Lines, a JSON array or CSV. Its first lines show which.
#pragma once

#include "io/read/board_builder.hpp"
#include "io/read/board_reader.hpp"
#include "io/read/level_rules.hpp"

namespace minflip::detail {

struct PackEntry : BoardEntry {
  std::optional<std::int64_t> par;
};

class PackReader {
 public:
  /// Throws InputError if the input as a whole cannot be read, as does `next`.
  PackReader(ByteSource source, const std::string& name, const Puzzle& puzzle, const CheckOptions& options = {});

  /// False at the end. A bad level gives an entry with an error, and the next call goes on after it.
  bool next(PackEntry& entry);
  const std::set<std::string>& unread_rules() const { return rules_.unread(); }

 private:
  void read_board(PackEntry& entry);

  LevelRules rules_;
  const Spec& spec_ = *rules_.pack_puzzle().spec();
  BoardBuilder builder_;
  std::optional<LineReader> lines_;
  std::optional<BoardReader> boards_;
  std::unique_ptr<FieldReader> levels_;
  LevelFields fields_;
};

}  // namespace minflip::detail
