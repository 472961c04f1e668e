// A pass visits, depth first, every node whose bound is within its limit. It is a proof because the children of a node
// give one unknown each of its counts, so every word lies below a node that was left, and costs at least that bound.
// The limit rises so that each pass takes a few times as long as the last (Korf's iterative deepening).
//
// The size of a subtree cannot be foreseen. So a unit works on one for a set amount of work, and then reports the path
// at which it stands. Between stages, paths are split at their first open choice. No unit sees another's finds, and
// work is counted, not timed, so the result is the same with any number of threads.
#include "engine/tree_search.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_paths = 64;
// A unit must make up for returning to its place in the tree, which takes longer the larger a node is.
constexpr double least_path_work = 2e6, path_work_per_byte = 50;
constexpr double stage_share = 0.25;  // of the work so far: what a stop can lose, and what keeps the stages few
constexpr double max_path_work = 2e9;
constexpr double max_tie_bytes = 1 << 14;  // a unit that has so many stops, and goes on in the next stage
constexpr double report_copies = 8;        // in memory at once, as bytes and as finds
constexpr double least_estimated_work = 2e7;
constexpr double hopeless_odds = 1e4;  // of its estimate to its turn, where a trailing tree gets less still
constexpr std::size_t ray_split_depth =
    2;  // the next count of a long ray has as much below it as a node so much deeper

using Choice = TreePass::Choice;
using Path = TreePass::Path;

void write_path(WireWriter& out, const Path& path) {
  out.number(path.size());
  for (const Choice& choice : path) out.number(choice.unknown).number(choice.count).number(choice.left);
}

Path read_path(WireReader& in) {
  Path path(in.count());
  for (Choice& choice : path)
    choice = {static_cast<std::uint32_t>(in.number()), static_cast<int>(in.number()), static_cast<int>(in.number())};
  return path;
}

void take_next_count(Choice& choice, int counts) {
  if (++choice.count == counts) choice.count = 0;
  choice.left--;
}

// What the units of one stage are given.
struct Round {
  explicit Round(WireReader in)
      : keep(in.number()),
        floor(static_cast<std::int64_t>(in.number())),
        limit(static_cast<std::int64_t>(in.number())),
        ceiling(static_cast<std::int64_t>(in.number())),
        path_work(static_cast<double>(in.number())) {
    while (!in.rest().empty()) paths.push_back(read_path(in));
  }

  std::size_t keep;
  std::int64_t floor, limit, ceiling;
  double path_work;
  std::vector<Path> paths;
};

// Reports the work, the least bound of the nodes that were left, the words, and the path if it is not at its end.
std::string follow_path(Node& node, Path path, const Round& round, int counts, const Sink& sink) {
  Descent descent({round.keep, round.ceiling}, round.limit, [&] { sink.poll(); });
  for (const Choice& choice : path) node.decide(choice.unknown, choice.count);
  std::int64_t least = no_word;
  const auto has_room = [&] {
    const std::vector<Values>& words = descent.found.words();
    return round.keep == 1 || words.empty() ||
           8.0 * static_cast<double>(words.size() * words[0].word_count()) < max_tie_bytes;
  };
  bool open = true;
  while (open && descent.spent() < round.path_work && descent.limit() >= round.floor && has_room()) {
    const Node::Outlook outlook = node.examine(descent);
    if (outlook.unknown) {
      path.push_back({*outlook.unknown, outlook.count, outlook.others});
      least = std::min(least, outlook.beyond);
    } else {
      assert(outlook.bound > descent.limit() || outlook.bound == gave_up);
      least = std::min(least, outlook.bound);
      if (outlook.bound == gave_up) path.clear();
      if (outlook.rising) path.back().left = 0;
      for (; !path.empty() && path.back().left == 0; path.pop_back()) node.release(path.back().unknown);
      open = !path.empty();
      if (!open) break;
      node.release(path.back().unknown);
      take_next_count(path.back(), counts);
    }
    node.decide(path.back().unknown, path.back().count);
  }
  WireWriter out;
  out.number(static_cast<std::uint64_t>(descent.spent())).number(least).number(descent.found.words().size());
  for (const Values& word : descent.found.words()) out.values(word);
  if (open) write_path(out, path);
  return std::move(out.bytes);
}

