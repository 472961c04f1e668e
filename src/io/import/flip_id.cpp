#include "io/import/flip_id.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";
constexpr std::uint64_t max_flip_cells = 4096;  // the matrix of such a game is 4 MiB of text

struct Parameters {
  std::uint64_t width = 0, height = 0;
  std::string_view rest;  ///< from the colon on
};

std::optional<Parameters> parameters_of(std::string_view line) {
  const auto take_number = [&] { return whole_number(take_digits(line)); };
  const auto take_letter = [&](std::string_view letters) {
    const bool found = !line.empty() && letters.find(line.front()) != std::string_view::npos;
    if (found) line.remove_prefix(1);
    return found;
  };
  const auto width = take_number(), height = take_letter("xX") ? take_number() : width;
  if (!width || !height) return std::nullopt;
  take_letter("crCR");
  return Parameters{*width, *height, line};
}

Values bits_of(std::string_view hex, std::size_t count, std::string_view part) {
  if (const std::size_t bad = hex.find_first_not_of(hex_digits); bad != std::string_view::npos)
    throw InputError(fmt::format("the game ID's {} is not hex digits from {} on", part, quote(hex.substr(bad))));
  if (hex.size() != (count + 3) / 4)
    throw InputError(fmt::format("the game ID's {} {} has {}, and its size needs {}", part, quote(hex),
                                 counted(hex.size(), "hex digit"), (count + 3) / 4));
  Values bits(count, 2);
  for (std::size_t at = 0; at < hex.size(); at++) {
    const std::size_t place = hex_digits.find(hex[at]), digit = place < 16 ? place : place - 6;
    for (std::size_t bit = 0; bit < 4; bit++) {
      if ((digit >> (3 - bit) & 1) == 0) continue;
      if (4 * at + bit >= count)
        throw InputError(fmt::format("the game ID's {} {} is not padded with zeros at its end", part, quote(hex)));
      bits.set(4 * at + bit, 1);
    }
  }
  return bits;
}

}  // namespace

bool looks_like_flip_id(std::string_view line) {
  const auto parameters = parameters_of(line);
  if (!parameters || parameters->rest.size() < 2) return false;
  const std::string_view body = parameters->rest.substr(1);
  if (parameters->rest.front() == '#') return parameters->width > 1 && body.size() > 8 && whole_number(body);
  // "5x5:easy" and "3: corners, then edges" are titles.
  const std::size_t hex = std::min(body.find_first_not_of(hex_digits), body.size());
  const bool has_comma = body.find(',') != std::string_view::npos && body.find(' ') == std::string_view::npos;
  return parameters->rest.front() == ':' && (has_comma || hex > 8 || (hex != 0 && body.substr(hex, 1) == ","));
}

std::pair<Puzzle, Board> FlipIdReader::read(std::string_view line) {
  const auto parameters = parameters_of(line);
  if (parameters && parameters->rest.starts_with('#'))
    throw InputError(quote(line) + " is a random seed; copy the game ID from Game > Specific instead");
  const std::size_t comma = line.find(',');
  if (!parameters || !parameters->rest.starts_with(':') || comma == std::string_view::npos)
    throw InputError(fmt::format("the game ID {} is cut short: its form is WxH:MATRIX,GRID", quote(line)));
  const auto [width, height, rest] = *parameters;
  if (width == 0 || height == 0 || width > max_flip_cells / height)
    throw InputError(fmt::format("the game ID {} must have from 1 to {} cells", quote(line), max_flip_cells));

  const auto rows = static_cast<std::size_t>(height), columns = static_cast<std::size_t>(width);
  const std::size_t cells = rows * columns;
  if (!rules_ || line.substr(0, comma) != rules_text_) {
    const Values matrix = bits_of(rest.substr(1, rest.find(',') - 1), cells * cells, "matrix");
    auto spec = std::make_shared<Spec>();
    spec->title = "Flip";
    spec->from_game_id = true;
    spec->goal.kind = Goal::Kind::on;
    spec->rows = rows;
    spec->columns = columns;
    spec->moves.resize(cells);
    for (std::size_t pressed = 0; pressed < cells; pressed++) {
      spec->moves[pressed].home = pressed;
      for (std::size_t cell = 0; cell < cells; cell++)
        if (matrix[pressed * cells + cell] != 0) spec->moves[pressed].changes.emplace_back(cell, 1);
    }
    rules_ = Puzzle(std::move(spec));
    rules_text_ = line.substr(0, comma);
  }
  // The game draws a 1 dark, and is won when all its squares are lit.
  Values lit = bits_of(trimmed(line.substr(comma + 1)), cells, "grid");
  for (std::size_t cell = 0; cell < cells; cell++) lit.set(cell, 1 - lit[cell]);
  return {*rules_, Board{rows, columns, std::move(lit), {}, {}}};
}

}  // namespace minflip::detail
