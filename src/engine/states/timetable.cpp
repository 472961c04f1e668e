#include "engine/states/timetable.hpp"

#include <numeric>

namespace minflip::detail {
namespace {

constexpr double use_work = 6, crossing_work = 40, retiming_work = 60;
constexpr double least_interval = 1e-6;  // between two times, which are far below 2^32
constexpr double open_interval = 16;     // before the first of some times, or after the last

}  // namespace

// It finds what is on this board.
std::uint32_t Timetable::add(std::uint32_t move, double time, const Values& board) {
  const auto press = static_cast<std::uint32_t>(presses_.size());
  presses_.push_back({time, move, static_cast<std::uint32_t>(findings_.size())});
  const auto use = [&](std::uint32_t& first, std::size_t finding_or_step) {
    uses_.push_back({press, static_cast<std::uint32_t>(finding_or_step), first});
    first = static_cast<std::uint32_t>(uses_.size() - 1);
    work += use_work;
  };
  for (const Condition& each : moves_.transitions.conditions(move)) {
    use(cells_[each.cell].first_test, findings_.size());
    findings_.push_back(static_cast<int>(board[each.cell]));
  }
  for (const auto& [cell, step] : moves_.transitions.changes(move)) use(cells_[cell].first_change, step);
  return press;
}

void Timetable::start(const Values& board, const Sequence& presses) {
  board_ = board;
  Values cells = board;
  work += static_cast<double>(cells_.size());
  for (const std::uint32_t move : presses) {
    update_barred(add(move, static_cast<double>(presses_.size()), cells));
    moves_.transitions.press(cells.words(), move);
  }
}

std::optional<std::uint32_t> Timetable::allowed_way(std::uint32_t press) const {
  for (const std::uint32_t way : moves_.ways[move(press)]) {
    const std::vector<Condition>& conditions = moves_.transitions.conditions(way);
    std::size_t met = 0;
    while (met < conditions.size() && conditions[met].holds(findings_[presses_[press].first_finding + met])) met++;
    if (met == conditions.size()) return way;
  }
  return std::nullopt;
}

void Timetable::update_barred(std::uint32_t press) {
  std::uint32_t& place = presses_[press].place_in_barred;
  if (is_barred(press) == (place != none)) return;
  if (place == none) {
    place = static_cast<std::uint32_t>(barred_.size());
    barred_.push_back(press);
    return;
  }
  barred_[place] = barred_.back();
  presses_[barred_.back()].place_in_barred = place;
  barred_.pop_back();
  place = none;
}

void Timetable::list_crossings(std::uint32_t press) {
  crossings_.clear();
  for (const auto& [cell, step] : moves_.transitions.changes(move(press))) {
    const int states = moves_.problem.states(cell);
    for (std::uint32_t at = cells_[cell].first_test; at != none; at = uses_[at].next)
      if (const Use& test = uses_[at]; test.press != press)
        crossings_.push_back({presses_[test.press].time, test.press, test.finding_or_step, states - step, states});
  }
  std::uint32_t finding = presses_[press].first_finding;
  for (const Condition& each : moves_.transitions.conditions(move(press))) {
    const int states = moves_.problem.states(each.cell);
    for (std::uint32_t at = cells_[each.cell].first_change; at != none; at = uses_[at].next)
      if (const Use& change = uses_[at]; change.press != press)
        crossings_.push_back(
            {presses_[change.press].time, change.press, finding, static_cast<int>(change.finding_or_step), states});
    finding++;
  }
  std::ranges::sort(crossings_, {}, [](const Crossing& each) { return std::pair(each.time, each.other); });
  work += retiming_work + crossing_work * static_cast<double>(crossings_.size());
}

void Timetable::cross(std::size_t first, std::size_t last, bool forwards) {
  for (std::size_t at = first; at < last; at++) {
    const Crossing& crossing = crossings_[at];
    int& state = findings_[crossing.finding];
    state += forwards ? crossing.step : crossing.states - crossing.step;
    if (state >= crossing.states) state -= crossing.states;
  }
}

std::size_t Timetable::best_gap(std::uint32_t press, bool careless) {
  const auto count = [&](std::uint32_t each) { return !careless && is_barred(each) ? 1 : 0; };
  std::size_t best = 0, ties = 1;
  int others = 0, fewest = count(press);
  for (std::size_t first = 0, last = 0; first < crossings_.size(); first = last) {
    const std::uint32_t other = crossings_[first].other;
    while (last < crossings_.size() && crossings_[last].other == other) last++;
    others -= count(other);
    cross(first, last, true);
    others += count(other);
    const int barred = others + count(press);
    if (barred < fewest) ties = 0;
    fewest = std::min(fewest, barred);
    if (barred == fewest && random_.below(++ties) == 0) best = last;
  }
  return best;
}

// Presses that share a cell never share a time: the new one lies well inside its interval.
void Timetable::settle(std::uint32_t press, std::size_t gap) {
  cross(gap, crossings_.size(), false);
  if (!crossings_.empty()) {
    const auto interval = [&] {
      const double first = presses_[crossings_[gap == 0 ? 0 : gap - 1].other].time;
      if (gap == 0) return std::pair(first - open_interval, first);
      return std::pair(first, gap == crossings_.size() ? first + open_interval : presses_[crossings_[gap].other].time);
    };
    if (interval().second - interval().first < least_interval) renumber();
    const auto [from, to] = interval();
    presses_[press].time = from + (to - from) * static_cast<double>(1 + random_.below(255)) / 256;
  }
  for (const Crossing& crossing : crossings_) update_barred(crossing.other);
  update_barred(press);
}

void Timetable::retime(std::uint32_t press, bool careless) {
  list_crossings(press);
  const auto crossed = std::ranges::lower_bound(crossings_, presses_[press].time, {}, &Crossing::time);
  cross(0, crossed - crossings_.begin(), false);
  settle(press, best_gap(press, careless));
}

// It comes in after all the others, where they find what they did.
void Timetable::insert(std::uint32_t move, std::uint32_t beside, bool after) {
  const std::uint32_t press = add(move, 0, board_);
  list_crossings(press);
  const std::uint32_t first_own = presses_[press].first_finding;
  for (std::size_t at = 0; at < crossings_.size(); at++)
    if (crossings_[at].finding >= first_own) cross(at, at + 1, true);
  const double time = presses_[beside].time;
  const auto gap = std::ranges::partition_point(
      crossings_, [&](const Crossing& each) { return after ? each.time <= time : each.time < time; });
  settle(press, gap - crossings_.begin());
}

std::optional<std::size_t> Timetable::random_tested_cell(std::uint32_t press) {
  const std::vector<std::uint32_t>& ways = moves_.ways[move(press)];
  const std::vector<Condition>& conditions = moves_.transitions.conditions(ways[random_.below(ways.size())]);
  if (conditions.empty()) return std::nullopt;
  const std::size_t first = random_.below(conditions.size());
  for (std::size_t turn = 0; turn < conditions.size(); turn++)
    if (const std::size_t i = (first + turn) % conditions.size();
        !conditions[i].holds(findings_[presses_[press].first_finding + i]))
      return conditions[i].cell;
  return conditions[first].cell;
}

std::optional<std::uint32_t> Timetable::random_changer(std::size_t cell) {
  std::size_t count = 0;
  for (std::uint32_t at = cells_[cell].first_change; at != none; at = uses_[at].next) count++;
  if (count == 0) return std::nullopt;
  std::uint32_t at = cells_[cell].first_change;
  for (std::size_t skipped = random_.below(count); skipped > 0; skipped--) at = uses_[at].next;
  return uses_[at].press;
}

bool Timetable::allows_before(std::uint32_t move, std::uint32_t press) {
  const auto holds = [&](const Condition& condition) {
    std::int64_t state = board_[condition.cell];
    for (std::uint32_t at = cells_[condition.cell].first_change; at != none; at = uses_[at].next) {
      if (presses_[uses_[at].press].time < presses_[press].time) state += uses_[at].finding_or_step;
      work += use_work;
    }
    return condition.holds(static_cast<int>(state % moves_.problem.states(condition.cell)));
  };
  return std::ranges::any_of(moves_.ways[move], [&](std::uint32_t way) {
    return std::ranges::all_of(moves_.transitions.conditions(way), holds);
  });
}

std::vector<std::uint32_t> Timetable::by_time() const {
  std::vector<std::uint32_t> order(presses_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t press) { return std::pair(presses_[press].time, press); });
  return order;
}

void Timetable::renumber() {
  double time = 0;
  for (const std::uint32_t press : by_time()) presses_[press].time = time++;
  work += retiming_work * time;
}

Sequence Timetable::sequence() const {
  Sequence moves;
  moves.reserve(presses_.size());
  for (const std::uint32_t press : by_time()) moves.push_back(allowed_way(press).value());
  return moves;
}

}  // namespace minflip::detail
