// Generated levels, in the forms that PackReader reads back, and as a sheet to print.
#pragma once

#include "io/text/alphabet.hpp"
#include "io/text/writer.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

enum class PackFormat { text, json_lines, json_array, csv };

class PackWriter {
 public:
  /// `out` and `rules` must outlive the writer.
  PackWriter(Writer& out, const Rules& rules, PackFormat format);

  void add(const Level& level);
  void finish();
  /// Whether a solution was too long for the title that carries it in text.
  bool dropped_solutions() const { return dropped_solutions_; }
  /// Why the levels of JSON or CSV cannot carry their rules; empty if they can.
  const std::string& dropped_rules() const { return dropped_rules_; }

 private:
  void spell_rules();
  void add_text(const Level& level, std::string rows);
  bool is_title(const std::string& line, const std::string& rows) const;

  Writer& out_;
  const Rules& rules_;
  Alphabet alphabet_;
  PackFormat format_;
  std::string rule_fields_, dropped_rules_;  // the first as it ends each level
  std::size_t levels_ = 0;
  bool dropped_solutions_ = false;
};

/// Throws InputError unless so many levels make a sheet.
void require_sheet(const Rules& rules, std::size_t levels);
/// The boards, and below them their solutions.
std::string svg_sheet(const Rules& rules, const std::vector<Level>& levels);

}  // namespace minflip::detail
