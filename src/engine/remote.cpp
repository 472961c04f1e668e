#include "engine/remote.hpp"

#include "algebra/lattice.hpp"
#include "engine/coset/planner.hpp"
#include "engine/prepared.hpp"
#include "engine/registry.hpp"

// What stands in braces is read from left to right.
namespace minflip::detail {
namespace {

enum class Brief : std::uint8_t { search, stage, problem_stage };

std::size_t read_size(WireReader& in) { return static_cast<std::size_t>(in.number()); }

void write_costs(WireWriter& out, const Costs& costs) {
  out.number(costs.states()).number(costs.length()).numbers(costs.metrics()).numbers(costs.weights());
  out.numbers(costs.orders());
}

Costs read_costs(WireReader& in) {
  Costs costs{static_cast<int>(in.number()), read_size(in), in.numbers<Metric>(), in.numbers<std::int64_t>()};
  return std::move(costs).with_orders(in.numbers<std::int64_t>());
}

// All ranks have one memory limit, so where the leader can make no graph, none asks for the columns.
void write_wiring(WireWriter& out, const Code& code, Budget& budget) {
  out.number(code.wiring ? 1 : 0);
  if (!code.wiring) return;
  const auto& [unknowns, equations, entries, stencil_width] = code.wiring->size;
  out.number(unknowns).number(equations).number(std::bit_cast<std::uint64_t>(entries)).number(stencil_width);
  const TannerGraph* const graph = code.graph(budget);
  out.number(graph != nullptr ? unknowns : 0);
  for (std::size_t unknown = 0; graph != nullptr && unknown < unknowns; unknown++) out.numbers((*graph)[unknown]);
}

std::shared_ptr<Incidence> read_wiring(WireReader& in) {
  if (in.number() == 0) return nullptr;
  const Incidence::Size size{read_size(in), read_size(in), std::bit_cast<double>(in.number()), read_size(in)};
  SparseMatrix columns;
  for (std::size_t left = in.count(); left > 0; left--) {
    for (const std::uint32_t vertex : in.numbers<std::uint32_t>()) columns.add(vertex - size.unknowns, 1);
    columns.end_line();
  }
  return std::make_shared<Incidence>(size, [columns = std::move(columns)](Budget&) { return columns; });
}

void join_stage(WireReader& in, Budget& budget, Runner& runner) {
  const std::string_view name = in.text(), input = in.text();
  const Values need = in.values();
  Costs costs = read_costs(in);
  SparseMatrix columns{in.numbers<std::size_t>()};
  columns.entries.resize(columns.starts.back());
  for (auto& entry : columns.entries) entry = {static_cast<std::uint32_t>(in.number()), static_cast<int>(in.number())};
  const Equations equations(std::move(costs), std::move(columns), need.size(), in.numbers<int>());
  const auto run = [&](const std::unique_ptr<Method>& method) { runner.run(method->stage(WireReader(input), budget)); };
  for_each_method<FromEquations>(name, [&](const FromEquations& source) { run(source.plan(equations, need)); });
  for_each_method<FromLattice>(name, [&](const FromLattice& source) {
    Lattice lattice(equations, budget);
    run(source.plan(lattice, need, budget));
  });
}

class SentColumns final : public Columns {
 public:
  void list_steps(std::size_t move, std::vector<Change>& steps) const override {
    steps.insert(steps.end(), lists[move].begin(), lists[move].end());
  }
  std::vector<Condition> conditions(std::size_t /*move*/) const override { return {}; }

