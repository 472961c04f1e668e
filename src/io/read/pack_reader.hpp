// A pack of levels as plain boards, JSON Lines, a JSON array or CSV. Its first lines show which.
#pragma once

#include "io/read/board_builder.hpp"
#include "io/read/board_reader.hpp"
#include "io/read/level_fields.hpp"

namespace minflip::detail {

struct PackEntry : BoardEntry {
  std::optional<std::int64_t> par;
};

class PackReader {
 public:
  /// Throws InputError if the input as a whole cannot be read, as does `next`. `spec` must outlive the reader.
  PackReader(ByteSource source, const std::string& name, const Spec& spec);

  /// False at the end. A bad level gives an entry with an error, and the next call goes on after it.
  bool next(PackEntry& entry);

 private:
  void read_board(PackEntry& entry);

  const Spec& spec_;
  BoardBuilder builder_;
  std::optional<LineReader> lines_;
  std::optional<BoardReader> boards_;
  std::unique_ptr<FieldReader> levels_;
  LevelFields fields_;
};

}  // namespace minflip::detail