class TreeSearch final : public Method {
 public:
  TreeSearch(std::string_view method_name, Tree tree) : Method(method_name), tree_(std::move(tree)) {
    lists_ties = true;
  }

  void advance(Search& search, double work) override {
    search.require_share(tree_.node_bytes);
    while (spent_ < work && !prepared_ && !search.finished()) {
      Descent descent({search.request.keep, search.ceiling()}, no_word, search.poll);
      const std::int64_t bound = prepare_root(descent);
      for (const Values& word : descent.found.words()) search.offer(word);
      cover(bound, search);
      spent_ += descent.spent();
    }
    work *= share_of_turn(search, work);
    while (spent_ < work && !search.finished()) run_round(search, work - spent_);
  }

  std::optional<double> estimate(const Search& search) const override {
    if (!tree_.work) return std::nullopt;
    if (std::exchange(estimated_for_, search.best()) != search.best()) estimate_ = tree_.work(search.best());
    return std::max(estimate_ - spent_, spent_ * stage_share);
  }

  Stage stage(WireReader input, Budget& budget) override {
    for (Descent descent({1, -1}, no_word, [&] { budget.check(); }); !prepared_;) prepare_root(descent);
    return tree_stage(name, tree_, root_, input);
  }

 private:
  // An estimate takes work too, so it is asked for only in long turns.
  double share_of_turn(const Search& search, double work) const {
    if (search.leader.empty() || search.leader == name) return 1;
    const std::optional<double> left = work > least_estimated_work ? estimate(search) : std::nullopt;
    if (left && *left < tuning::doubtful_odds * work) return 1;
    return tuning::trailing_share * (left > hopeless_odds * work ? tuning::trailing_share : 1);
  }

  void cover(std::int64_t bound, Search& search) const {
    if (bound != no_word) bound = (bound + tree_.grain - 1) / tree_.grain * tree_.grain;
    if (bound > search.covered()) search.leader = name;
    search.cover(bound);
  }

  std::int64_t prepare_root(Descent& descent) {
    if (!root_) root_ = tree_.root();
    const std::optional<std::int64_t> bound = root_->prepare(descent);
    prepared_ = !bound;
    return bound.value_or(0);
  }

  void begin_pass(const Search& search) {
    const double pass_work = pass_ ? pass_->work() : 0;
    if (pass_work > 16 * last_pass_work_)
      step_ /= 2;
    else if (pass_work < 2 * last_pass_work_)
      step_ = std::min(2 * step_ + 1, search.ceiling());
    last_pass_work_ = pass_work;
    const std::int64_t rise = std::min(step_, (search.ceiling() - search.covered()) / tree_.grain) * tree_.grain;
    pass_.emplace(tree_.one_pass ? search.ceiling() : search.covered() + rise);
  }

  void run_round(Search& search, double room) {
    cover(search.covered(), search);
    if (search.finished()) return;
    if (!pass_ || pass_->ended() || pass_->limit() < search.covered()) begin_pass(search);
    const double before = pass_->work();
    const auto run = [&](const std::string& input) { return search.run_stage(*this, input); };
    const TreePass::Wanted wanted{search.request.keep, search.covered(), search.ceiling()};
    for (Values& word : pass_->advance(tree_, wanted, spent_, room, search.budget, run)) search.offer(std::move(word));
    spent_ += pass_->work() - before;
    if (pass_->ended()) cover(pass_->least_bound(), search);
  }

