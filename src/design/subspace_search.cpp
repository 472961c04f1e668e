#include "design/subspace_search.hpp"

#include <map>
#include <numeric>

#include "base/random.hpp"
#include "base/sorting.hpp"
#include "design/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_columns = 512;
constexpr int subspaces_drawn = 40;
constexpr std::size_t subspaces_kept = 6;  // the largest: more prune too little to pay

std::map<std::uint32_t, std::vector<std::uint32_t>> moves_by_column(const Quotient& part) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> moves;
  for (std::uint32_t i = 0; i < part.size() && moves.size() <= max_columns; i++) {
    std::uint32_t bits = 0;
    for (const Values& generator : part.kernel.generators) bits = 2 * bits + generator[i];
    moves[bits].push_back(i);
  }
  return moves;
}

// A subspace is listed so that the place of a member gives its coordinates.
void widen(std::vector<std::uint32_t>& span, std::uint32_t generator) {
  for (std::size_t i = 0, size = span.size(); i < size; i++) span.push_back(span[i] ^ generator);
}

}  // namespace

bool SubspaceSearch::applies(const Quotient& part) {
  if (part.states() != 2 || !part.listable(reach::words) || part.kernel.costs.highest() > INT32_MAX) return false;
  const auto columns = moves_by_column(part);
  return columns.size() <= max_columns && !columns.contains(0) && std::ranges::all_of(columns, [&](const auto& column) {
           const std::int64_t cost = part.weight(column.second.front());
           return cost > 0 &&
                  std::ranges::all_of(column.second, [&](std::uint32_t i) { return part.weight(i) == cost; });
         });
}

SubspaceSearch::SubspaceSearch(const Quotient& part, Budget& budget)
    : part_(part), budget_(budget), values_(std::size_t{1} << part.kernel.dimension()) {
  for (auto& [bits, moves] : moves_by_column(part)) columns_.push_back({bits, moves, part.weight(moves.front())});
  columns_ = ordered(std::move(columns_), true);
  std::vector<std::uint32_t> span{0};
  for (Column& column : columns_) {
    column.widens = std::ranges::count(span, column.bits) == 0;
    if (column.widens) widen(span, column.bits);
  }
  sums_.resize(columns_.size());
}

// The hyperplane that leaves out the least comes first, and both sides are ordered likewise. Being the best, it is
// spanned by its columns, so the span widens only once all its columns have come. An even number of moves can sum to 0,
// so such a column counts for less. The columns come in ascending order.
std::vector<SubspaceSearch::Column> SubspaceSearch::ordered(std::vector<Column> columns, bool whole_space) {
  if (columns.size() <= 1) return columns;
  budget_.pulse("seeking the worst case");
  std::int32_t all = 0;
  terms_.clear();
  for (const Column& column : columns)
    all += terms_.emplace_back(simd::Term{column.bits, column.moves.size() % 2 != 0 ? 5 : 3}).weight;
  const auto bits = static_cast<unsigned>(part_.kernel.dimension());
  simd::kernels().scores<std::int32_t>().walsh(terms_, bits, 0, values_.data(), nullptr);
  std::uint32_t best = 0;
  for (std::uint32_t word = 1; word >> bits == 0; word++)
    if (const std::int32_t value = values_.data()[word];
        value != all && (whole_space || value != -all) && (best == 0 || value > values_.data()[best]))
      best = word;
  std::array<std::vector<Column>, 2> sides;
  for (Column& column : columns) sides[std::popcount(column.bits & best) % 2].push_back(std::move(column));
  columns = ordered(std::move(sides[0]), whole_space);
  for (Column& column : ordered(std::move(sides[1]), false)) columns.push_back(std::move(column));
  return columns;
}

