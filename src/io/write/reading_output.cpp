#include "io/write/reading_output.hpp"

#include <fmt/format.h>

#include "io/read/rule_words.hpp"
#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "model/topology.hpp"

namespace minflip::detail {
namespace {

Topology topology_of(const PictureReading& reading) {
  return Topology(size_of(reading.board),
                  reading.press.empty() ? square_tiling() : tiling_of(parse_shapes(reading.press).front()));
}

std::string place_name(const Topology& topology, std::size_t place) {
  const auto [row, column] = topology.spot(place);
  return fmt::format("row {} {} {}", row + 1, topology.staggered() ? "cell" : "column", column + 1);
}

bool is_hole_in(const Board& board, std::size_t place) { return !board.holes.empty() && board.holes[place] != 0; }

std::string inline_board(const PictureReading& reading) {
  Spec spec;
  spec.states = std::max(2, static_cast<int>(reading.colours.size()));
  return inline_form(Alphabet(spec), reading.board);
}

template <typename Items, typename Write>
std::string json_list(const Items& items, const Write& write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + write(item);
  return '[' + text + ']';
}

std::string json_point(const PictureReading::Point& point) {
  return fmt::format("[{},{}]", std::lround(point[0]), std::lround(point[1]));
}

}  // namespace

std::string look_words(const PictureReading& reading) {
  const Board& board = reading.board;
  std::string text;
  for (std::size_t state = 0; state < reading.colours.size(); state++) {
    std::size_t place = 0;
    while (is_hole_in(board, place) || std::cmp_not_equal(board.cells[place], state)) place++;
    text += fmt::format("{}{} is {}, as at {}", state == 0 ? "" : "; ", state, reading.colours[state],
                        place_name(topology_of(reading), place));
  }
  return text;
}

std::string doubtful_words(const PictureReading& reading) {
  constexpr std::size_t most_named = 8;
  const Topology topology = topology_of(reading);
  const std::size_t count = reading.doubtful.size();
  std::vector<std::string> names;
  for (const std::size_t place : std::span(reading.doubtful).first(std::min(count, most_named)))
    names.push_back(place_name(topology, place));
  if (count > most_named) names.push_back(fmt::format("{} more", count - most_named));
  return listed(names) + (count == 1 ? " is in doubt" : " are in doubt");
}

std::string reading_text(const PictureReading& reading) {
  const Board& board = reading.board;
  const Topology topology = topology_of(reading);
  const std::size_t digits = reading.colours.size() > 10 ? 2 : 1;
  const std::size_t half_step = digits * topology.tiling().text_spacing;
  const std::size_t step = topology.staggered() ? 2 * half_step : 2 * digits - 1;
  std::string text;
  for (std::size_t row = 0; row < topology.rows(); row++) {
    for (std::size_t place = topology.first(row); place < topology.first(row + 1); place++) {
      const std::size_t width = place == topology.first(row) ? topology.indent(row) * half_step + digits : step;
      text += fmt::format("{:>{}}", is_hole_in(board, place) ? "_" : std::to_string(board.cells[place]), width);
    }
    text += '\n';
  }
  return text;
}

std::string reading_json(const PictureReading& reading) {
  const bool is_sure = reading.doubt.empty();
  std::string text = is_sure ? "{" : "{\"error\":" + json_string(reading.doubt);
  if (reading.board.cells.empty()) return text + "}\n";
  text += fmt::format("{}:{},\"states\":{}", is_sure ? "\"board\"" : ",\"guess\"", json_string(inline_board(reading)),
                      reading.colours.size());
  if (!reading.press.empty()) text += ",\"press\":" + json_string(reading.press);
  text += ",\"colours\":" + json_list(reading.colours, json_string);
  if (!is_sure)
    text += ",\"doubtful\":" + json_list(reading.doubtful, [](std::size_t place) { return std::to_string(place); });
  text += ",\"corners\":" + json_list(reading.corners, json_point);
  return text + ",\"centres\":" + json_list(reading.centres, json_point) + "}\n";
}

}  // namespace minflip::detail
