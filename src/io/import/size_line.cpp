#include "io/import/size_line.hpp"

#include "io/import/title.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// Of a line with a side, or with rows and columns, and nothing else.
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

}  // namespace

void SizeLine::start_board() {
  if (has_set_size_) builder_.set_size({}, {});
  is_passed_ = has_set_size_ = false;
  top_.clear();
}

bool SizeLine::pass(BoardFault& fault, std::string_view line) {
  const std::optional<Size> size = size_in_line(top_, builder_.shape());
  if (!size || lines_.number() > top_number_ + 1 || builder_.alphabet().has_signs()) return false;
  const bool was_a_row = lines_.number() != top_number_;
  if (was_a_row && BoardLines::has_empty_edge(top_)) return false;  // as in a range whose 0s are left empty
  if (was_a_row) lines_.put_back(line);

  // Else it is more likely a row with a slip in it or below it, and that is the error to give.
  const std::size_t width = lines_.next_width();
  const bool is_as_wide = width == count_places(top_, builder_.alphabet());
  const bool gives_width = width == Topology(*size).length(0) || (width == size->places() && !is_as_wide);
  if (!gives_width && (was_a_row || is_as_wide)) return false;

  const bool is_sized = builder_.shape().size.rows != 0;
  if (width == 0 || (is_sized && *size != builder_.shape().size)) {
    const bool is_short = width == 0 && size->columns < 100;  // a longer number is more likely a row
    if (gives_width || is_short)
      fault.advise("a line with the size must fit the rules, and stand directly above its board");
    return false;
  }
  is_passed_ = true;
  has_set_size_ = !is_sized;
  if (has_set_size_) builder_.set_size(*size, "the size above it");
  return true;
}

bool SizeLine::is_next_size(std::string_view line) const {
  return builder_.places() == builder_.shape().size.places() && size_in_line(line, builder_.shape()) &&
         count_places(line, builder_.alphabet()) != builder_.columns();
}

}  // namespace minflip::detail
