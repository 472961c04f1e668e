// Known answers, the referee, limits, threads, ranks and checkpoints.

#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>

#include "engine/remote.hpp"
#include "engine/support.hpp"
#include "platform/machine.hpp"

namespace minflip::testing {
namespace {

using detail::Outcome;
using detail::Referee;

const Puzzle& lights_out() {
  static const Puzzle puzzle = puzzle_of(grid(0, 0));
  return puzzle;
}

TEST(Known, AllOnOptimaAreThoseOfOeisA075464) {
  Solver solver(lights_out());
  for (const auto& [side, presses] :
       {std::pair(1, 1), {4, 4}, {5, 15}, {19, 141}, {30, 376}, {39, 561}, {61, 1629}, {65, 1867}}) {
    const Result result = solver.solve(all_on(side));
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.cost, presses) << side;
  }
}

TEST(Known, QuartersListTheSameTiesAsTheTransformOnASymmetricBoard) {
  for (const int side : {19, 30, 33, 62})
    EXPECT_TRUE(solve_by(lights_out(), all_on(side), "quarters", Want::all)->solutions ==
                solve_by(lights_out(), all_on(side), "transform", Want::all)->solutions)
        << side;
}

TEST(Known, ABoardNearTheGoalIsProvedWhateverTheNullity) {
  Dice dice(1);
  const Puzzle puzzle = puzzle_of(grid(159, 159));  // 2^128 solutions, of which any two differ in hundreds of presses
  const Result result = Solver(puzzle).solve(scrambled(Rules(puzzle.spec()), dice, 25));
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.cost, 25);
}

// The optimum on a tree with all lights on, by its own recursion.
std::int64_t tree_optimum(const std::vector<std::size_t>& parent) {
  constexpr std::int64_t never = 1 << 20;
  using Table = std::array<std::array<std::int64_t, 2>, 2>;  // by a vertex's press, and the parity of its children's
  std::vector<Table> below(parent.size(), Table{{{0, never}, {1, never}}});
  for (std::size_t vertex = parent.size() - 1; vertex > 0; vertex--) {
    Table joined{{{never, never}, {never, never}}};
    for (int bits = 0; bits < 8; bits++) {
      const int above = bits & 1, parity = bits >> 1 & 1, own = bits >> 2;
      joined[above][parity ^ own] = std::min(
          joined[above][parity ^ own], below[parent[vertex]][above][parity] + below[vertex][own][1 ^ own ^ above]);
    }
    below[parent[vertex]] = joined;
  }
  return std::min(below[0][0][1], below[0][1][0]);
}

TEST(Known, TreesOfAnyNullityAreSolved) {
  for (int kind = 0; kind < 8; kind++) {
    Dice dice(kind);
    const std::size_t size = 1500;
    std::vector<std::size_t> parent(size), label(size);
    std::iota(label.begin(), label.end(), 0);
    for (std::size_t v = 1; v < size; v++) {
      std::swap(label[v], label[dice.raw() % (v + 1)]);
      const std::size_t fork =
          (v - 1) / 2;  // from kind 2, each vertex has a leaf, or a leg of two, and nullity is high
      parent[v] = kind == 0    ? dice.raw() % v
                  : kind == 1  ? (v - 1) / 3
                  : v % 2 == 0 ? v - 1
                  : kind == 2  ? 0
                  : kind < 6   ? fork / kind * 2
                               : dice.raw() % (fork + 1) * 2;
    }
    Spec spec = random_wiring(dice, 2, static_cast<int>(size), 0, 1);
    spec.goal.kind = Goal::Kind::on;
    spec.moves.resize(size);
    for (std::size_t v = 0; v < size; v++) {
      spec.moves[label[v]].changes.emplace_back(label[v], 1);
      if (v == 0) continue;
      spec.moves[label[v]].changes.emplace_back(label[parent[v]], 1);
      spec.moves[label[parent[v]]].changes.emplace_back(label[v], 1);
    }
    const Result result = Solver(puzzle_of(spec)).solve({1, size, Values(size, 2)}, {}, {.seconds = 20});
    EXPECT_EQ(result.status, Status::optimal) << kind;
    EXPECT_EQ(result.cost, tree_optimum(parent)) << kind;
  }
}

TEST(Known, RowAndColumnIsSplit) {
  Dice dice(0);
  const Puzzle puzzle = puzzle_of(grid(21, 21, Shape::row_and_column));
  EXPECT_EQ(Solver(puzzle).solve(scrambled(Rules(puzzle.spec()), dice)).method, "split");
}

