#include "model/fingerprint.hpp"

#include "runtime/wire.hpp"

namespace minflip::detail {
namespace {

void write_pieces(WireWriter& out, const std::vector<Piece>& pieces) {
  for (const Piece& piece : pieces) {
    out.text("piece").number(piece.rows).number(piece.columns).number(piece.taps.size());
    for (const Tap& tap : piece.taps) out.number(tap.row).number(tap.column).number(tap.step);
  }
}

}  // namespace

std::uint64_t fingerprint(const Rules& rules, const Values& cells, Want want) {
  const Spec& spec = rules.spec();
  WireWriter out;
  out.text(want == Want::closest ? "closest" : want == Want::all ? "all" : "shortest");
  out.number(rules.states()).number(rules.rows()).number(rules.columns()).number(spec.wrap ? 1 : 0);
  Values states = cells, targets(rules.places(), rules.states()), counted(rules.places(), 2);
  const int turn = spec.from_game_id ? 1 : 0;  // the format has such a game in its ID's own bits
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    if (rules.counts(cell)) {
      counted.set(cell, 1);
      states.set(cell, cells[cell] ^ turn);
      targets.set(cell, rules.target(cell) ^ turn);
    }
  out.values(states).values(rules.holes()).number(rules.uniform() ? 1 : 0);
  out.values(counted).values(targets);
  write_pieces(out, rules.pieces());
  for (const Family& family : rules.families()) {
    if (family.kind == MoveSite::Kind::piece) continue;
    out.number(family.count).number(family.taps.size());
    for (const Tap& tap : family.taps)
      out.number(std::int64_t{tap.row}).number(std::int64_t{tap.column}).number(tap.step);
    // One move tells a shape of lines from the others.
    const std::size_t told = family.kind == MoveSite::Kind::listed ? family.count : family.local() ? 0 : 1;
    for (std::size_t move = family.first; move < family.first + told; move++) {
      const std::vector<Change> changes = rules.changes(move);
      out.number(rules.cost(move)).number(changes.size());
      for (const Change& change : changes) out.number(change.cell).number(change.step);
    }
  }
  if (const Tiling& tiling = rules.topology().tiling(); tiling.press)
    out.text(tiling.name).numbers(rules.size().row_lengths);
  if (rules.mixed()) out.text("states").numbers(rules.cell_states());
  if (!spec.locked.cells.empty()) out.text("locked").values(spec.locked.cells);
  if (const Costs costs = rules.costs(); !costs.one_way()) out.numbers(costs.metrics());
  return digest(out.bytes);
}

std::string game_key(const Spec& spec) {
  WireWriter out;
  out.numbers(std::array{spec.is_grid, spec.wrap, spec.end_stops, spec.reversible, spec.stencil.has_value()});
  out.number(static_cast<int>(spec.mode));
  // What count a hole was given is no part of the game.
  std::vector<int> cell_states(state_range(spec, spec.holes).mixed() ? spec.cell_states.size() : 0);
  for (std::size_t cell = 0; cell < cell_states.size(); cell++) cell_states[cell] = spec.states_of(cell);
  out.number(spec.states).numbers(cell_states).numbers(spec.shapes).values(spec.locked.cells);
  const Goal& goal = spec.goal;
  const bool is_last_state = goal.kind == Goal::Kind::on && cell_states.empty();
  out.number(static_cast<int>(is_last_state ? Goal::Kind::state : goal.kind))
      .number(is_last_state ? spec.states - 1 : goal.state);
  out.values(goal.board.cells).values(goal.open).numbers(std::array{goal.board.columns, spec.locked.columns});
  out.numbers(goal.board.row_lengths).numbers(spec.locked.row_lengths);
  for (const Tap& tap : spec.stencil.value_or(std::vector<Tap>()))
    out.numbers(std::array{tap.row, tap.column, tap.step});
  for (const Move& move : spec.moves) {
    for (const auto* list : {&move.changes, &move.when}) {
      out.number(list->size());
      for (const auto& [cell, value] : *list) out.number(cell).number(value);
    }
    out.number(move.cost)
        .number(move.home.value_or(SIZE_MAX))
        .number(move.reversible.value_or(spec.reversible) ? 1 : 0);
  }
  write_pieces(out, spec.pieces);
  if (!spec.is_grid || !spec.moves.empty()) out.number(spec.rows).number(spec.columns).numbers(spec.row_lengths);
  return std::move(out.bytes);
}

}  // namespace minflip::detail
