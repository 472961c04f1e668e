#include "io/read/piece_rules.hpp"

#include <fmt/format.h>

#include "base/packed.hpp"
#include "io/import/steps.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/text.hpp"
#include "model/move_layout.hpp"

namespace minflip::detail {
namespace {

// What stands between the commas that no bracket encloses.
std::vector<std::string_view> outer_items(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t first = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at <= text.size() && items.size() <= max_pieces; at++) {
    const char byte = at < text.size() ? text[at] : ',';
    depth += byte == '[' ? 1 : byte == ']' ? -1 : 0;
    if (byte != ',' || (depth != 0 && at < text.size())) continue;
    items.push_back(trimmed(text.substr(first, at - first)));
    first = at + 1;
  }
  return items;
}

std::vector<std::string> pictures_in(std::string_view text) {
  std::vector<std::string_view> items = outer_items(text);
  if (const std::string_view sole = items.front(); items.size() == 1 && sole.starts_with('[') && sole.ends_with(']'))
    items = outer_items(sole.substr(1, sole.size() - 2));
  if (items.size() > 1 && items.back().empty()) items.pop_back();  // a list may end with a comma
  return {items.begin(), items.end()};
}

std::vector<std::string> pictures_of(const Input& pieces) {
  if (pieces.text() != nullptr) return pictures_in(*pieces.text());
  if (pieces.list() == nullptr) throw InputError(shown(pieces) + " is neither text nor a list");
  std::vector<std::string> pictures;
  for (const Input& piece : *pieces.list()) {
    if (piece.text() == nullptr && piece.list() == nullptr)
      throw InputError(fmt::format("piece {} is {}", pictures.size() + 1, shown(piece)),
                       Advice{"give a list of pieces, each as text or as rows of steps"});
    pictures.push_back(spelt(piece));
  }
  return pictures;
}

// Above ten states, "11/10" is two rows of two steps, or of one.
bool has_two_readings(std::string_view picture, int states) {
  const std::vector<std::string_view> rows = words_of(picture, "/\"'\n");
  const auto is_one_step = [&](std::string_view row) {
    return row.size() > 1 && row.front() != '0' && std::cmp_less(whole_number(row).value_or(max_states), states);
  };
  const auto is_as_long = [&](std::string_view row) { return row.size() == rows.front().size(); };
  return picture.find(' ') == std::string_view::npos && std::ranges::all_of(rows, is_one_step) &&
         std::ranges::all_of(rows, is_as_long);
}

// Up to ten states no step has two digits, so 11/1 is ragged, and not a step of 11 above a step of 1.
Steps steps_of_picture(std::string_view picture, int states) {
  try {
    return read_steps(picture, is_list_of_numbers(picture), states <= 10 ? 10 : max_states);
  } catch (InputError& error) {
    error.set_advice(
        {"draw each piece as a rectangle of 1 and 0, with / between its rows and a comma before the next"});
    throw;
  }
}

Piece read_piece(std::string_view picture, int states) {
  if (trimmed(picture).empty()) throw InputError("it is empty");
  const Steps steps = steps_of_picture(picture, states);
  if (has_two_readings(picture, states))
    throw InputError(
        fmt::format("with {} states, each row of {} could be one step or several", states, quote(picture)),
        Advice{"put spaces between the steps, or give a piece of one column its own list of rows: [[[11], [10]]]"});
  const auto [rows, columns, lengths] = steps.size;
  if (std::max(rows, columns) > max_stencil_side)
    throw InputError(
        fmt::format("its height and width must be at most {}, not {}x{}", max_stencil_side, rows, columns));
  if (steps.changes.empty())
    throw InputError(quote(picture) + " has no step", Advice{"write 1 on each cell that it covers"});
  Piece piece{rows, columns};
  for (const auto& [place, step] : steps.changes)
    piece.taps.push_back({static_cast<int>(place / columns), static_cast<int>(place % columns), step});
  return piece;
}

void check_company(const Spec& spec) {
  const auto refuse_if = [](bool clashes, std::string_view what, const char* advice) {
    if (clashes) throw InputError(fmt::format("pieces do not go with {}", what), Advice{advice});
  };
  refuse_if(!spec.is_grid, "a list of cells, as they are laid on a grid", "give {pieces} or another {puzzle}");
  refuse_if(!spec.moves.empty(), "listed moves, as each move must lay a piece", "leave out the pieces or the moves");
  refuse_if(spec.counters(), "counters, as they are searched for cells that go round", "give {ends=wrap}");
  refuse_if(spec.end_stops, "end stops, as they are laid in any order", "give {ends=wrap}");
  refuse_if(spec.mode != Mode::free, "a mode, as no cell is pressed", "give {mode=free}");
  refuse_if(support_size(spec.locked.cells) != 0, "locked cells, as no cell is pressed",
            "leave {locked} out; a hole, _, keeps the pieces off a place");
  refuse_if(spec.reversible, "moves that go both ways, as each is laid just once", "turn {reversible} off");
  refuse_if(spec.wrap, "edges that join, as each lies inside the board", "turn {wrap} off");
  refuse_if(!spec.cell_states.empty(), "a count of states for each cell", "give {states} as one number");
}

}  // namespace

std::vector<Piece> read_pieces(const Input& pieces, int states) {
  const std::vector<std::string> pictures = pictures_of(pieces);
  if (pictures.empty() || pictures.size() > max_pieces)
    throw InputError(fmt::format("a puzzle has from 1 to {} pieces", max_pieces));
  std::vector<Piece> all;
  for (const std::string& picture : pictures) {
    try {
      all.push_back(read_piece(picture, states));
    } catch (InputError& error) {
      error.set_cause(fmt::format("piece {}: {}", all.size() + 1, error.cause()));
      throw;
    }
  }
  return all;
}

void refuse_rows_as_pieces(std::string_view text) {
  const std::vector<std::string> items = pictures_in(text);
  const auto is_like_a_row = [&](const std::string& item) {
    return is_list_of_numbers(item) && std::ranges::count(item, '[') == 1 &&
           std::ranges::count(item, ',') == std::ranges::count(items.front(), ',');
  };
  if (trimmed(text).starts_with("[[") && items.size() > 1 && std::ranges::all_of(items, is_like_a_row))
    throw InputError(fmt::format("{} could be one piece, or {} pieces of one row", quote(text), items.size()),
                     Advice{"for one, put another pair of brackets round it; for several, take the outer pair away"});
}

void check_pieces(const Spec& spec) {
  check_company(spec);
  for (std::size_t piece = 0; piece < spec.pieces.size(); piece++)
    for (const Tap& tap : spec.pieces[piece].taps)
      if (std::abs(tap.step) >= spec.states)
        throw InputError(fmt::format("piece {} has a step of {}, which would go all the way round {} states", piece + 1,
                                     tap.step, spec.states),
                         Advice{"{states} sets the number of states"});
}

}  // namespace minflip::detail