  std::vector<std::vector<Change>> lists;
};

// Of the goal, only what is not in a need.
void write_problem(WireWriter& out, const Problem& problem) {
  Values open(problem.has_open_cells() ? problem.places() : 0, 2), absent(problem.all_exist() ? 0 : problem.moves(), 2);
  for (std::size_t cell = 0; cell < open.size(); cell++) open.set(cell, problem.counts(cell) ? 0 : 1);
  for (std::size_t move = 0; move < absent.size(); move++) absent.set(move, problem.exists(move) ? 0 : 1);
  out.number(problem.places()).number(problem.states()).values(problem.holes()).values(open);
  out.number(problem.uniform() ? problem.goal_choices() : 0).number(problem.columns()).values(absent);
  out.number(problem.pieces().size());
  for (const Piece& piece : problem.pieces()) {
    out.number(piece.rows).number(piece.columns).number(piece.taps.size());
    for (const Tap& tap : piece.taps) out.number(tap.row).number(tap.column).number(tap.step);
  }
  if (problem.has_pieces()) return;
  out.number(problem.matrix().reach).number(std::bit_cast<std::uint64_t>(problem.matrix().entries));
  out.number(problem.moves());
  for (std::size_t move = 0; move < problem.moves(); move++) {
    const std::vector<Change> steps = problem.steps(move);
    out.number(problem.cost(move)).number(problem.reversible(move) ? 1 : 0).number(steps.size());
    for (const auto& [cell, step] : steps) out.number(cell).number(step);
  }
}

Problem read_problem(WireReader& in) {
  const auto read_int = [&] { return static_cast<int>(in.number()); };
  Problem::Rows rows{
      .count = read_size(in), .modulus = read_int(), .holes = in.values(), .open = in.values(), .shifts = read_int()};
  const std::size_t width = read_size(in);
  Problem::Variables variables{.absent = in.values()};
  std::vector<Piece> pieces(in.count());
  for (Piece& piece : pieces) {
    piece = {read_size(in), read_size(in), std::vector<Tap>(in.count())};
    for (Tap& tap : piece.taps) tap = {read_int(), read_int(), read_int()};
  }
  if (!pieces.empty()) return {std::move(rows), std::move(pieces), width, variables.absent};
  const auto columns = std::make_shared<SentColumns>();
  Problem::Matrix matrix{columns, read_size(in), std::bit_cast<double>(in.number()), width};
  variables.count = in.count();
  while (variables.listed.size() < variables.count) {
    variables.listed.push_back({static_cast<std::int64_t>(in.number()), in.number() != 0});
    for (Change& change : columns->lists.emplace_back(in.count())) change = {read_size(in), read_int()};
  }
  return {std::move(rows), std::move(variables), std::move(matrix), Problem::Order{}};
}

void join_problem_stage(WireReader& in, Budget& budget, Runner& runner) {
  const std::string_view name = in.text(), input = in.text();
  const Values need = in.values();
  Prepared prepared(std::make_shared<const Problem>(read_problem(in)));
  const auto run = [&](const std::unique_ptr<Method>& method) { runner.run(method->stage(WireReader(input), budget)); };
  for_each_method<FromCounters>(
      name, [&](const FromCounters& source) { run(source.plan(prepared.counters(budget), need, budget)); });
  for_each_method<FromPieces>(
      name, [&](const FromPieces& source) { run(source.plan(prepared.pieces(budget), need, budget)); });
}

}  // namespace

void write_search(WireWriter& out, const Search& search) {
  const Code& code = search.code;
  out.number(static_cast<std::uint64_t>(Brief::search));
  out.number(search.request.keep)
      .text(search.request.method)
      .number(std::bit_cast<std::uint64_t>(search.request.max_work))
      .number(std::bit_cast<std::uint64_t>(search.request.scouting_work));
  write_costs(out, code.costs);
  write_wiring(out, code, search.budget);
  out.numbers(code.places).numbers(code.radices);
  for (const Values& generator : code.generators) out.values(generator);
  out.values(search.base);
}

void write_stage(WireWriter& out, std::string_view method, const Equations& equations, const Values& need,
                 std::string_view input) {
  out.number(static_cast<std::uint64_t>(Brief::stage)).text(method).text(input).values(need);
  write_costs(out, equations.costs);
  out.numbers(equations.columns.starts);
  for (const auto& [row, factor] : equations.columns.entries) out.number(row).number(factor);
  out.numbers(equations.moduli);
}

void write_stage(WireWriter& out, std::string_view method, const Problem& problem, const Values& need,
                 std::string_view input) {
  out.number(static_cast<std::uint64_t>(Brief::problem_stage)).text(method).text(input).values(need);
  write_problem(out, problem);
}

void join_search(WireReader& in, Budget& budget, Runner& runner) {
  const auto brief = static_cast<Brief>(in.number());
  if (brief == Brief::stage) return join_stage(in, budget, runner);
  if (brief == Brief::problem_stage) return join_problem_stage(in, budget, runner);
  const Request request{.keep = read_size(in),
                        .method = std::string(in.text()),
                        .max_work = std::bit_cast<double>(in.number()),
                        .scouting_work = std::bit_cast<double>(in.number())};
  Code code(read_costs(in));
  code.wiring = read_wiring(in);
  code.places = in.numbers<std::uint32_t>();
  code.radices = in.numbers<int>();
  while (code.generators.size() < code.radices.size()) code.generators.push_back(in.values());
  Search search(code, in.values(), request, budget, runner);
  Planner(code).run(search);
}

}  // namespace minflip::detail
