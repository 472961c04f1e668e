#include "search/boards/run_search.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t large_puzzle_guesses = 1 << 20;  // a fraction of a second

}  // namespace

BoardSearch::RunSearch::RunSearch(const BoardSearch& forward, Budget& budget)
    : forward_(forward),
      budget_(budget),
      guesses_(static_cast<double>(forward.graph_.size()) <= fewest_runs_boards ? SIZE_MAX : large_puzzle_guesses),
      numbers_(forward.graph_.size()),
      owed_(forward.owed_.size()),
      paid_(owed_) {}

bool BoardSearch::RunSearch::admits(const Node& node) {
  const std::int64_t spent = forward_.cost_ - node.left;
  if (system_ != nullptr) std::ranges::transform(forward_.guide_.owed, owed_, paid_.begin(), std::minus());
  if (spent < (system_ != nullptr ? system_->price(paid_.data()) : 0)) return false;
  if (forward_.labels_.find(node.key) == spent) return true;
  if (guesses_ == 0 || node.left != (system_ != nullptr ? system_->price(owed_.data()) : 0)) return false;
  guesses_--;
  return true;
}

bool BoardSearch::RunSearch::offer(const Node& node) {
  while (numbers_.lacks_room(1)) {
    budget_.require(forward_.bytes() + numbers_.bytes() + numbers_.grown_bytes());
    numbers_.grow();
  }
  if (numbers_.lower(node.key, std::ssize(nodes_))) {
    nodes_.push_back({.runs = UINT32_MAX});
    all_owed_.insert(all_owed_.end(), owed_.begin(), owed_.end());
    if (nodes_.size() % 1024 == 0)
      budget_.require(forward_.bytes() + numbers_.bytes() +
                      static_cast<double>(3 * (nodes_.size() * sizeof(Node) + 4 * all_owed_.size())));
  }
  const auto number = static_cast<std::uint32_t>(numbers_.find(node.key));
  if (nodes_[number].runs <= node.runs) return nodes_[number].runs == node.runs;
  nodes_[number] = node;
  std::size_t least = node.runs;
  for (std::size_t i = 0; i < owed_.size(); i++) least += owed_[i] != forward_.guide_.owed[i] ? 1 : 0;
  if (open_.size() <= least) open_.resize(least + 1);
  open_[least].emplace_back(number, node.runs);
  return true;
}

void BoardSearch::RunSearch::undo_run(std::uint32_t from, BoardGraph::Digits digits, const BoardGraph::Edge& edge) {
  const auto [unknown, sign] = system_ != nullptr ? system_->term(edge.move) : IntegerSystem::Term{};
  std::copy_n(all_owed_.begin() + from * std::ssize(owed_), owed_.size(), owed_.begin());
  for (Node node{nodes_[from].key, nodes_[from].left, nodes_[from].runs + 1, from, edge.move};
       forward_.graph_.undo(node.key, digits, edge);) {
    node.left += edge.cost;
    node.times++;
    if (sign != 0) owed_[unknown] += sign;
    if (!admits(node) || !offer(node)) return;
  }
}

std::vector<std::uint32_t> BoardSearch::RunSearch::run() {
  for (const Key goal : forward_.goals_) offer({goal});
  for (std::size_t least = 0, turn = 1;; turn++) {
    if (turn % 256 == 0) budget_.pulse("joining runs");
    while (open_.at(least).empty()) least++;
    const auto [number, runs] = open_[least].back();
    open_[least].pop_back();
    if (nodes_[number].runs != runs) continue;
    if (nodes_[number].key == forward_.start_) break;
    BoardGraph::Digits digits;
    forward_.graph_.decode(nodes_[number].key, digits);
    for (const BoardGraph::Edge& edge : forward_.graph_.edges()) undo_run(number, digits, edge);
  }
  std::vector<std::uint32_t> moves;
  for (const Node* node = &nodes_[numbers_.find(forward_.start_)]; node->runs != 0; node = &nodes_[node->next])
    moves.insert(moves.end(), node->times, node->move);
  return moves;
}

}  // namespace minflip::detail
