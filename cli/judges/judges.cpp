#include "judges/judges.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "io/import/graph.hpp"
#include "io/text/text.hpp"
#include "judges/judge_session.hpp"
#include "judges/machine.hpp"
#include "model/spec.hpp"

namespace minflip::detail {
namespace {

std::size_t case_count(JudgeSession& session) { return session.numbers(1, "the number of cases", 0, SIZE_MAX)[0]; }

Board square_board(JudgeSession& session, std::string_view symbols) {
  const std::size_t side = session.numbers(1, "the board's side", 1, max_cells)[0];
  return session.board(side, side, symbols);
}

Result solve_once(JudgeSession& session, const Puzzle& puzzle, const Board& board, const SolveOptions& options = {}) {
  Solver solver(puzzle);
  return session.solve(solver, board, options);
}

void boj9079(JudgeSession& session) {
  Solver solver(Puzzle::load("coin-game"));
  for (std::size_t left = case_count(session); left != 0; left--)
    session.write_count(session.solve(solver, session.board(3, 3, "HT")));
}

void poj1753(JudgeSession& session) {
  session.write_count(solve_once(session, Puzzle::load("flip-game"), session.board(4, 4, "wb")), "Impossible");
}

void poj2965(JudgeSession& session) {
  const Puzzle handles = Puzzle::load("lights-out", {.press = "row-and-column"});
  const Result result = solve_once(session, handles, session.board(4, 4, "-+"));
  session.write_count(result);
  for (std::size_t cell = 0; cell < result.presses.size(); cell++)
    if (result.presses[cell] != 0) session.out() << fmt::format("{} {}\n", cell / 4 + 1, cell % 4 + 1);
}

void poj3279(JudgeSession& session) {
  const std::vector<std::size_t> size = session.numbers(2, "the numbers of rows and columns", 1, max_cells);
  const Result result = solve_once(session, Puzzle::load(), session.board(size[0], size[1], "01"),
                                   {.want = Want::all, .max_solutions = INT32_MAX});
  if (result.status == Status::unsolvable) return session.write_count(result, "IMPOSSIBLE");
  session.write_grid(result.solutions.front(), size[1]);
}

void poj1222(JudgeSession& session) {
  Solver solver(Puzzle::load());
  const std::size_t cases = case_count(session);
  for (std::size_t done = 0; done < cases; done++) {
    const Result result = session.solve(solver, session.board(5, 6, "01"));
    session.out() << fmt::format("PUZZLE #{}\n", done + 1);
    session.write_grid(result.presses, 6);
  }
}

void poj1681(JudgeSession& session) {
  Solver solver(Puzzle::load());
  for (std::size_t left = case_count(session); left != 0; left--)
    session.write_count(session.solve(solver, square_board(session, "yw")), "inf");
}

void poj1166(JudgeSession& session) {
  std::vector<std::uint8_t> clocks;
  while (clocks.size() < 9) {
    const std::string_view text = session.line("one of the nine clocks");
    session.add_cells(text, "0123", clocks);
    if (clocks.size() > 9) throw session.error(quote(text) + " makes more than nine clocks");
  }
  const Result result = solve_once(session, Puzzle::load("clocks"), board_of(3, clocks, 4));
  std::string moves;
  for (std::size_t move = 0; move < result.presses.size(); move++)
    for (std::uint32_t turn = 0; turn < result.presses[move]; turn++)
      moves += fmt::format("{}{}", moves.empty() ? "" : " ", move + 1);
  session.out() << moves << '\n';
}

void poj3185(JudgeSession& session) {
  session.write_count(solve_once(session, Puzzle::load(), session.board(1, 20, "01")));
}

void uva10309(JudgeSession& session) {
  Solver solver(Puzzle::load());
  while (true) {
    const std::string name = printable(session.line("a board's name, or 'end',"));
    if (name == "end") return;
    const Result result = session.solve(solver, session.board(10, 10, "#O"));
    session.out() << name << ' ';
    session.write_count(result);
  }
}

void boj14939(JudgeSession& session) {
  session.write_count(solve_once(session, Puzzle::load(), session.board(10, 10, "#O")));
}

void boj14927(JudgeSession& session) {
  session.write_count(solve_once(session, Puzzle::load(), square_board(session, "01")));
}

void usaco_lights(JudgeSession& session) {
  const std::vector<std::size_t> size = session.numbers(2, "the numbers of lights and wires", 0, max_edges);
  if (size[0] == 0 || size[0] > max_listed_cells)
    throw session.error(fmt::format("there must be from 1 to {} lights, not {}", max_listed_cells, size[0]));
  Graph graph{size[0]};
  while (graph.edges.size() < size[1]) {
    const std::vector<std::size_t> ends = session.numbers(2, "a wire's two lights", 1, graph.vertices);
    graph.edges.emplace_back(static_cast<std::uint32_t>(ends[0] - 1), static_cast<std::uint32_t>(ends[1] - 1));
  }
  graph.simplify();
  const Puzzle lights = Puzzle::from_moves(graph.vertices, 2, moves_of(graph));
  session.write_count(solve_once(session, lights, lights.filled(1)));  // all on to all off takes the same presses
}

// Putting out the goal's lights takes the same presses as lighting them.
Result solve_lights(JudgeSession& session, Machine machine) {
  return solve_once(session, Puzzle::from_moves(machine.lights.size(), 2, std::move(machine.buttons)),
                    board_of(1, machine.lights, 2));
}

Result solve_counters(JudgeSession& session, Machine machine) {
  const std::size_t counters = machine.lights.size();
  Spec spec{.states = 0,
            .goal = {Goal::Kind::board, {1, counters, counters_of(session, machine)}},
            .is_grid = false,
            .rows = 1,
            .columns = counters,
            .moves = std::move(machine.buttons)};
  return solve_once(session, Puzzle(std::make_shared<const Spec>(std::move(spec))),
                    {1, counters, Values(counters, Values::unlimited)});
}

template <Result (*solve_machine)(JudgeSession&, Machine)>
void aoc2025_10(JudgeSession& session) {
  Result sum{Status::optimal};
  for (std::string_view text = session.line("a machine"); !text.empty(); text = session.next_line()) {
    const Result result = solve_machine(session, read_machine(session, text));
    if (result.status == Status::unsolvable) sum.status = result.status;
    sum.cost += result.cost;
    if (sum.cost > max_exact) throw session.error("the presses so far add up to over the limit of 2^53");
  }
  session.write_count(sum);
}

constexpr Judge all_judges[] = {
    {"aoc2025-10", "Advent of Code 2025, day 10, part 1: lights and buttons", aoc2025_10<solve_lights>},
    {"aoc2025-10b", "Advent of Code 2025, day 10, part 2: counters and buttons", aoc2025_10<solve_counters>},
    {"boj14927", "Baekjoon 14927: NxN lights", boj14927},
    {"boj14939", "Baekjoon 14939: 10x10 lights", boj14939},
    {"boj9079", "Baekjoon 9079: 3x3 coins, turned by rows, columns and diagonals", boj9079},
    {"poj1166", "POJ 1166: nine clocks", poj1166},
    {"poj1222", "POJ 1222: 5x6 lights, with the presses", poj1222},
    {"poj1681", "POJ 1681: an NxN wall to paint yellow", poj1681},
    {"poj1753", "POJ 1753: Flip Game, 4x4", poj1753},
    {"poj2965", "POJ 2965: 4x4 handles that turn their row and column", poj2965},
    {"poj3185", "POJ 3185: a row of 20 bowls", poj3185},
    {"poj3279", "POJ 3279: RxC tiles, with the presses", poj3279},
    {"usaco-lights", "USACO Lights: lights joined by wires", usaco_lights},
    {"uva10309", "UVa 10309: named boards of 10x10 lights", uva10309},
};

}  // namespace

std::span<const Judge> judges() { return all_judges; }

const Judge& find_judge(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Judge& judge : all_judges) {
    if (judge.name == lower_case(name)) return judge;
    names.push_back(judge.name);
  }
  throw InputError(fmt::format("there is no judge {}; did you mean {}? 'minflip judge' lists them all", quote(name),
                               nearest(name, names)));
}

Stop run_judge(const Judge& judge, LineReader& lines, Writer& out, const Limits& limits,
               const std::function<void(const Result&)>& on_result) {
  JudgeSession session(lines, out, limits, on_result);
  const Stop stopped = until_stopped([&] { judge.answer(session); });
  if (stopped == Stop::none && judge.answer != uva10309) session.expect_end();  // that format says where it ends
  return stopped;
}

}  // namespace minflip::detail
