#include "engine/word_solver.hpp"

#include <bit>

#include "problem/transitions.hpp"
#include "simd/kernels.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_nullity = 11;  // beyond this the transform is as fast
constexpr std::size_t padding = 8;

}  // namespace

std::optional<WordSolver> WordSolver::make(const Problem& problem) {
  if (problem.states() != 2 || problem.places() > 64 || problem.moves() > 64 || !problem.unit_costs() ||
      problem.order_matters() || problem.has_pieces())
    return std::nullopt;
  WordSolver solver;
  solver.places_ = problem.places();
  solver.moves_ = problem.moves();
  for (std::size_t cell = 0; cell < problem.places(); cell++)
    if (problem.counts(cell)) {
      solver.counted_ |= Word{1} << cell;
      solver.target_ |= static_cast<Word>(problem.target(cell)) << cell;
    }

  std::array<Row, 64> pivots{};  // by their lowest cell, which no other holds
  std::vector<Word> quiet;
  const auto insert = [&](Row row) {
    for (Word left = row.cells; left != 0; left &= left - 1) {
      const Row& pivot = pivots[std::countr_zero(left)];
      row = {row.cells ^ pivot.cells, row.presses ^ pivot.presses};
    }
    if (row.cells == 0) {
      if (row.presses != 0) quiet.push_back(row.presses);
      return;
    }
    const int lowest = std::countr_zero(row.cells);
    for (Row& other : pivots) {  // with no branch, as each board of a pack may have holes of its own
      const Word holds = 0 - (other.cells >> lowest & 1);
      other = {other.cells ^ (row.cells & holds), other.presses ^ (row.presses & holds)};
    }
    pivots[lowest] = row;
  };
  const Transitions transitions(problem);
  if (problem.uniform()) insert({solver.counted_, 0});
  for (std::size_t move = 0; move < problem.moves(); move++) {
    Word cells = 0;
    transitions.press(&cells, move);
    if (problem.exists(move)) insert({cells & solver.counted_, Word{1} << move});
  }
  if (quiet.size() > max_nullity) return std::nullopt;

  for (std::size_t cell = 0; cell < problem.places(); cell++) {
    solver.by_cell_[cell] = {pivots[cell].cells ^ Word{1} << cell, pivots[cell].presses};
    for (Word left = solver.by_cell_[cell].cells; left != 0; left &= left - 1)
      solver.certificates_[std::countr_zero(left)] |= Word{1} << cell;
  }
  solver.kernel_ = {0};
  for (const Word pattern : quiet)
    for (std::size_t i = 0, size = solver.kernel_.size(); i < size; i++)
      solver.kernel_.push_back(solver.kernel_[i] ^ pattern);
  solver.kernel_.resize(solver.kernel_.size() + padding);
  return solver;
}

void WordSolver::solve(const Values& cells, Result& result) const {
  assert(cells.size() == places_ && cells.bits_per_value() == 1);
  Row sum;
  for (Word wrong = (cells.words()[0] ^ target_) & counted_; wrong != 0; wrong &= wrong - 1) {
    const Row& row = by_cell_[std::countr_zero(wrong)];
    sum = {sum.cells ^ row.cells, sum.presses ^ row.presses};
  }
  if (sum.cells != 0) {
    result.status = Status::unsolvable;
    result.certificate = Values(places_, 2);
    result.certificate.words()[0] = certificates_[std::countr_zero(sum.cells)];
    result.method = "elimination";
    return;
  }
  const std::size_t size = kernel_.size() - padding;
  const auto first_near = simd::kernels().first_near;
  Word best = 0;
  std::uint64_t ties = 0;
  for (std::size_t i = 0; i < size; i = first_near({kernel_.data(), 1, size}, &sum.presses, i + 1, size, result.cost)) {
    const Word presses = sum.presses ^ kernel_[i];
    if (i == 0 || std::popcount(presses) < result.cost) {
      best = presses;
      ties = 0;
    }
    ties++;
    result.cost = result.lower_bound = std::popcount(best);
  }
  result.solution_count = ties;
  result.status = Status::optimal;
  result.presses = Values(moves_, 2);
  result.presses.words()[0] = best;
  result.method = size > 1 ? "walk" : "elimination";
}

}  // namespace minflip::detail
