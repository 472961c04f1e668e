#include "io/read/picture_help.hpp"

#include <fmt/format.h>

#include "io/read/rule_words.hpp"
#include "io/text/allowance.hpp"
#include "io/text/text.hpp"
#include "vision/tuning.hpp"

namespace minflip::detail {
namespace {

vision::Corners parse_corners(std::string_view text, const Picture& picture) {
  const auto malformed = [&] {
    return InputError(quote(text) + " is not four points, such as \"40,95 610,80 640,700 25,690\"");
  };
  std::vector<double> numbers;
  for (std::string_view word : words_of(text, ",;()[]")) {
    const bool is_negative = word.starts_with('-');
    word.remove_prefix(is_negative ? 1 : 0);
    if (!is_real(word)) throw malformed();
    numbers.push_back(*take_real(word) * (is_negative ? -1 : 1));
  }
  vision::Corners corners;
  if (numbers.size() != 2 * corners.size()) throw malformed();
  for (std::size_t corner = 0; corner < corners.size(); corner++) {
    const auto [x, y] = corners[corner] = {numbers[2 * corner], numbers[2 * corner + 1]};
    // The box round a hexagon may reach a little past a tight picture.
    const auto is_near = [](double at, std::size_t size) {
      return std::abs(at / static_cast<double>(size) - 0.5) < 0.75;
    };
    if (!is_near(x, picture.width) || !is_near(y, picture.height))
      throw InputError(fmt::format("{},{} is outside the picture, which is {} wide and {} high", x, y, picture.width,
                                   picture.height));
  }
  for (std::size_t corner = 0; corner < corners.size(); corner++) {
    const Point a = corners[corner], b = corners[(corner + 1) % 4], c = corners[(corner + 2) % 4];
    if ((b.x - a.x) * (c.y - b.y) <= (b.y - a.y) * (c.x - b.x))
      throw InputError("they must go clockwise: top left, top right, bottom right, bottom left");
  }
  return corners;
}

const Tiling& parse_tiling(std::string_view press) { return tiling_of(parse_shapes(press).front()); }

}  // namespace

vision::Help parse_help(const ReadOptions& options, const Picture& picture) {
  vision::Help help;
  if (!options.press.empty()) help.tiling = reading_option("press", [&] { return &parse_tiling(options.press); });
  if (!options.corners.empty())
    help.corners = reading_option("corners", [&] { return parse_corners(options.corners, picture); });
  reading_option("states", [&] {
    const std::vector<int>& counts = options.states.counts;
    if (counts.size() > 1) throw InputError("a picture has one number of states");
    if (!counts.empty()) help.states = static_cast<std::size_t>(checked_states(counts.front()));
  });
  reading_option("size", [&] {
    for (const Tiling& tiling : tilings()) {
      if (options.size.empty() || (help.tiling != nullptr && help.tiling != &tiling)) continue;
      if (Size size = parse_size(options.size, tiling); size.places() <= vision::tuning::max_sites)
        help.sizes.emplace_back(&tiling, std::move(size));
      if (help.sizes.empty())
        throw InputError(fmt::format("a board in a picture has up to {} cells", vision::tuning::max_sites));
    }
  });
  return help;
}

}  // namespace minflip::detail
