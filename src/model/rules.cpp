#include "model/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/budget.hpp"
#include "problem/placings.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t default_side = 5;

Board own_shape(const Spec& spec) {
  const Board* sized = spec.goal.kind == Goal::Kind::board ? &spec.goal.board : spec.start ? &*spec.start : nullptr;
  Board board;
  resize(board, spec.rows != 0 ? size_of(spec) : sized != nullptr ? size_of(*sized) : Size{default_side, default_side});
  if (sized != nullptr && size_of(*sized) == size_of(board)) board.holes = sized->holes;
  return board;
}

[[noreturn]] void refuse_state(std::size_t cell, std::int64_t state, int states, bool mixed) {
  throw InputError(fmt::format("cell {} is in state {}, but {} states are 0 to {}", cell + 1, state,
                               mixed ? "its" : "the", states - 1));
}

void check_cells(const Rules& rules, const Values& cells) {
  for (std::size_t cell = 0; cells.bits_per_value() > 1 && cell < cells.size(); cell++) {
    if (rules.counters()) {
      checked_counter(cells[cell]);
    } else if (cells[cell] < 0 || cells[cell] >= rules.states(cell)) {
      refuse_state(cell, cells[cell], rules.states(cell), rules.mixed());
    }
  }
}

}  // namespace

std::int64_t checked_counter(std::int64_t value) {
  if (value < -max_counter || value > max_counter)
    throw InputError(fmt::format("{} is past the limit of a counter, which is from -10^12 to 10^12", value));
  return value;
}

bool board_fits(std::size_t places, int states, const Limits& limits) {
  const double bytes = row_bytes(static_cast<double>(places), states);
  return bytes <= 1 << 20 || Budget(limits).fits(bytes);
}

std::uint64_t bytes_of(const Spec& spec) {
  constexpr std::uint64_t allocation = 16, change = sizeof(std::pair<std::size_t, int>);
  std::uint64_t bytes = sizeof(Spec) + sizeof(std::string) * std::uint64_t{spec.cell_names.size()};
  for (const Move& move : spec.moves)
    bytes += sizeof(Move) + sizeof(Problem::Variable) + allocation +
             change * (move.changes.capacity() + move.when.capacity());
  return bytes;
}

bool has_moves_on_cells(const Spec& spec) {
  return spec.stencil || std::ranges::count(spec.shapes, MoveSite::Kind::cell, kind_of) != 0 ||
         std::ranges::any_of(spec.moves, [](const Move& move) { return move.home.has_value(); });
}

Rules::Rules(const std::shared_ptr<const Spec>& spec) : Rules(spec, own_shape(*spec)) {}

Rules::Rules(std::shared_ptr<const Spec> spec, const Board& board)
    : Rules(std::make_shared<const MoveLayout>(std::move(spec), board), board.holes) {}

Rules::Rules(std::shared_ptr<const MoveLayout> layout, Values own_holes)
    : Problem(compile(layout)), layout_(std::move(layout)), own_holes_(std::move(own_holes)) {
  check_goal();
  if (mixed()) check_orders();
  if (const std::uint64_t bytes = bytes_of(spec()); bytes > 1 << 20) held_bytes_ = bytes;
}

void check_states(const Spec& spec, const Values& cells) {
  for (std::size_t cell = 0; cell < cells.size(); cell++)
    if (!spec.is_masked(cell) && std::cmp_greater_equal(cells[cell], spec.states_of(cell)))
      refuse_state(cell, cells[cell], spec.states_of(cell), !spec.cell_states.empty());
}

// Only here are all the holes known, so a reader of rules cannot tell whether a cell lacks the goal's state.
void Rules::check_goal() const {
  const Values& goal_holes = spec().goal.board.holes;
  for (std::size_t cell = 0; cell < goal_holes.size(); cell++)
    if (goal_holes[cell] != 0 && !is_hole(cell))
      throw InputError(
          fmt::format("the goal has a hole at row {}, column {}, where the board has a cell; "
                      "write _ in the board too, or ? in the goal",
                      topology().spot(cell).row + 1, topology().spot(cell).column + 1));
  for (std::size_t cell = 0; cell < spec().cell_states.size(); cell++)
    if (counts(cell) && target(cell) >= states(cell))
      throw InputError(fmt::format("the goal asks for state {}, but cell {} has only the states 0 to {}", target(cell),
                                   cell + 1, states(cell) - 1));
}

void Rules::check_orders() const {
  double dearest = 0;
  for (std::size_t move = 0; move < moves(); move++) {
    if (order(move) > max_order)
      throw InputError(
          fmt::format("move {} takes over the limit of {} presses to turn its cells full circle", move + 1, max_order));
    dearest += static_cast<double>(order(move)) * static_cast<double>(cost(move));
  }
  if (dearest > 0x1p62) throw InputError("the costs of these moves could add up to over the limit of 2^62; lower them");
}

bool Rules::fits(const Board& board) const {
  return board.rows == rows() && board.columns == columns() && board.row_lengths == size().row_lengths &&
         (board.holes == own_holes_ || board.holes == holes());
}

Board Rules::blank() const { return {rows(), columns(), Values(places(), states()), holes(), {}, size().row_lengths}; }

std::optional<Values> Rules::checked(const Values& cells) const {
  if (cells.size() != places())
    throw InputError(fmt::format("a board of {}x{} has {} cells, not {}", rows(), columns(), places(), cells.size()));
  check_cells(*this, cells);
  if (cells.bits_per_value() == (states() == 2 ? 1 : counters() ? 64 : 8)) return std::nullopt;
  return repacked(cells, states());
}

std::vector<std::pair<std::size_t, std::size_t>> Rules::piece_places(const Values& presses) const {
  std::vector<std::pair<std::size_t, std::size_t>> corners(pieces().size());
  if (has_pieces())
    for_each_nonzero(presses, [&](std::size_t move, int) {
      const auto [piece, top, left] = matrix().placings->locate(move);
      corners[piece] = {top, left};
    });
  return corners;
}

std::vector<std::size_t> Rules::namesake_cells() const {
  if (spec().moves.size() != places() || spec().moves.front().home) return {};
  std::map<std::string, std::size_t> by_name;
  for (std::size_t cell = 0; cell < places(); cell++) by_name[spec().cell_name(cell)] = cell;
  std::vector<std::size_t> cells;
  for (const Move& move : spec().moves) {
    const auto found = by_name.extract(move.name.empty() ? std::to_string(cells.size() + 1) : move.name);
    if (found.empty()) return {};
    cells.push_back(found.mapped());
  }
  return cells;
}

}  // namespace minflip::detail
