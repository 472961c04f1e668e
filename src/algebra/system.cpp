#include "algebra/system.hpp"

#include "algebra/chase.hpp"
#include "algebra/echelon.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail {

// Each row of `dense` is what some seeds do to the closing cells, followed by those seeds. The rows that start among
// the seeds leave the closing cells alone: they are the kernel.
struct LinearSystem::Impl {
  const Rules& rules;
  int states;
  std::unique_ptr<Chase> chase;
  std::size_t seeds, closings;
  Echelon dense;
  std::vector<int> radices;

  void add_seeds(Budget& budget) {
    const std::size_t per_byte = states == 2 ? 8 : 1, lanes = seeds <= 8 ? 1 : simd::vector_bytes;
    budget.require(dense_bytes(seeds, closings, states) + static_cast<double>(seeds + closings) * lanes);
    simd::Buffer<std::uint8_t> excess(closings * lanes);
    for (std::size_t first = 0; first < seeds; first += lanes * per_byte) {
      std::vector<Values> rows(std::min(lanes * per_byte, seeds - first), Values(closings + seeds, states));
      simd::Buffer<std::uint8_t> units(seeds * lanes);
      for (std::size_t i = 0; i < rows.size(); i++) {
        units.data()[(first + i) * lanes + i / per_byte] = 1 << i % per_byte;
        rows[i].set(closings + first + i, 1);
      }
      chase->run({lanes, units.data(), excess.data()}, budget);
      Values across(lanes * per_byte, states);
      for (std::size_t closing = 0; closing < closings; closing++) {
        std::copy_n(excess.data() + closing * lanes, lanes, bytes_of(across));
        for_each_nonzero(across, [&](std::size_t i, int value) { rows[i].set(closing, value); });
      }
      for (Values& row : rows) {
        budget.pulse("eliminating");
        dense.insert(std::move(row));
      }
    }
  }

  Values need_of(const Values& cells) const {
    Values need = multiple(cells, states - 1, states);
    const Goal& goal = rules.spec().goal;
    if (goal.kind != Goal::Kind::off && goal.kind != Goal::Kind::uniform)
      for (std::size_t cell = 0; cell < need.size(); cell++) {
        const int sum = static_cast<int>(need[cell]) + rules.target(cell);
        need.set(cell, sum < states ? sum : sum - states);
      }
    return need;
  }

  Values presses_of(const Values& dense_row, const Values* need, Budget& budget) const {
    std::vector<std::uint8_t> bytes(closings + seeds);
    unpack(dense_row, closings, seeds, bytes.data() + closings);
    Values presses(rules.moves(), states);
    chase->run({1, bytes.data() + closings, bytes.data(), need, &presses}, budget);
    assert(
        std::all_of(bytes.begin(), bytes.begin() + closings, std::logical_not<>()));  // the closing cells are right too
    return presses;
  }
};

LinearSystem::LinearSystem(const Rules& rules, Budget& budget) {
  assert(!rules.mixed());
  budget.require(5 * row_bytes(static_cast<double>(std::max(rules.places(), rules.moves())), rules.states()));
  std::unique_ptr<Chase> chase = grid_chase(rules, budget);
  if (!chase) chase = wiring_chase(rules, budget);
  const std::size_t seeds = chase->seeds(), closings = chase->closings();
  impl_ = std::make_unique<Impl>(
      Impl{rules, rules.states(), std::move(chase), seeds, closings, Echelon(rules.states()), {}});
  impl_->add_seeds(budget);
  for (std::size_t i = 0; i < impl_->dense.size(); i++)
    if (impl_->dense.pivot(i) >= closings) impl_->radices.push_back(impl_->dense.radix(i));
}

LinearSystem::~LinearSystem() = default;

LinearSystem::Solution LinearSystem::solve(const Values& cells, Budget& budget) const {
  const Impl& impl = *impl_;
  assert(cells.size() == impl.rules.places());
  const Values need = impl.need_of(cells);
  std::vector<std::uint8_t> bytes(impl.closings + impl.seeds);
  impl.chase->run({1, bytes.data() + impl.closings, bytes.data(), &need}, budget);
  Values row(bytes.size(), impl.states);
  pack(bytes.data(), 0, impl.closings, row);
  if (const std::size_t stuck = impl.dense.reduce(row, impl.closings); stuck < impl.closings)
    return {false, impl.chase->spread(impl.dense.separator(stuck, impl.closings), budget)};
  return {true, impl.presses_of(row, &need, budget)};
}

const std::vector<int>& LinearSystem::radices() const { return impl_->radices; }

Values LinearSystem::generator(std::size_t index, Budget& budget) const {
  return impl_->presses_of(impl_->dense.row(impl_->dense.size() - radices().size() + index), nullptr, budget);
}

double LinearSystem::bytes() const { return dense_bytes(impl_->seeds, impl_->closings, impl_->states); }

}  // namespace minflip::detail
