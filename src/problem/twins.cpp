#include "problem/twins.hpp"

#include <numeric>
#include <string_view>
#include <utility>

namespace minflip::detail {
namespace {

// All that twins share.
std::vector<std::int64_t> likeness_of(const Problem& problem, std::size_t move) {
  const std::vector<Change> changes = problem.changes(move);
  std::vector<std::int64_t> likeness = {problem.cost(move), problem.reversible(move) ? 1 : 0, std::ssize(changes)};
  for (const auto& [cell, step] : changes) likeness.insert(likeness.end(), {static_cast<std::int64_t>(cell), step});
  for (const Condition& each : problem.conditions(move)) likeness.push_back(static_cast<std::int64_t>(each.cell));
  return likeness;
}

std::size_t hash_of(const std::vector<std::int64_t>& likeness) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(likeness.data()), 8 * likeness.size()});
}

}  // namespace

// Only listed moves can have conditions of their own.
Twins::Twins(const Problem& problem) {
  std::vector<std::pair<std::size_t, std::uint32_t>> by_hash;
  for (std::size_t move = problem.first_listed(); move < problem.moves(); move++)
    if (problem.exists(move)) by_hash.emplace_back(hash_of(likeness_of(problem, move)), move);
  std::ranges::sort(by_hash);
  for (std::size_t start = 0, at = 1; at < by_hash.size(); at++) {
    if (by_hash[at].first != by_hash[start].first) start = at;
    for (std::size_t earlier = start; earlier < at; earlier++) {
      if (likeness_of(problem, by_hash[earlier].second) != likeness_of(problem, by_hash[at].second)) continue;
      join(problem, by_hash[earlier].second, by_hash[at].second);
      break;
    }
  }
}

void Twins::join(const Problem& problem, std::uint32_t first, std::uint32_t twin) {
  if (first_.empty()) {
    first_.resize(problem.directed_moves());
    std::iota(first_.begin(), first_.end(), 0);
    next_ = first_;
    repeats_ = Values(problem.moves(), 2);
  }
  repeats_.set(twin, 1);
  for (std::size_t way = 0; way < first_.size(); way += problem.moves()) {
    first_[way + twin] = static_cast<std::uint32_t>(way + first);
    std::swap(next_[way + first], next_[way + twin]);
  }
}

}  // namespace minflip::detail
