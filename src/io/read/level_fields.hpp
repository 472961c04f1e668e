// One level of a JSON or CSV pack, as the text of its fields.
#pragma once

#include <map>

#include "io/text/line_reader.hpp"

namespace minflip::detail {

enum class LevelKey { other, name, board, par, rule };

/// What a JSON key or a column's heading stands for, letter case and blanks aside.
LevelKey level_key(std::string_view key);

/// What stands for a rule's value that holds an object.
inline constexpr std::string_view object_value = "{...}";

struct LevelFields {
  using Rules = std::map<std::string, std::string, std::less<>>;  ///< by key, in lower case

  std::string name, board, par;  ///< empty where absent
  Rules rules;
  std::string fault;  ///< the first thing that is wrong with the level
  std::size_t line = 0;

  void start(std::size_t first_line);
  void set(LevelKey role, std::string_view key, std::string_view value);
  void refuse(std::string cause);

 private:
  unsigned seen_ = 0;
};

class FieldReader {
 public:
  virtual ~FieldReader() = default;
  /// False at the end. After a level with a fault it goes on with the next.
  virtual bool next(LevelFields& level) = 0;
};

/// For objects one after another, or in an array, laid out in any way.
std::unique_ptr<FieldReader> json_levels(LineReader& lines);
/// The next line holds the headings.
std::unique_ptr<FieldReader> csv_levels(LineReader& lines, char separator);

/// The fields of a line of headings.
std::vector<std::string> csv_headings(std::string_view line, char separator);

}  // namespace minflip::detail
