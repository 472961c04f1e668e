#include "search/methods/quarters/layout.hpp"

#include "base/random.hpp"
#include "search/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_places_a_coordinate = 16;  // in the box round a code whose turns are sought

struct Spot {
  std::uint32_t row = 0, column = 0;

  std::size_t quarter() const { return (row + column) % 2 * 2 + row % 2; }
};

// The smallest rectangle round the coordinates.
struct Box {
  Spot first{UINT32_MAX, UINT32_MAX}, last;

  std::size_t rows() const { return last.row - first.row + 1; }
  std::size_t columns() const { return last.column - first.column + 1; }
  std::size_t place(Spot spot) const { return (spot.row - first.row) * columns() + spot.column - first.column; }
  Spot mirrored(Spot spot, unsigned mirrors) const {
    if ((mirrors & Turn::across) != 0) spot.column = first.column + last.column - spot.column;
    if ((mirrors & Turn::down) != 0) spot.row = first.row + last.row - spot.row;
    if ((mirrors & Turn::diagonal) == 0) return spot;
    return {first.row + spot.column - first.column, first.column + spot.row - first.row};
  }
};

// A permutation keeps the code if it changes all the columns by one linear map, which the pivots give.
std::vector<Turn> turns_of(const Code& code, const std::vector<Spot>& spots, const std::vector<Recipe>& columns,
                           Budget& budget) {
  Box box;
  for (const Spot spot : spots)
    box = {{std::min(box.first.row, spot.row), std::min(box.first.column, spot.column)},
           {std::max(box.last.row, spot.row), std::max(box.last.column, spot.column)}};
  if (box.rows() > max_places_a_coordinate * code.length / box.columns()) return {};
  std::vector<std::uint32_t> coordinate_at(box.rows() * box.columns(), UINT32_MAX);
  for (std::uint32_t i = 0; i < code.length; i++) coordinate_at[box.place(spots[i])] = i;

  std::vector<Turn> turns;
  std::array<bool, 8> kept{};
  for (unsigned mirrors = 1; mirrors < (box.rows() == box.columns() ? 8U : 4U); mirrors++) {
    budget.pulse("planning");
    Turn turn{mirrors, std::vector<std::uint32_t>(code.length)};
    for (std::size_t i = 0; i < code.length; i++)
      turn.sources[i] = coordinate_at[box.place(box.mirrored(spots[i], mirrors))];
    if (std::ranges::count(turn.sources, UINT32_MAX) != 0) continue;
    for (const Values& generator : code.generators)
      turn.forms.push_back(columns[turn.sources[next_nonzero(generator, 0)]]);
    const unsigned others = mirrors & (mirrors - 1);
    std::size_t agreed = kept[others] && kept[mirrors - others] ? code.length : 0;  // a product of two needs no check
    while (agreed < code.length && sum_of(turn.forms, columns[agreed]) == columns[turn.sources[agreed]]) agreed++;
    if (agreed < code.length) continue;
    for (const Spot spot : {Spot{0, 0}, {0, 1}, {1, 0}, {1, 1}})
      turn.classes[box.mirrored(spot, mirrors).quarter()] = spot.quarter();
    kept[mirrors] = true;
    turns.push_back(std::move(turn));
  }
  return turns;
}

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

// Adds a form of class `q` to its index, below whatever the turns add to that form. This ends, as in a group whose order
// is a power of two a long enough product of (turn - 1) is 0.
void add_form(Recipe form, std::size_t q, Span& span, QuarterLayout& layout) {
  if (!Span(span).grows_by(form)) return;
  for (const Turn& turn : layout.turns)
    if (turn.classes[q] == q) add_form(sum_of(turn.forms, form) ^ form, q, span, layout);
  std::vector<Recipe>& forms = layout.quarters[q].forms;
  if (span.grows_by(form)) forms.insert(forms.begin(), form);
}