TEST(Known, LitOnlyNeverReachesAllOn) {
  Spec spec = grid(7, 7);
  spec.mode = detail::Mode::lit_only;
  spec.goal.kind = Goal::Kind::on;
  Board board = all_on(7);
  board.cells.set(3, 0);
  EXPECT_EQ(Solver(puzzle_of(spec)).solve(board).status, Status::unsolvable);
}

TEST(Known, ALargeLitOnlyBoardGetsAnAnswer) {
  Spec spec = grid(100, 100);
  spec.mode = detail::Mode::lit_only;
  EXPECT_TRUE(Solver(puzzle_of(spec)).solve(all_on(100), {.want = Want::any}, {.memory = 16 << 20}).sequence);
}

TEST(Known, AMoveMayBePressedOverAByteOfTimesWhereOrderMatters) {
  Dice dice(0);
  Spec spec =
      random_wiring(dice, 2, 10, 0, 1);  // the Chinese rings: ten take 682 moves, of which 341 are the first ring's
  for (std::size_t ring = 0; ring < 10; ring++) {
    spec.moves.push_back({"", {{ring, 1}}});
    for (std::size_t lower = 0; lower < ring; lower++)
      spec.moves.back().when.emplace_back(lower, lower + 1 == ring ? 1 : 0);
  }
  Board board{1, 10, Values(10, 2)};
  board.cells.words()[0] = 1023;
  const Result result = Solver(puzzle_of(spec)).solve(board);
  EXPECT_EQ(result.cost, 682);
  EXPECT_EQ(result.presses[0], 341U);
}

TEST(Slips, AreExactlyTheSingleChangesThatSolve) {
  for (int round = 0; round < 60; round++) {
    Dice dice(round);
    const Puzzle puzzle = puzzle_of(random_grid(dice, dice.between(2, 4), 4, dice.between(3, 5)));
    const Rules rules(puzzle.spec());
    Solver solver(puzzle);
    Board board = scrambled(rules, dice);
    if (!rules.is_hole(5)) board.cells.set(5, (board.cells[5] + 1) % rules.states());
    Result result = solver.solve(board, {.want = Want::any, .slips = true});
    std::ranges::sort(result.slips);
    std::vector<std::pair<std::size_t, int>> truth;
    for (std::size_t cell = 0; cell < rules.places() && result.status == Status::unsolvable; cell++)
      for (int step = 1; step < rules.states(); step++) {
        Board changed = board;
        changed.cells.set(cell, (board.cells[cell] + step) % rules.states());
        if (solver.solve(changed, {.want = Want::any}).status != Status::unsolvable)
          truth.emplace_back(cell, changed.cells[cell]);
      }
    EXPECT_EQ(result.slips, truth) << round;
  }
}

TEST(Slips, TheLikeliestSlipAndTheClosestBoardLeaveTheFewestPresses) {
  const Board board = lights_out().board("01000/11100/01000/00000/00001");  // one press, and a stray light
  EXPECT_EQ(Solver(lights_out()).solve(board, {.slips = true}).slips.front(), (std::pair<std::size_t, int>(24, 0)));
  EXPECT_EQ(Solver(lights_out()).solve(board, {.want = Want::closest}).cost, 1);
}

TEST(Referee, RejectsWhatIsWrong) {
  for (const std::size_t side : {5, 9}) {  // by words, and by rows
    Board board = all_on(side);
    const Referee referee(lights_out().spec(), board);
    Result result = Solver(lights_out()).solve(board);
    EXPECT_EQ(referee.replay(board.cells, result.presses), (Outcome{result.cost, 0}));
    result.presses.set(0, 1 - result.presses[0]);
    EXPECT_EQ(referee.replay(board.cells, result.presses)->misses, 3);
    EXPECT_FALSE(referee.replay(board.cells, Values(3, 2)));

    board.cells.set(0, 0);
    Values certificate = Solver(lights_out()).solve(board).certificate;
    EXPECT_TRUE(referee.refutes(board.cells, certificate));
    EXPECT_FALSE(referee.refutes(all_on(side).cells, certificate));
    certificate.set(7, 1 - certificate[7]);
    EXPECT_FALSE(referee.refutes(board.cells, certificate));
  }
  Spec spec = grid(1, 2);
  spec.mode = detail::Mode::lit_only;
  const Board dark{1, 2, Values(2, 2)};
  EXPECT_FALSE(Referee(puzzle_of(spec).spec(), dark).replay(dark.cells, std::vector<std::uint32_t>{0, 0}));
}

TEST(Input, AMalformedBoardOrOptionIsRefused) {
  Solver solver(puzzle_of(grid(2, 2, Shape::cross, 3)));
  Board board{2, 2, Values(4, 3)};
  EXPECT_THROW(solver.solve(all_on(3)), InputError);
  EXPECT_THROW(solver.solve({2, 2, Values(3, 3)}), InputError);
  EXPECT_THROW(solver.solve(board, {.method = "guess"}), InputError);
  board.cells.set(1, 3);
  EXPECT_THROW(solver.solve(board), InputError);
  EXPECT_EQ(solver.solve(all_on(2)).status, Status::unsolvable);  // packed for two states, and read all the same
}

