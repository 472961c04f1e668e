#include "engine/states/line_balance.hpp"

#include <algorithm>

#include "algebra/rows.hpp"

namespace minflip::detail {

std::optional<LineBalance> LineBalance::make(const std::vector<std::vector<std::uint32_t>>& links) {
  LineBalance balance;
  balance.lines_of_.assign(links.size(), {none, none});
  if (!balance.find_lines(links) || !balance.tell_rows_from_columns()) return std::nullopt;
  return balance;
}

bool LineBalance::share_a_line(std::uint32_t one, std::uint32_t other) const {
  return std::ranges::any_of(lines_of_[one], [&](std::uint32_t line) {
    return line != none && std::ranges::count(lines_of_[other], line) != 0;
  });
}

bool LineBalance::add_line(std::vector<std::uint32_t> moves) {
  for (const std::uint32_t move : moves) {
    const auto free = std::ranges::find(lines_of_[move], none);
    if (free == lines_of_[move].end()) return false;
    *free = static_cast<std::uint32_t>(lines_.size());
  }
  lines_.push_back({std::move(moves)});
  return true;
}

// Two linked moves lie in a line with those that are linked to both. Each link then lies in a line, so where the counts
// agree, a move is linked to just the others in its lines.
bool LineBalance::find_lines(const std::vector<std::vector<std::uint32_t>>& links) {
  for (std::uint32_t move = 0; move < links.size(); move++)
    for (const std::uint32_t other : links[move]) {
      if (share_a_line(move, other)) continue;
      std::vector<std::uint32_t> line = {move, other};
      std::ranges::set_intersection(links[move], links[other], std::back_inserter(line));
      if (!add_line(std::move(line))) return false;
    }
  for (std::uint32_t move = 0; move < links.size(); move++) {
    if (links[move].empty()) continue;
    if (lines_of_[move][1] == none) add_line({move});
    const auto [first, second] = lines_of_[move];
    if (lines_[first].moves.size() + lines_[second].moves.size() != links[move].size() + 2) return false;
  }
  return true;
}

bool LineBalance::tell_rows_from_columns() {
  for (std::uint32_t start = 0; start < lines_.size(); start++) {
    if (lines_[start].part != none) continue;
    lines_[start].part = start;
    for (std::vector<std::uint32_t> open = {start}; !open.empty();) {
      const std::uint32_t line = open.back();
      open.pop_back();
      for (const std::uint32_t move : lines_[line].moves) {
        const std::uint32_t crossing = lines_of_[move][lines_of_[move][0] == line ? 1 : 0];
        if (lines_[crossing].part == none) {
          lines_[crossing].part = start;
          lines_[crossing].sign = -lines_[line].sign;
          open.push_back(crossing);
        }
        if (lines_[crossing].sign == lines_[line].sign) return false;
      }
    }
  }
  return true;
}

std::vector<bool> LineBalance::odd_lines(const Values& presses) const {
  std::vector<bool> odd(lines_.size());
  for_each_nonzero(presses, [&](std::size_t move, int) {
    for (const std::uint32_t line : lines_of_[move])
      if (line != none) odd[line].flip();
  });
  return odd;
}

std::int64_t LineBalance::imbalance(const std::vector<bool>& odd) const {
  std::vector<std::int64_t> balances(lines_.size());
  for (std::size_t line = 0; line < lines_.size(); line++)
    if (odd[line]) balances[lines_[line].part] += lines_[line].sign;
  std::int64_t sum = 0;
  for (const std::int64_t balance : balances) sum += std::abs(balance);
  return sum;
}

}  // namespace minflip::detail
