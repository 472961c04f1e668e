#include "solve_report.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "io/write/json_output.hpp"
#include "io/write/rules_text.hpp"

namespace minflip::cli {
namespace {

constexpr std::size_t drawings_across = 4;
// How many cells and moves of --all are written as text in a second, on a slow machine.
constexpr double written_a_second = 1e6;

}  // namespace

SolveReport::SolveReport(const Arguments& arguments, Session& session)
    : arguments_(arguments), session_(session), style_(session.style()) {
  style_.goes_on = [&session](std::uint64_t written) {
    const double seconds = session.limits().seconds;
    const bool in_time = seconds == 0 || static_cast<double>(written) < written_a_second * (seconds + 0.5);
    if (!in_time) session.record(Exit::stopped);
    return in_time && !session.ended();
  };
}

const detail::Rules& SolveReport::rules_for(const Puzzle& puzzle, const Board& board) {
  if (!has_rules_for(puzzle, board)) rules_.emplace(puzzle.spec(), board);
  return *rules_;
}

bool SolveReport::has_rules_for(const Puzzle& puzzle, const Board& board) const {
  return rules_ && rules_->shared_spec() == puzzle.spec() && rules_->fits(board);
}

void SolveReport::tell_rules(const Puzzle& puzzle, const Board& board) {
  if (has_rules_for(puzzle, board)) return;
  std::string text = detail::rules_text(rules_for(puzzle, board), style_);
  if (text != told_rules_) session_.out() << text << '\n';
  told_rules_ = std::move(text);
}

void SolveReport::add(const Puzzle& puzzle, const Board& board, const Result& result) {
  if (arguments_.sides || arguments_.csv) {
    add_row(board, result);
  } else if (arguments_.json) {
    detail::write_json(session_.out(), graph_.empty() ? board.name : graph_, result);
  } else {
    if (written_ != 0) session_.out() << '\n';
    tell_rules(puzzle, board);
    detail::write_text(session_.out(), rules_for(puzzle, board), board, result, style_);
  }
  written_++;
  if (result.status == Status::unsolvable) session_.record(Exit::negative);
  if (result.status == Status::unknown || result.stopped != Stop::none) session_.record(Exit::stopped);
  session_.result_written();
  session_.tell_method(result);
  if (!arguments_.svg.empty()) draw(puzzle, board, result);
}

void SolveReport::add_invalid(std::string_view name, std::string_view error) {
  if (arguments_.json) detail::write_json_invalid(session_.out(), graph_.empty() ? name : graph_, error);
  session_.report_error(graph_.empty() ? std::string(error)
                                       : fmt::format("graph {}: {}", detail::quote(graph_), error));
}

void SolveReport::add_row(const Board& board, const Result& result) {
  detail::Writer& out = session_.out();
  const std::string size = arguments_.sides ? detail::size_option(detail::size_of(board))
                                            : detail::csv_field(graph_.empty() ? board.name : graph_);
  if (arguments_.json) {
    detail::write_json_fields(out << "{\"size\":\"" << size << "\",", {}, result);
    out << "}\n";
    return;
  }
  const Want want = arguments_.options().solve.want;
  const std::string_view extra_column = want == Want::all                                   ? "solutions"
                                        : want == Want::closest                             ? "misses"
                                        : arguments_.options().solve.fewest == Fewest::runs ? "runs"
                                                                                            : "";
  const auto write_row = [&](const std::array<std::string_view, 6>& fields) {
    std::string line = fmt::format(fmt::runtime(arguments_.csv ? "{},{},{},{}" : "{:>9}  {:<10}  {:>9}  {:>11}"),
                                   fields[0], fields[1], fields[2], fields[3]);
    if (!extra_column.empty())
      line += fmt::format(fmt::runtime(arguments_.csv ? ",{}" : want == Want::all ? "  {:>9}" : "  {:>6}"), fields[4]);
    line.append(arguments_.csv ? "," : "  ").append(fields[5]);
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  };
  if (written_ == 0)
    write_row({arguments_.sides ? "size" : "name", "status", "cost", "lower_bound", extra_column, "stopped"});
  std::string count = result.misses ? std::to_string(*result.misses) : "";
  if (result.runs) count = std::to_string(*result.runs);
  if (want == Want::all && result.has_answer()) count = std::to_string(result.solutions.size());
  write_row({size, detail::status_name(result.status), result.has_answer() ? std::to_string(result.cost) : "",
             result.status == Status::unsolvable ? "" : std::to_string(result.lower_bound), count,
             detail::stop_name(result.stopped)});
}

void SolveReport::draw(const Puzzle& puzzle, const Board& board, const Result& result) {
  if (picture_full_) return;
  drawn_cells_ += detail::drawn_cells(rules_for(puzzle, board));
  picture_full_ = drawn_cells_ > detail::max_drawn_cells;
  if (picture_full_)
    return session_.report_error(fmt::format("--svg: a picture holds at most {} cells, so it ends before board {}",
                                             detail::max_drawn_cells, written_));
  drawings_.push_back(detail::draw_result(rules_for(puzzle, board), board, result));
}

void SolveReport::finish() {
  session_.flush();
  if (!drawings_.empty()) arguments_.save_picture(detail::svg_document(drawings_, drawings_across));
}

}  // namespace minflip::cli
