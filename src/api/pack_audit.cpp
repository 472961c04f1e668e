#include "api/pack_audit.hpp"

#include "runtime/wire.hpp"

namespace minflip::detail {

namespace {

// All that tells one game from another, but for the size and the holes of a grid, which each board has itself.
std::string rules_key(const Spec& spec) {
  WireWriter out;
  out.numbers(
      std::array{spec.is_grid, spec.wrap, spec.lit_only, spec.end_stops, spec.reversible, spec.stencil.has_value()});
  out.number(spec.states).numbers(spec.cell_states).numbers(spec.shapes).values(spec.locked.cells);
  const Goal& goal = spec.goal;
  const bool is_last_state = goal.kind == Goal::Kind::on && spec.cell_states.empty();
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
  if (!spec.is_grid || !spec.moves.empty()) out.number(spec.rows).number(spec.columns).numbers(spec.row_lengths);
  return std::move(out.bytes);
}

}  // namespace

PackAudit::Group& PackAudit::group_for(const PackEntry& entry) {
  if (!entry.puzzle) return own_;
  if (last_.first == entry.puzzle->spec()) return *last_.second;
  Spec spec = *entry.puzzle->spec();
  const Spec& own = *puzzle_.spec();
  if (!own_key_) own_key_ = rules_key(own);
  std::string key = rules_key(spec);
  const bool is_own = key == own_key_ && (own.rows == 0 || (size_of(own) == size_of(spec) && own.holes == spec.holes));
  spec.holes = {};
  if (spec.is_grid && spec.moves.empty() && spec.locked.cells.empty()) resize(spec, {});
  last_ = {
      entry.puzzle->spec(),
      is_own
          ? &own_
          : &others_.try_emplace(std::move(key), Puzzle(std::make_shared<const Spec>(std::move(spec)))).first->second};
  return *last_.second;
}

CheckedLevel PackAudit::check(const PackEntry& entry, const Limits& limits) {
  const std::size_t name_start = names_.size();
  levels_++;
  names_ += entry.board.name;
  if (entry.board.name.empty()) names_ += std::to_string(levels_);
  CheckedLevel level{std::string_view(names_).substr(name_start), !entry.board.name.empty(), entry.line, entry.par};
  if (!entry.error.empty()) {
    level.finding.error = entry.error;
    return level;
  }
  Group& group = group_for(entry);
  group.places.push_back({name_start, level.name.size(), entry.line});
  level.finding = group.checker.check(entry.board, entry.par, limits);
  if (const auto& original = level.finding.duplicate_of) {
    const Group::Place& place = group.places[*original - 1];
    level.original = std::string_view(names_).substr(place.name_start, place.name_size);
    level.original_line = place.line;
  }
  return level;
}

}  // namespace minflip::detail
