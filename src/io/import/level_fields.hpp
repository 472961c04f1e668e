// One level of a JSON or CSV pack, as the text of its fields.
#pragma once

#include <map>

#include "io/import/level_keys.hpp"
#include "io/text/line_reader.hpp"

namespace minflip::detail {

/// What stands for a value that holds an object.
inline constexpr std::string_view object_value = "{...}";

struct LevelFields {
  using Rules = std::map<std::string_view, std::string>;  ///< by the static names of KeyRole

  std::string name, board, par, lit, bits, presses, sequence, places;  ///< empty where absent
  Rules rules;
  std::shared_ptr<const Rules> shared_rules;  ///< those that stand beside the list of levels, if there are any
  std::vector<std::string> unread_numbers;    ///< the keys that hold one, and have no role
  std::map<std::string_view, Input> typed;    ///< the board and the rules again, where they did not come as text
  std::string fault;                          ///< the first thing that is wrong with the level
  std::size_t line = 0;

  void start(std::size_t first_line);
  bool has_board() const { return !board.empty() || !lit.empty() || !bits.empty(); }
  /// Whether it has the key, even with no value.
  bool has(KeyRole role) const;
  void set(KeyRole role, std::string_view key, std::string_view value);
  void refuse(std::string cause);

 private:
  unsigned seen_ = 0;
};

/// Adds those of `shared` that `rules` do not give, under that key or another.
void inherit_rules(LevelFields::Rules& rules, const LevelFields::Rules& shared);

class FieldReader {
 public:
  virtual ~FieldReader() = default;
  /// False at the end. After a level with a fault it goes on with the next.
  virtual bool next(LevelFields& level) = 0;
};

/// For objects one after another, or in an array, laid out in any way. One with no board and one list of objects stands
/// for that list, and shares its rules with it.
std::unique_ptr<FieldReader> json_levels(LineReader& lines, LevelKeys& keys);
/// The next line holds the headings.
std::unique_ptr<FieldReader> csv_levels(LineReader& lines, LevelKeys& keys, char separator);

/// The fields of a line of headings.
std::vector<std::string> csv_headings(std::string_view line, char separator);

}  // namespace minflip::detail
