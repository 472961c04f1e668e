#include "io/write/check_output.hpp"

#include <fmt/format.h>

#include <numeric>

#include "io/text/text.hpp"
#include "io/write/json_output.hpp"

namespace minflip::detail {
namespace {

std::string_view verdict_name(Verdict verdict) {
  static constexpr std::array<std::string_view, 7> names = {"ok",         "duplicate", "wrong-par",    "unknown",
                                                            "unsolvable", "invalid",   "wrong-presses"};
  return names[static_cast<std::size_t>(verdict)];
}

Writer& write_number(Writer& out, std::optional<std::int64_t> number, std::string_view absent) {
  return number ? out << *number : out << absent;
}

std::string level_words(std::string_view name, bool named) {
  return named ? quote(name) : fmt::format("level {}", name);
}

std::string fault_words(const CheckedLevel& level) {
  const Finding& finding = level.finding;
  if (finding.verdict == Verdict::unsolvable) return "has no solution";
  if (finding.verdict == Verdict::wrong_par)
    return fmt::format("says par {}, but {}", *level.par,
                       finding.cost ? fmt::format("takes {}", *finding.cost) : finding.error);
  if (finding.verdict == Verdict::duplicate)
    return fmt::format("repeats {} on line {}, perhaps turned or mirrored",
                       level_words(level.original, level.original_named), level.original_line);
  if (finding.verdict == Verdict::wrong_presses) return "has wrong presses: " + finding.error;
  if (finding.cost)
    return fmt::format("could not be compared with all earlier levels within the {} limit", stop_name(finding.stopped));
  if (finding.stopped == Stop::none) return "has rules that are too large to read within the limits";
  return "was not settled before " +
         (finding.stopped == Stop::signal ? "the stop" : fmt::format("the {} limit", stop_name(finding.stopped)));
}

}  // namespace

void write_check_json(Writer& out, const CheckedLevel& level) {
  const Finding& finding = level.finding;
  write_json_string(out << "{\"name\":", level.name) << ",\"verdict\":\"" << verdict_name(finding.verdict);
  write_number(out << "\",\"par\":", level.par, "null");
  write_number(out << ",\"cost\":", finding.cost, "null") << ",\"line\":" << level.line;
  if (finding.duplicate_of) write_json_string(out << ",\"duplicate_of\":", level.original);
  if (finding.unique) out << ",\"unique\":" << (*finding.unique ? "true" : "false");
  write_json_stop(out, finding.stopped);
  if (!finding.error.empty()) out << ",\"error\":" << json_string(finding.error);
  out << "}\n";
}

void write_check_csv_headings(Writer& out, bool with_unique) {
  out << "name,verdict,par,cost,line,duplicate_of,error" << (with_unique ? ",unique\n" : "\n");
}

void write_check_csv(Writer& out, const CheckedLevel& level, bool with_unique) {
  out << csv_field(level.name) << ',' << verdict_name(level.finding.verdict);
  write_number(out << ',', level.par, "");
  write_number(out << ',', level.finding.cost, "") << ',' << level.line;
  out << ',' << csv_field(level.original) << ',' << csv_field(level.finding.error);
  if (with_unique) out << (!level.finding.unique ? "," : *level.finding.unique ? ",true" : ",false");
  out << '\n';
}

void write_check_text(Writer& out, const CheckedLevel& level) {
  const auto say = [&](std::string_view words) {
    out << "line " << level.line << ": " << level_words(level.name, level.named) << ' ' << words << '\n';
  };
  const Finding& finding = level.finding;
  if (finding.verdict != Verdict::ok && finding.verdict != Verdict::invalid) say(fault_words(level));
  if (finding.unique) say(*finding.unique ? "has one shortest solution" : "has several shortest solutions");
}

std::string check_summary(const VerdictCounts& counts) {
  static constexpr std::array<std::string_view, 7> one = {"ok",         "duplicate", "wrong par",         "unknown",
                                                          "unsolvable", "invalid",   "with wrong presses"};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts.size(); i++) {
    const bool noun =
        i == static_cast<std::size_t>(Verdict::duplicate) || i == static_cast<std::size_t>(Verdict::wrong_par);
    if (counts[i] != 0) parts.push_back(counted(counts[i], one[i], noun ? "" : one[i]));
  }
  return fmt::format("{}: {}.", counted(std::reduce(counts.begin(), counts.end()), "level"), listed(parts));
}

}  // namespace minflip::detail
