#include "search/methods/quarters/layout.hpp"

#include "search/tuning.hpp"

namespace minflip::detail {
namespace {

bool meet_oddly(Recipe a, Recipe b) { return std::popcount((a.low & b.low) ^ (a.high & b.high)) % 2 != 0; }

std::uint64_t meetings(const std::vector<Recipe>& list, Recipe other) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < list.size(); i++) bits |= std::uint64_t{meet_oddly(list[i], other)} << i;
  return bits;
}

// A growing basis of forms. Each member carries a label, and labels add up as their members do.
class Span {
 public:
  explicit Span(const std::vector<Recipe>& forms = {}) {
    for (const Recipe form : forms) add(form);
  }

  // Adds a form that is new. For one that is not, returns its label plus those of the members that sum to it.
  std::optional<Recipe> add(Recipe form, Recipe label = {}) {
    for (const Member& member : members_)
      if (meet_oddly(form, member.lead)) {
        form ^= member.form;
        label ^= member.label;
      }
    if (form == Recipe()) return label;
    members_.push_back(
        {form, Recipe::only(form.low != 0 ? std::countr_zero(form.low) : 64 + std::countr_zero(form.high)), label});
    return std::nullopt;
  }
  bool grows_by(Recipe form) { return !add(form); }

 private:
  struct Member {
    Recipe form, lead, label;
  };
  std::vector<Member> members_;
};

using Bases = std::array<std::vector<Recipe>, 4>;

// The forms to fix, so that the two classes of each side then depend on nothing in common.
std::vector<Recipe> shared_forms(const Bases& seen) {
  std::vector<Recipe> shared;
  Span fixed;
  for (std::size_t before = SIZE_MAX; before != shared.size();) {
    before = shared.size();
    for (std::size_t first = 0; first < 4; first += 2) {
      Span span(shared);
      for (const Recipe form : seen[first]) span.add(form);
      for (const Recipe form : seen[first + 1])
        if (const auto common = span.add(form, form); common && fixed.grows_by(*common)) shared.push_back(*common);
    }
  }
  return shared;
}

// For each form of a basis, the recipe on which it alone is 1.
std::vector<Recipe> dual_basis(const std::vector<Recipe>& forms) {
  std::vector<Recipe> recipes(forms.size());
  for (std::size_t i = 0; i < forms.size(); i++) recipes[i] = Recipe::only(i);
  for (std::size_t i = 0; i < forms.size(); i++) {
    const auto is_one = [&](Recipe recipe) { return meet_oddly(forms[i], recipe); };
    std::swap(recipes[i], *std::find_if(recipes.begin() + i, recipes.end(), is_one));
    for (std::size_t other = 0; other < forms.size(); other++)
      if (other != i && is_one(recipes[other])) recipes[other] ^= recipes[i];
  }
  return recipes;
}

}  // namespace

std::uint64_t Quarter::index_of(Recipe word) const { return meetings(forms, word); }

std::optional<QuarterLayout> lay_out_quarters(const Code& code, Budget& budget) {
  if (!code.costs.counts_bits() || code.grid_columns == 0 || code.dimension() > 128) return std::nullopt;
  std::vector<Recipe> columns(code.length);
  for (std::size_t row = 0; row < code.dimension(); row++) {
    budget.pulse("planning");
    for_each_nonzero(code.generators[row], [&, bit = Recipe::only(row)](std::size_t i, int) { columns[i] ^= bit; });
  }

  QuarterLayout layout;
  Bases seen;
  std::array<Span, 4> spans;
  for (std::uint32_t i = 0; i < code.length; i++) {
    if (i % 65536 == 0) budget.pulse("planning");
    const std::size_t place = code.place(i);
    const std::size_t row = place / code.grid_columns, column = place % code.grid_columns;
    const std::size_t which = (row + column) % 2 * 2 + row % 2;
    layout.quarters[which].coordinates.push_back(i);
    if (spans[which].grows_by(columns[i])) seen[which].push_back(columns[i]);
  }
  const std::vector<Recipe> shared = shared_forms(seen);
  if (shared.size() > tuning::max_shared_dimensions) return std::nullopt;

  for (std::size_t first = 0; first < 4; first += 2) {
    Quarter &a = layout.quarters[first], &b = layout.quarters[first + 1];
    Span span(shared);
    for (const std::size_t which : {first, first + 1})
      for (const Recipe form : seen[which])
        if (span.grows_by(form)) layout.quarters[which].forms.push_back(form);
    for (std::size_t bit = 0; bit < code.dimension(); bit++)
      if (span.grows_by(Recipe::only(bit)))
        (a.forms.size() <= b.forms.size() ? a : b).forms.push_back(Recipe::only(bit));
    if (std::max(a.forms.size(), b.forms.size()) > 64) return std::nullopt;

    std::vector<Recipe> forms = shared;
    for (const Quarter* quarter : {&a, &b}) forms.insert(forms.end(), quarter->forms.begin(), quarter->forms.end());
    const std::vector<Recipe> recipes = dual_basis(forms);
    auto next = recipes.begin() + shared.size();
    layout.shared.assign(recipes.begin(), next);
    for (Quarter* quarter : {&a, &b}) {
      quarter->recipes.assign(next, next + quarter->forms.size());
      next += quarter->forms.size();
      budget.pulse("planning");
      for (const std::uint32_t i : quarter->coordinates)
        quarter->columns.push_back(meetings(quarter->recipes, columns[i]));
    }
  }
  return layout;
}

void add_recipe(Values& word, const Code& code, Recipe recipe) {
  add_selected(word, code.generators.data(), recipe.low);
  if (code.dimension() > 64) add_selected(word, code.generators.data() + 64, recipe.high);
}

Recipe recipe_of(const std::vector<Recipe>& recipes, std::uint64_t index) {
  Recipe sum;
  for (; index != 0; index &= index - 1) sum ^= recipes[std::countr_zero(index)];
  return sum;
}

}  // namespace minflip::detail
