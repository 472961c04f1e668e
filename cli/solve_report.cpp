#include "solve_report.hpp"

#include <fmt/format.h>

#include "io/write/json_output.hpp"

namespace minflip::cli {
namespace {

constexpr std::size_t drawings_across = 4;

}  // namespace

SolveReport::SolveReport(const Arguments& arguments, Session& session)
    : arguments_(arguments), session_(session), style_(session.style()) {}

const detail::Rules& SolveReport::rules_for(const Puzzle& puzzle, const Board& board) {
  if (!rules_ || rules_->shared_spec() != puzzle.spec() || !rules_->fits(board)) rules_.emplace(puzzle.spec(), board);
  return *rules_;
}

void SolveReport::add(const Puzzle& puzzle, const Board& board, const Result& result) {
  if (arguments_.sides) {
    add_size(board, result);
  } else if (arguments_.json) {
    detail::write_json(session_.out(), board.name, result);
  } else {
    if (written_ != 0) session_.out() << '\n';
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
  if (arguments_.json) detail::write_json_invalid(session_.out(), name, error);
  session_.report_error(error);
}

void SolveReport::add_size(const Board& board, const Result& result) {
  detail::Writer& out = session_.out();
  const std::string size = detail::size_option(detail::size_of(board));
  if (arguments_.json) {
    detail::write_json_fields(out << "{\"size\":\"" << size << "\",", {}, result);
    out << "}\n";
    return;
  }
  const auto write_row = [&](const std::array<std::string_view, 6>& fields) {
    const bool with_misses = arguments_.options.solve.want == Want::closest;
    std::string line = fmt::format(fmt::runtime(arguments_.csv ? "{},{},{},{}" : "{:>9}  {:<10}  {:>9}  {:>11}"),
                                   fields[0], fields[1], fields[2], fields[3]);
    if (with_misses) line += fmt::format(fmt::runtime(arguments_.csv ? ",{}" : "  {:>6}"), fields[4]);
    line.append(arguments_.csv ? "," : "  ").append(fields[5]);
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  };
  if (written_ == 0) write_row({"size", "status", "cost", "lower_bound", "misses", "stopped"});
  write_row({size, detail::status_name(result.status), result.has_answer() ? std::to_string(result.cost) : "",
             result.status == Status::unsolvable ? "" : std::to_string(result.lower_bound),
             result.misses ? std::to_string(*result.misses) : "", detail::stop_name(result.stopped)});
}

void SolveReport::draw(const Puzzle& puzzle, const Board& board, const Result& result) {
  if (picture_full_) return;
  drawn_cells_ += board.cells.size();
  picture_full_ = drawn_cells_ > detail::max_drawn_cells;
  if (picture_full_)
    return session_.report_error(fmt::format("--svg: a picture holds at most {} cells, so it ends before board {}",
                                             detail::max_drawn_cells, written_));
  drawings_.push_back(detail::draw_result(rules_for(puzzle, board), board, result));
}

void SolveReport::finish() {
  session_.flush();
  if (!drawings_.empty()) save_file(arguments_.svg, detail::svg_document(drawings_, drawings_across));
}

}  // namespace minflip::cli
