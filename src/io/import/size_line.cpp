#include "io/import/size_line.hpp"

#include "io/text/text.hpp"

namespace minflip::detail {

std::optional<Size> size_in_line(std::string_view line, const ShapeRule& shape) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : words_of(trimmed(line), ",;\"")) {
    const std::uint64_t number = whole_number(word).value_or(0);
    if (number == 0 || number > max_cells || word.front() == '0') return std::nullopt;
    numbers.push_back(number);
  }
  if (numbers.size() == 1 && shape.one_row) numbers.insert(numbers.begin(), 1);
  if (numbers.empty() || numbers.size() > 2 || numbers.front() * numbers.back() > max_cells) return std::nullopt;
  const auto rows = static_cast<std::size_t>(numbers.front()), columns = static_cast<std::size_t>(numbers.back());
  return numbers.size() == 1 ? shape.tiling->regular(rows) : Size{rows, columns};
}

}  // namespace minflip::detail