// Each is grown at random, for as long as it holds no later column.
std::vector<SubspaceSearch::Subspace> SubspaceSearch::filled_by(std::size_t place, double& work) const {
  constexpr std::size_t none = max_columns;
  std::vector<std::size_t> places(std::size_t{1} << part_.kernel.dimension(), none), earlier(place);
  for (std::size_t i = 0; i < columns_.size(); i++) places[columns_[i].bits] = i;
  std::iota(earlier.begin(), earlier.end(), 0);
  const std::uint32_t own = columns_[place].bits;
  const auto is_later = [&](std::uint32_t bits) { return places[bits] > place && places[bits] != none; };
  Random random(place);
  std::vector<Subspace> found;
  std::vector<std::vector<bool>> seen;
  for (int draw = 0; draw < subspaces_drawn; draw++) {
    budget_.pulse("seeking the worst case");
    random.shuffle(earlier);
    std::vector<std::uint32_t> span{0};  // with `own` left out
    for (const std::size_t each : earlier) {
      const std::uint32_t bits = columns_[each].bits;
      work -= static_cast<double>(span.size());
      if (std::ranges::none_of(span, [&](std::uint32_t member) {
            return member == bits || (member ^ own) == bits || is_later(member ^ bits) || is_later(member ^ bits ^ own);
          }))
        widen(span, bits);
    }
    widen(span, own);
    Subspace subspace{static_cast<unsigned>(std::countr_zero(span.size()))};
    std::vector<bool> holds(place);
    for (std::uint32_t i = 0; i < span.size(); i++)
      if (places[span[i]] < place) holds[subspace.members.emplace_back(i, places[span[i]]).second] = true;
    if (std::ranges::count(seen, holds) != 0) continue;
    seen.push_back(std::move(holds));
    found.push_back(std::move(subspace));
  }
  sort_by(found, [](const Subspace& subspace) { return -std::ssize(subspace.members); });
  found.resize(std::min(found.size(), subspaces_kept));
  return found;
}

// Adding a word can negate just the sums from a widening column on, up to the next, and leave the earlier ones. So of
// those, the first that is not 0 may be taken to be positive: until then, the choices are `mirrored`.
bool SubspaceSearch::choose(std::size_t place, bool mirrored, double& work) {
  if (place == columns_.size()) return true;
  if (place == filled_.size()) filled_.push_back(filled_by(place, work));
  const Column& column = columns_[place];
  const simd::ScoreKernels<std::int32_t>& kernels = simd::kernels().scores<std::int32_t>();
  const std::int64_t moves = std::ssize(column.moves);
  mirrored = mirrored || column.widens;
  std::int64_t high = moves * column.cost, low = mirrored ? 0 : -high;
  for (std::size_t i = 0; i < filled_[place].size() && low <= high; i++) {
    const Subspace& subspace = filled_[place][i];
    terms_.clear();
    for (const auto& [coordinates, member] : subspace.members) terms_.push_back({coordinates, sums_[member]});
    kernels.walsh(terms_, subspace.dimension, 0, values_.data(), nullptr);
    const std::size_t half = std::size_t{1} << (subspace.dimension - 1);
    high = std::min(high, limit_ - kernels.largest(values_.data(), half));
    low = std::max(low, kernels.largest(values_.data() + half, half) - limit_);
    const std::size_t steps = 40 + 4 * terms_.size() + half;
    work -= static_cast<double>(steps);
    budget_.spend(steps, "seeking the worst case");
  }
  for (std::int64_t size = moves % 2; size <= moves && size * column.cost <= std::max(high, -low); size += 2)
    for (const std::int64_t sign : {1, -1}) {
      sums_[place] = sign * size * column.cost;
      if (work > 0 && low <= sums_[place] && sums_[place] <= high && (size != 0 || sign == 1) &&
          choose(place + 1, mirrored && size == 0, work))
        return true;
    }
  return false;
}

std::optional<Counts> SubspaceSearch::seek(std::int64_t par, double& work) {
  limit_ = part_.kernel.costs.highest() - 2 * par;
  if (!choose(0, false, work)) return std::nullopt;
  Counts counts(part_.size());
  for (std::size_t place = 0; place < columns_.size(); place++) {
    const Column& column = columns_[place];
    const std::int64_t pressed = (std::ssize(column.moves) - sums_[place] / column.cost) / 2;
    for (std::int64_t i = 0; i < pressed; i++) counts[column.moves[i]] = 1;
  }
  return counts;
}

}  // namespace minflip::detail