TEST(Limits, AStoppedSearchGivesItsBestAnswerAndATrueBound) {
  std::atomic<bool> stop = false;
  Result seen;
  Limits limits{.stop = &stop};
  limits.progress = [&](const Progress& progress) {
    if (!progress.answer) return;
    seen = progress.answer();
    EXPECT_EQ(seen.cost, progress.best);
    stop = true;
  };
  const Result result = Solver(lights_out()).solve(all_on(123), {}, limits);
  EXPECT_EQ(result.status, Status::feasible);
  EXPECT_EQ(result.stopped, Stop::signal);
  EXPECT_LE(result.cost, seen.cost);
  EXPECT_GE(result.cost, 6809);
  EXPECT_LE(result.lower_bound, 6809);
  EXPECT_GT(result.lower_bound, 1000);
  EXPECT_EQ(Solver(lights_out()).solve(all_on(159), {}, {.seconds = 0.05}).stopped, Stop::time);
}

TEST(Limits, LittleMemoryChangesNoOptimum) {
  EXPECT_EQ(Solver(lights_out()).solve(all_on(61), {}, {.memory = 4 << 20}).lower_bound, 1629);
  const Result result = Solver(lights_out()).solve(all_on(999), {}, {.memory = 2 << 20});
  EXPECT_EQ(result.status, Status::feasible);
  EXPECT_EQ(result.stopped, Stop::memory);
}

struct Case {
  Puzzle puzzle;
  Board board;
  std::string method;
  Want want = Want::shortest;
};

// Each has ties, and stages long enough to be shared.
std::vector<Case> shared_cases() {
  Dice dice(3);
  std::vector<Case> cases = {
      {lights_out(), all_on(64), "transform"}, {lights_out(), all_on(119), ""}, {lights_out(), all_on(30), "walk"}};
  for (const Spec& spec :
       {grid(21, 21, Shape::row_and_column), random_wiring(dice, 2, 52, 104, 2), random_wiring(dice, 3, 60, 73, 2)}) {
    const Puzzle puzzle = puzzle_of(spec);
    cases.push_back({puzzle, scrambled(Rules(puzzle.spec()), dice), ""});
  }
  const auto add = [&](const Spec& spec, int presses, const std::string& method) {
    const Puzzle puzzle = puzzle_of(spec);
    const Rules rules(puzzle.spec());
    cases.push_back(presses == 0 ? Case{puzzle, random_board(rules, dice), method, Want::closest}
                                 : Case{puzzle, scrambled(rules, dice, presses), method});
  };
  add(gale_berlekamp(28, 28), 0, "lines");
  add(grid(39, 39), 0, "syndrome");
  add(sparse_wiring(dice, 2, 40, 80, 20, 30), -1, "information-sets");
  add(sparse_wiring(dice, 2, 42, 104, 4), -1, "relaxation");
  add(sparse_wiring(dice, 3, 26, 70, 3), -1, "");
  add(unequal_rings(dice, 11, 17), 9, "");
  add(unequal_rings(dice, 13, 5), 0, "certificates");
  return cases;
}

Result solved(const Case& each, const Limits& limits, const std::string& checkpoint = {}) {
  return Solver(each.puzzle)
      .solve(each.board, {.want = each.want, .method = each.method, .checkpoint = checkpoint}, limits);
}

class LocalCommunicator final : public detail::Communicator {
 public:
  struct Post {
    std::mutex mutex;
    std::array<std::deque<Message>, 3> boxes;
    int reports = 0;
  };
  LocalCommunicator(Post& post, int rank) : post_(post), rank_(rank) {}

  int size() const override { return 3; }
  void send(int rank, std::shared_ptr<const std::string> bytes) override {
    const std::lock_guard lock(post_.mutex);
    post_.boxes[rank].push_back({rank_, *bytes});
    post_.reports += rank == 0 ? 1 : 0;
  }
  std::optional<Message> receive() override {
    const std::lock_guard lock(post_.mutex);
    std::deque<Message>& box = post_.boxes[rank_];
    if (box.empty()) return std::nullopt;
    Message message = std::move(box.front());
    box.pop_front();
    return message;
  }

 private:
  Post& post_;
  int rank_;
};

