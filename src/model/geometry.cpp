#include "model/geometry.hpp"

#include <fmt/format.h>

#include <cassert>
#include <numeric>

namespace minflip::detail {

Size size_of_rows(std::vector<std::size_t> lengths) {
  assert(!lengths.empty());
  if (std::ranges::min(lengths) == std::ranges::max(lengths)) return {lengths.size(), lengths.front()};
  const std::size_t places = std::reduce(lengths.begin(), lengths.end());
  return {1, places, std::move(lengths)};
}

Size hexagon(std::size_t side) {
  std::vector<std::size_t> lengths(2 * side - 1);
  for (std::size_t row = 0; row < side; row++) lengths[row] = lengths[lengths.size() - 1 - row] = side + row;
  return size_of_rows(std::move(lengths));
}

std::string size_text(const Size& size) {
  constexpr std::size_t most_told = 12;
  const std::vector<std::size_t>& lengths = size.row_lengths;
  if (lengths.empty()) return fmt::format("{}x{}", size.rows, size.columns);
  if (lengths.size() + 1 == 2 * lengths.front() && size == hexagon(lengths.front()))
    return fmt::format("a hexagon of side {}", lengths.front());
  std::string text = "rows of ";
  for (std::size_t row = 0; row < std::min(lengths.size(), most_told); row++)
    text += fmt::format("{}{}", row == 0 ? "" : "/", lengths[row]);
  return lengths.size() > most_told ? text + "/..." : text;
}

std::string size_option(const Size& size) {
  return size.row_lengths.empty() ? size_text(size) : std::to_string(size.row_lengths.front());
}

Geometry::Geometry(const Size& size, bool hex) : hex_(hex), rows_(size.rows), longest_(size.columns) {
  if (size.row_lengths.empty()) return;
  rows_ = size.row_lengths.size();
  longest_ = std::ranges::max(size.row_lengths);
  firsts_.resize(rows_ + 1);
  std::partial_sum(size.row_lengths.begin(), size.row_lengths.end(), firsts_.begin() + 1);
}

Geometry::Spot Geometry::spot(std::size_t place) const {
  const std::size_t row =
      firsts_.empty() ? place / longest_ : std::ranges::upper_bound(firsts_, place) - firsts_.begin() - 1;
  return {row, place - first(row)};
}

std::vector<std::size_t> Geometry::around(std::size_t place) const {
  assert(hex_);
  const auto [own_row, column] = spot(place);
  const auto centre = static_cast<std::ptrdiff_t>(indent(own_row) + 2 * column);
  std::vector<std::size_t> places;
  for (std::size_t row = std::max<std::size_t>(own_row, 1) - 1; row < std::min(own_row + 2, rows_); row++) {
    const std::ptrdiff_t reach = row == own_row ? 2 : 1, below = centre - static_cast<std::ptrdiff_t>(indent(row));
    for (std::ptrdiff_t halves = below - reach; halves <= below + reach; halves += 2)
      if (halves >= 0 && std::cmp_less(halves / 2, length(row))) places.push_back(first(row) + halves / 2);
  }
  return places;
}

}  // namespace minflip::detail
