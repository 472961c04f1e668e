// Quarters: about 2^(d/2) steps for a code that falls into four classes of rank d/2, as those of `cross` grids do.
//
// A word is a pair of values on either side (layout.hpp), and one that beats the best so far has under half of
// that weight on one side. So it is enough to try the light pairs of each side (proof.cpp):
// 1. A transform of each class lists its lightest values.
// 2. The very lightest pairs are tried, which soon gives a good word.
// 3. Each value that could still matter is paired with the listed values that are lighter than itself. The unlisted ones
//    come from a second transform, unless the lists hold them all.
// 4. That is a proof if two unlisted values are too heavy together. If not, it all runs again with longer lists.
//
// On a symmetric board (orbits.hpp), the transforms skip all but one slice of each orbit, and so the heavier value of a pair
// is one of each orbit. Its partners are all the listed values, so some image of every word is met.
#include "search/method.hpp"
#include "search/methods/quarters/proof.hpp"
#include "search/methods/quarters/scouting.hpp"

namespace minflip::detail {
namespace {

constexpr double light_pair_share = 0.6;  // of 2^(d/2), as measured on random boards

class Quarters final : public Method {
 public:
  Quarters(const Code& code, QuarterLayout layout, Budget& budget)
      : Method("quarters", 0), tables_(code, std::move(layout), budget) {
    const std::size_t shared = tables_.layout.shared.bits();
    const double setting_up = 3e4 + 60 * static_cast<double>(code.length);
    double each = light_pair_share * power_of_two((code.dimension() - shared) / 2) * tuning::pair_work;
    for (const Quarter& quarter : tables_.layout.quarters)
      each += 2 * class_transform_work(quarter.coordinates.size(), quarter.bits()) +
              300 * power_of_two(quarter.bits() / 2 + 1);
    work = power_of_two(shared) * (setting_up + each);
  }

  double work_for(const CosetSearch& search) const override {
    return work / static_cast<double>(coset_turns(search.code, tables_.layout, search.base).size() + 1);
  }

  void run(CosetSearch& search) override {
    const QuarterLayout& layout = tables_.layout;
    const std::vector<CosetTurn> all_turns = coset_turns(search.code, layout, search.base);
    const std::uint64_t choices = std::uint64_t{1} << layout.shared.bits();
    const double choice_work = work / static_cast<double>(choices * (all_turns.size() + 1));
    for (std::uint64_t choice = 0; choice < choices; choice++) {
      Values base = with_recipe(search.base, search.code, layout.shared.recipe_of(choice));
      std::vector<CosetTurn> turns = choice == 0 ? all_turns : coset_turns(search.code, layout, base);
      const auto image = [&](const CosetTurn& turn) { return choice ^ layout.shared.index_of(turn.shift); };
      if (std::ranges::any_of(turns, [&](const CosetTurn& turn) { return image(turn) < choice; })) continue;
      std::erase_if(turns, [&](const CosetTurn& turn) { return image(turn) != choice; });
      Sides sides(tables_, std::move(base), std::move(turns));
      search_sides(sides, all_turns, search, choice_work * static_cast<double>(choices - 1 - choice));
    }
  }

  void scout(CosetSearch& search, double effort) override {
    scout_symmetric_words(search.code, coset_turns(search.code, tables_.layout, search.base), search, effort);
    scout_light_pairs(tables_, search, effort);
  }

 private:
  QuarterTables tables_;
};

}  // namespace

std::unique_ptr<Method> plan_quarters(const Code& code, Budget& budget, bool with_symmetry) {
  // For each coordinate: its columns, its terms, its images under the turns, and its bits in the far images.
  if (!budget.fits(2 * (code.bytes() * 7 + 128 * static_cast<double>(code.length)))) return nullptr;
  std::optional<QuarterLayout> layout = lay_out_quarters(code, with_symmetry, budget);
  if (!layout) return nullptr;
  return std::make_unique<Quarters>(code, std::move(*layout), budget);
}

}  // namespace minflip::detail