// False if the turn mixes the indexes of a side, as it may where one holds bits that its class does not see.
bool map_indexes(Turn& turn, const QuarterLayout& layout) {
  for (std::size_t q = 0; q < 4; q++) {
    const Quarter& target = layout.quarters[turn.classes[q]];
    std::vector<std::uint64_t> images;
    for (const Recipe recipe : layout.quarters[q].recipes) {
      const Recipe image = turn(recipe);
      const std::uint64_t index = target.index_of(image);
      if (target.recipe_of(index) != image || (turn.classes[q] == q && index >> images.size() != 1)) return false;
      images.push_back(index);
    }
    turn.indexes[q] = IndexMap(images);
  }
  return true;
}

}  // namespace

std::optional<QuarterLayout> lay_out_quarters(const Code& code, bool with_turns, Budget& budget) {
  if (!code.costs.counts_bits() || code.grid_columns == 0 || code.dimension() > 128) return std::nullopt;
  std::vector<Recipe> columns(code.length);
  for (std::size_t row = 0; row < code.dimension(); row++) {
    budget.pulse("planning");
    for_each_nonzero(code.generators[row], [&, bit = Recipe::only(row)](std::size_t i, int) { columns[i] ^= bit; });
  }

  QuarterLayout layout;
  Bases seen;
  std::array<Span, 4> spans;
  std::vector<Spot> spots(code.length);
  const auto width = static_cast<std::uint32_t>(code.grid_columns);
  for (std::uint32_t i = 0; i < code.length; i++) {
    if (i % 65536 == 0) budget.pulse("planning");
    spots[i] = {code.place(i) / width, code.place(i) % width};
    const std::size_t q = spots[i].quarter();
    layout.quarters[q].coordinates.push_back(i);
    if (spans[q].grows_by(columns[i])) seen[q].push_back(columns[i]);
  }
  const std::vector<Recipe>& shared = layout.shared.forms = shared_forms(seen);
  if (shared.size() > tuning::max_shared_dimensions) return std::nullopt;
  if (with_turns) layout.turns = turns_of(code, spots, columns, budget);

  Random random(std::mt19937_64::default_seed);
  for (std::size_t first = 0; first < 4; first += 2) {
    Quarter &a = layout.quarters[first], &b = layout.quarters[first + 1];
    Span span(shared);
    for (const std::size_t q : {first, first + 1}) {
      // No turn is likely to keep a random form. With those in the high bits, few slices are their own images.
      std::vector<Recipe> mixed = seen[q];
      for (std::size_t i = 0; i < mixed.size(); i++)
        for (std::size_t later = i + 1; later < mixed.size(); later++)
          if (random.bits() % 2 != 0) mixed[i] ^= mixed[later];
      for (const Recipe form : mixed) add_form(form, q, span, layout);
    }
    for (std::size_t bit = 0; bit < code.dimension(); bit++)
      if (std::vector<Recipe>& forms = (a.forms.size() <= b.forms.size() ? a : b).forms; span.grows_by(Recipe::only(bit)))
        forms.insert(forms.begin(), Recipe::only(bit));
    if (std::max(a.forms.size(), b.forms.size()) > 64) return std::nullopt;

    std::vector<Recipe> forms = shared;
    for (const Quarter* quarter : {&a, &b}) forms.insert(forms.end(), quarter->forms.begin(), quarter->forms.end());
    const std::vector<Recipe> recipes = dual_basis(forms);
    auto next = recipes.begin();
    for (Quarter* quarter : {&layout.shared, &a, &b}) {
      quarter->recipes.assign(next, next + quarter->forms.size());
      next += quarter->forms.size();
      budget.pulse("planning");
      for (const std::uint32_t i : quarter->coordinates)
        quarter->columns.push_back(meetings(quarter->recipes, columns[i]).low);
    }
  }
  if (!std::ranges::all_of(layout.turns, [&](Turn& turn) { return map_indexes(turn, layout); })) layout.turns.clear();
  return layout;
}

}  // namespace minflip::detail