TEST(Sharing, ThreadsRanksAndInstructionSetsGiveTheSamePresses) {
  LocalCommunicator::Post post;
  LocalCommunicator leader(post, 0), second(post, 1), third(post, 2);
  std::thread one([&] { detail::follow(second, detail::join_search); }),
      two([&] { detail::follow(third, detail::join_search); });
  const auto targets = simd::supported_targets();
  std::size_t turn = 0;
  for (const Case& each : shared_cases()) {
    const Result alone = solved(each, {.threads = 1});
    EXPECT_EQ(alone.status, Status::optimal);
    EXPECT_TRUE(solved(each, {.threads = 2, .ranks = &leader}).presses == alone.presses) << turn;
    simd::force_target(targets[++turn % targets.size()]);
    EXPECT_TRUE(solved(each, {.threads = 5}).presses == alone.presses) << turn;
    simd::force_target(targets.front());
  }
  detail::dismiss(leader);
  one.join();
  two.join();
  EXPECT_GT(post.reports, 0);
}

class Checkpoints : public ::testing::Test {
 protected:
  void TearDown() override { static_cast<void>(std::remove(path.c_str())); }
  std::string contents() const {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  void write(const std::string& bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

  const std::string path = ::testing::TempDir() + "minflip-" + std::to_string(std::random_device()()) + ".checkpoint";
};

TEST_F(Checkpoints, ARunStoppedAgainAndAgainEndsAsIfItNeverWas) {
  int stops = 0;
  for (const Case& each : shared_cases()) {
    Result result;
    for (double seconds = 0.001;
         (result = solved(each, {.seconds = seconds, .threads = 2}, path)).stopped != Stop::none; seconds *= 2)
      stops++;
    // `closest` does not count it as a stop if only the saving of presses is cut short.
    if (each.want == Want::closest) result = solved(each, {}, path);
    EXPECT_TRUE(result.presses == solved(each, {}).presses) << result.method;
    TearDown();
  }
  EXPECT_GT(stops, 0);
}

TEST_F(Checkpoints, ADamagedOrForeignFileIsRefusedAndLeftAlone) {
  const Case each{lights_out(), all_on(19), ""};
  solved(each, {}, path);
  const std::string good = contents();
  EXPECT_THROW(solved({lights_out(), all_on(16), ""}, {}, path), InputError);
  EXPECT_THROW(solved({puzzle_of(grid(0, 0, Shape::x)), all_on(19), ""}, {}, path), InputError);
  EXPECT_EQ(contents(), good);
  for (std::size_t at = 0; at < good.size(); at++) {
    std::string flipped = good;
    flipped[at] ^= 4;
    for (const std::string& bad : {flipped, good.substr(0, at)}) {
      write(bad);
      EXPECT_THROW(solved(each, {}, path), InputError) << at;
      EXPECT_EQ(contents(), bad);
    }
  }
  EXPECT_THROW(solved(each, {}, path + "/nowhere"), InputError);
}

#ifdef __linux__
TEST(Limits, AControlGroupsHighMarkIsOne) {
  const std::string path = ::testing::TempDir() + "minflip-" + std::to_string(std::random_device()()) + ".group";
  std::filesystem::create_directory(path);
  std::ofstream(path + "/memory.max") << "max\n";
  EXPECT_EQ(platform::group_memory(path), UINT64_MAX);
  std::ofstream(path + "/memory.high") << "4096\n";
  EXPECT_EQ(platform::group_memory(path), 4096U);
  std::filesystem::remove_all(path);
}
#endif

// Written by the first release, part of the way through this search. Every later release must open it.
TEST_F(Checkpoints, FormatOneStillOpens) {
  const std::string hex =
      "6d696e666c697020636865636b706f696e740a01ceda8bc4a392c5c675f10b01c0014cc0000199866f3f3eac48cc1091a860bdac"
      "0d0a6500aa5310e95001126141d3943432f4258498805cf53d00132784f2998195e5870c1accb066108e034292e4534ea01990f2"
      "0577c87a1caac66702166b36806220912e2634c2184043442449448405308658c8e812098c02d8acd180ccc7aa70bc26dc419f12"
      "300be4944f928480e310cc1a66b060c24f5303339f42c89101785f75023242485f98585296050d9100152e1194ab004ca1606b7a"
      "0d2a121166246af8f8edc33201010664000084c6d0dba1fffcfbe401de2501d0048002d880034acc5ce5cbb37d0e";
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes.push_back(static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  write(bytes);
  // Even under another plan, the answer in the file is not lost.
  EXPECT_EQ(solved({lights_out(), all_on(39), "walk"}, {.seconds = 1e-9}, path).cost, 593);
  EXPECT_EQ(Solver(lights_out()).solve(all_on(39), {.want = Want::any, .checkpoint = path}).cost, 593);
  EXPECT_EQ(solved({lights_out(), all_on(39), ""}, {}, path).cost, 561);
}

}  // namespace
}  // namespace minflip::testing
