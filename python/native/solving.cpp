// One board, and arrays of boards.
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "io/read/board_reader.hpp"
#include "io/read/rule_options.hpp"
#include "io/write/json_output.hpp"
#include "io/write/svg_output.hpp"
#include "io/write/text_output.hpp"
#include "native.hpp"

namespace minflip::python {
namespace {

using namespace detail;

template <typename Number, std::size_t dimensions>
using Array = nb::ndarray<Number, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;
using Boards = Array<const std::uint8_t, 3>;
using Sequences = std::vector<std::optional<std::vector<std::uint32_t>>>;

constexpr std::size_t most_cells_for_slips = 1024;  // the hint is for people, and is not free

// `search` is a _options.Search.
SolveOptions solve_options(nb::handle search) {
  return {.want = static_cast<Want>(nb::cast<int>(search.attr("want"))),
          .max_solutions = nb::cast<std::size_t>(search.attr("max_solutions")),
          .checkpoint = nb::cast<std::string>(search.attr("checkpoint"))};
}

Rules rules_for(const Puzzle& puzzle, const Boards& boards) {
  return {puzzle.spec(), Board{boards.shape(1), boards.shape(2)}};
}

// `board` has the shape already. What the array holds on a hole is ignored.
void read_cells(const Rules& rules, const std::uint8_t* cells, Board& board) {
  const std::size_t places = rules.places();
  if (rules.states() == 2 && rules.holes().empty()) {
    for (std::size_t first = 0; first < places; first += 64) {
      std::uint64_t word = 0;
      for (std::size_t cell = first; cell < std::min(places, first + 64); cell++)
        word |= std::uint64_t{cells[cell] & 1U} << (cell - first);
      board.cells.words()[first / 64] = word;
    }
  } else {
    for (std::size_t cell = 0; cell < places; cell++) board.cells.set(cell, rules.is_hole(cell) ? 0 : cells[cell]);
  }
}

Answer solve(Prepared& prepared, BoardEntry entry, nb::handle search, nb::handle limits) {
  std::optional<Prepared> game;
  Prepared& used = entry.puzzle ? game.emplace(*entry.puzzle) : prepared;
  SolveOptions options = solve_options(search);
  options.slips = entry.board.cells.size() <= most_cells_for_slips;

  struct Solved {
    Puzzle puzzle;
    Board board;
    Result result;
    Rules rules() const { return {puzzle.spec(), board}; }
  };
  const auto solved = std::make_shared<Solved>(Solved{used.puzzle(), std::move(entry.board), {}});
  std::string json;
  Work work(limits);
  used.with_solver(work, [&](Solver& solver) {
    solved->result = solver.solve(solved->board, options, work.limits());
    json = written([&](Writer& out) { write_json(out, solved->board.name, solved->result); });
  });
  const auto text = [solved] {
    return written([&](Writer& out) { write_text(out, solved->rules(), solved->board, solved->result, {}); });
  };
  const auto svg = [solved] { return svg_document({draw_result(solved->rules(), solved->board, solved->result)}); };
  return {std::move(json), View{text, svg}};
}

Answer solve_text(Prepared& prepared, std::string_view text, nb::handle search, nb::handle limits) {
  return solve(prepared, read_one_board(text, *prepared.puzzle().spec()), search, limits);
}

Answer solve_array(Prepared& prepared, const Boards& boards, nb::handle search, nb::handle limits) {
  const Rules rules = rules_for(prepared.puzzle(), boards);
  BoardEntry entry{rules.blank()};
  read_cells(rules, boards.data(), entry.board);
  return solve(prepared, std::move(entry), search, limits);
}

// Without a state, the puzzle's own start.
Answer solve_filled(Prepared& prepared, std::optional<std::string_view> state, nb::handle search, nb::handle limits) {
  const Puzzle& puzzle = prepared.puzzle();
  if (state) return solve(prepared, {puzzle.filled(parse_state(*state, *puzzle.spec()))}, search, limits);
  if (!puzzle.spec()->start) throw InputError("there is no board, and the puzzle has no start; give a board or fill");
  return solve(prepared, {*puzzle.spec()->start}, search, limits);
}

// Arrays with a row for each board, made by Python and already filled for a board that has no answer.
class BatchArrays {
 public:
  explicit BatchArrays(nb::handle arrays)
      : status_(field<std::uint8_t, 1>(arrays, "status")),
        stopped_(field<std::uint8_t, 1>(arrays, "stopped")),
        cost_(field<std::int64_t, 1>(arrays, "cost")),
        lower_bound_(field<std::int64_t, 1>(arrays, "lower_bound")),
        misses_(field<std::int64_t, 1>(arrays, "misses")),
        presses_(field<std::uint8_t, 2>(arrays, "presses")),
        certificate_(field<std::uint8_t, 2>(arrays, "certificate")) {}

  void store(std::size_t index, const Result& result) {
    status_(index) = static_cast<std::uint8_t>(result.status);
    stopped_(index) = static_cast<std::uint8_t>(result.stopped);
    lower_bound_(index) = result.status == Status::unsolvable ? -1 : result.lower_bound;
    store_row(certificate_, index, result.certificate);
    if (!result.has_answer()) return;
    cost_(index) = result.cost;
    misses_(index) = result.misses.value_or(0);
    store_row(presses_, index, result.presses);
  }

 private:
  template <typename Number, std::size_t dimensions>
  static Array<Number, dimensions> field(nb::handle arrays, const char* name) {
    return nb::cast<Array<Number, dimensions>>(arrays[name], false);
  }

  static void store_row(Array<std::uint8_t, 2>& table, std::size_t index, const Values& values) {
    std::uint8_t* row = table.data() + index * table.shape(1);
    const std::size_t size = std::min(values.size(), table.shape(1));
    for (std::size_t i = 0; i < size; i++) row[i] = static_cast<std::uint8_t>(values[i]);
  }

  Array<std::uint8_t, 1> status_, stopped_;
  Array<std::int64_t, 1> cost_, lower_bound_, misses_;
  Array<std::uint8_t, 2> presses_, certificate_;
};

std::optional<Sequences> solve_batch(Prepared& prepared, const Boards& boards, nb::handle arrays, nb::handle search,
                                     nb::handle limits) {
  const Rules rules = rules_for(prepared.puzzle(), boards);
  const SolveOptions options = solve_options(search);
  const std::size_t count = boards.shape(0);
  BatchArrays batch(arrays);
  std::optional<Sequences> sequences;
  if (rules.order_matters()) sequences.emplace(count);
  Work work(limits);
  prepared.with_solver(work, [&](Solver& solver) {
    Board board = rules.blank();
    for (std::size_t index = 0; index < count && work.next_board(index, count); index++) {
      read_cells(rules, boards.data() + index * rules.places(), board);
      Result result = solver.solve(board, options, work.limits());
      batch.store(index, result);
      if (sequences) (*sequences)[index] = std::move(result.sequence);
    }
  });
  return sequences;
}

}  // namespace

void bind_solving(nb::module_& module) {
  module.def("solve_text", &solve_text);
  module.def("solve_array", &solve_array);
  module.def("solve_filled", &solve_filled);
  module.def("solve_batch", &solve_batch);
  module.def("count_moves", [](const Prepared& prepared, const Boards& boards) {
    return rules_for(prepared.puzzle(), boards).moves();
  });
}

}  // namespace minflip::python