  Tree tree_;
  std::shared_ptr<Node> root_;
  bool prepared_ = false;
  double spent_ = 0;
  mutable double estimate_ = 0;
  mutable std::int64_t estimated_for_ = -1;

  std::optional<TreePass> pass_;
  std::int64_t step_ = 0;
  double last_pass_work_ = 0;
};

}  // namespace

std::unique_ptr<Method> plan_tree_search(std::string_view name, Tree tree) {
  return std::make_unique<TreeSearch>(name, std::move(tree));
}

// Each split gives the untried counts of the highest open choice to a path of their own.
void TreePass::split_paths(const Tree& tree, std::size_t wanted) {
  const auto depth_of = [](const Path& path) {
    return static_cast<std::size_t>(std::ranges::find_if(path, &Choice::left) - path.begin());
  };
  std::vector<std::size_t> handicaps(paths_.size());
  while (paths_.size() < wanted) {
    std::size_t widest = 0, least_depth = SIZE_MAX;
    for (std::size_t i = 0; i < paths_.size(); i++)
      if (const std::size_t depth = depth_of(paths_[i]);
          depth < paths_[i].size() && depth + handicaps[i] < least_depth) {
        least_depth = depth + handicaps[i];
        widest = i;
      }
    if (least_depth == SIZE_MAX) return;
    const std::size_t depth = depth_of(paths_[widest]);
    Path rest(paths_[widest].begin(), paths_[widest].begin() + depth + 1);
    take_next_count(rest.back(), tree.counts);
    paths_[widest][depth].left = 0;
    paths_.insert(paths_.begin() + widest + 1, std::move(rest));
    handicaps.insert(handicaps.begin() + widest + 1, handicaps[widest] + (tree.long_rays ? ray_split_depth : 0));
  }
}

std::vector<Values> TreePass::advance(const Tree& tree, const Wanted& wanted, double spent, double room, Budget& budget,
                                      const Run& run) {
  const double least_work = std::min(least_path_work + path_work_per_byte * tree.node_bytes, max_path_work);
  const double work = std::min(room, std::max(least_work, spent * stage_share));
  const auto units = static_cast<std::size_t>(std::min<double>(max_paths, work / least_work));
  split_paths(tree, units);
  const double each = std::clamp(work / static_cast<double>(std::max(units, paths_.size())),
                                 paths_.size() > 1 ? least_work : tuning::trivial_work, max_path_work);
  const double report_bytes = (wanted.keep > 1 ? max_tie_bytes : 0) + sizeof(Values) + tree.word_bytes;
  budget.require(report_copies * static_cast<double>(paths_.size()) * report_bytes);
  WireWriter input;
  input.number(wanted.keep).number(wanted.floor).number(limit_).number(wanted.ceiling);
  input.number(static_cast<std::uint64_t>(each));
  for (const Path& path : std::exchange(paths_, {})) write_path(input, path);

  std::vector<Values> words;
  for (const std::string& report : reports_of(run(input.bytes))) {
    WireReader in(report);
    work_ += static_cast<double>(in.number()) + tree.node_bytes / 64;
    least_ = std::min(least_, static_cast<std::int64_t>(in.number()));
    for (std::size_t left = in.count(); left > 0; left--) words.push_back(in.values());
    if (!in.rest().empty()) paths_.push_back(read_path(in));
  }
  if (least_ == gave_up) paths_.clear();
  return words;
}

Stage tree_stage(std::string_view name, const Tree& tree, std::shared_ptr<const Node> root, WireReader input) {
  const auto round = std::make_shared<const Round>(input);
  Stage stage{name, round->paths.size(), round->path_work, tree.node_bytes};
  take_reports(stage);
  stage.worker = [root = std::move(root), round, counts = tree.counts]() -> Worker {
    return [root, round, counts](Sink& sink) {
      sink.report(follow_path(*root->copy(), round->paths[sink.unit()], *round, counts, sink));
    };
  };
  return stage;
}

}  // namespace minflip::detail
