// Counts that go round, as an integer program. The lattice holds each move's full circle, so a count may be any whole
// number that its direction allows, and the cheapest points have the counts that cost least.
#include "algebra/lattice.hpp"
#include "engine/lattice/slices.hpp"
#include "engine/methods.hpp"

namespace minflip::detail {
namespace {

// For the cube of the number of moves. It is a few times the work of a first body, which most searches never need.
constexpr double making_work = 1600;

std::optional<Program> wrapping_program(Lattice& lattice, const Values& need, Effort& effort) {
  const std::optional<Lattice::Word> word = lattice.solve(need);
  if (!word) return std::nullopt;
  const std::size_t length = word->size();
  effort.require(4 * static_cast<double>(length) * static_cast<double>(length), 0);
  const Costs& costs = lattice.equations().costs;
  Program program{.flat = {Tuple(word->begin(), word->end())}};
  for (std::size_t i = 0; i < length; i++) {
    const std::uint32_t move = lattice.unknowns()[i];
    program.unknowns.push_back({costs.weight(move), costs.metric(move) == Metric::lee || costs.weight(move) == 0});
    program.flat.basis.emplace_back(length)[i] = lattice.orders()[i];
  }
  for (const Lattice::Generator& generator : lattice.basis(effort.budget))
    program.flat.basis[generator.pivot].assign(generator.word.begin(), generator.word.end());
  program.word_of = [&lattice](const Tuple& point) {
    Lattice::Word counts(point.size());
    for (std::size_t i = 0; i < point.size(); i++) counts[i] = residue_of(point[i], lattice.orders()[i]).to_int64();
    return lattice.counts_of(counts);
  };
  return program;
}

}  // namespace

std::unique_ptr<Method> plan_slices(Lattice& lattice, const Values& need, Budget& /*budget*/) {
  const Costs& costs = lattice.equations().costs;
  if (std::ranges::count(costs.metrics(), Metric::hamming) > 0) return nullptr;
  const auto moves = static_cast<double>(lattice.unknowns().size());
  std::unique_ptr<Method> method = plan_program(
      "slices", [&lattice, need](Effort& effort) { return wrapping_program(lattice, need, effort); },
      making_work * moves * moves * moves);
  method->lists_ties = !costs.by_weight().contains(0);
  return method;
}

}  // namespace minflip::detail
