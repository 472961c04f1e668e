#include "api/pack_audit.hpp"

namespace minflip::detail {

PackAudit::Group& PackAudit::group_for(const PackEntry& entry) {
  if (!entry.puzzle) return own_;
  std::vector<std::size_t> wiring = {entry.board.columns};
  for (const Move& move : entry.puzzle->spec()->moves) {
    wiring.push_back(move.changes.size());
    for (const auto& [cell, step] : move.changes) wiring.push_back(cell);
  }
  return games_.try_emplace(std::move(wiring), *entry.puzzle).first->second;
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
