// The C API, over the public C++ one.
#include "minflip/front_end.hpp"

// The rest of the library is hidden.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include "minflip/minflip.h"
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

using namespace minflip;

static_assert(MINFLIP_UNKNOWN == MINFLIP_OPTIMAL + static_cast<int>(Status::unknown));
static_assert(MINFLIP_STOP_SIGNAL == static_cast<int>(Stop::signal));
static_assert(MINFLIP_LEVEL_WRONG_PRESSES == static_cast<int>(Verdict::wrong_presses));

namespace minflip::c {

struct ListedLevel {
  Finding finding;
  std::string text;
  Values cells;
};

struct ErrorParts {
  std::string cause, option, source, advice, advised_option;
  std::size_t line = 0;
};

constexpr Spelling spelling = {[](std::string_view name) { return std::string(name); },
                               [](std::string_view name, std::string_view value) {
                                 return '"' + std::string(name) + '"' +
                                        (value.empty() ? "" : " as \"" + std::string(value) + '"');
                               }};

// What an array of cells needs, kept for the next of its shape: a small board is solved sooner than these are looked
// up.
struct Shape {
  Game game;
  Solver* solver;
};

struct Handle {
  Settings settings;
  Limits limits;  // those of the settings, with the flag and the callbacks below
  std::atomic<bool> cancelled = false, stop = false;
  minflip_progress callback = nullptr;
  void* context = nullptr;
  bool is_busy = false;
  const char* error = "";  // static text, or `message`
  std::string message, warnings;
  ErrorParts parts;

  std::optional<Shape> shape;  // until an option changes
  std::optional<Result> answer;
  std::string board_name;
  std::vector<ListedLevel> levels;
  std::optional<std::int64_t> largest_par;
  std::vector<std::int64_t> nearest_pars;
  bool nearest_proved = false;
  Stop stopped = Stop::none;
  std::optional<std::string> json;
  bool owes_json = false;  // for the answer: few callers want it
  bool was_stopped_by_callback = false;

  Handle() { wire_limits(); }

  void wire_limits() {
    limits = settings.options().limits;
    limits.stop = &stop;
    limits.warn = [this](const std::string& warning) { warnings.append(warning) += '\n'; };
    if (callback == nullptr) return;
    limits.progress = [this](const Progress& progress) {
      if (!stop && callback(context, progress.fraction.value_or(-1), progress.seconds_left.value_or(-1),
                            progress.best.value_or(-1), progress.lower_bound) != 0)
        stop = was_stopped_by_callback = true;
    };
  }

  // In this order, a cancelling from another thread is never lost.
  void lower_stop() {
    stop = false;
    if (cancelled) stop = true;
  }

  int fail(int status, const char* cause) noexcept {
    try {
      parts = {.cause = cause};
      error = message.assign(cause).c_str();
    } catch (const std::bad_alloc&) {
      error = "the memory ran out";
    }
    return status;
  }

  int refuse(int status, const InputError& refusal) noexcept {
    try {
      const Advice& advice = refusal.advice();
      parts = {refusal.cause(),         refusal.option(), refusal.source(),
               advice.worded(spelling), advice.option(),  refusal.line()};
      error = message.assign(refusal.message(spelling)).c_str();
    } catch (const std::bad_alloc&) {
      error = "the memory ran out";
    }
    return status;
  }

  Shape& shape_of(std::size_t rows, std::size_t columns) {
    if (!shape || shape->game.board().rows != rows || shape->game.board().columns != columns) {
      settings.options_for("solve");
      shape = {Game::blank(settings.puzzle(), rows, columns), &settings.solver()};
    }
    return *shape;
  }

  int solve(Solver& solver, const Board& board) {
    answer = solver.solve(board, settings.options().solve, limits);
    if (!board.name.empty() || !board_name.empty()) board_name = board.name;
    stopped = answer->stopped;
    owes_json = true;
    return MINFLIP_OPTIMAL + static_cast<int>(answer->status);
  }
};

}  // namespace minflip::c

struct minflip_solver : c::Handle {};

namespace {

void require(const void* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + " is a null pointer");
}

// Runs what can fail, and lets no exception out.
template <typename Work>
int guarded(minflip_solver* solver, const Work& work) noexcept {
  if (solver == nullptr) return MINFLIP_BAD_INPUT;
  if (solver->is_busy) return solver->fail(MINFLIP_BAD_INPUT, "the solver cannot be used from its own callback");
  solver->is_busy = true;
  solver->warnings.clear();
  int status = MINFLIP_OK;
  try {
    status = work();
    solver->error = "";
  } catch (const LimitError& error) {
    status = solver->refuse(MINFLIP_TOO_LARGE, error);
  } catch (const InputError& error) {
    status = solver->refuse(MINFLIP_BAD_INPUT, error);
  } catch (const std::bad_alloc&) {
    status = solver->fail(MINFLIP_TOO_LARGE, "the memory ran out");
  } catch (const std::exception& error) {
    status = solver->fail(MINFLIP_FAULT, error.what());
  } catch (...) {
    status = solver->fail(MINFLIP_FAULT, "the progress callback threw an exception");
  }
  if (std::exchange(solver->was_stopped_by_callback, false)) solver->lower_stop();
  solver->is_busy = false;
  return status;
}

// The work's input may be a string that the solver returned, so the old results stay until it has ended.
template <typename Work>
int replacing_answer(minflip_solver* solver, const Work& work) noexcept {
  const int status = guarded(solver, work);
  if (solver == nullptr || solver->is_busy) return status;
  solver->json.reset();
  if (status >= 0) return status;
  solver->answer.reset();
  solver->owes_json = false;
  solver->stopped = Stop::none;
  return status;
}

struct Listing {
  std::vector<c::ListedLevel> levels;
  std::optional<std::string> json;
  std::optional<std::int64_t> largest_par;
  Stop stopped = Stop::none;
  std::vector<std::int64_t> nearest_pars;
  bool nearest_proved = false;
};

template <typename Work>
int replacing_levels(minflip_solver* solver, const Work& work) noexcept {
  Listing listing;
  const int status = guarded(solver, [&] {
    listing = work();
    return MINFLIP_OK;
  });
  if (solver == nullptr || solver->is_busy) return status;
  solver->levels = std::move(listing.levels);
  solver->json = std::move(listing.json);
  solver->largest_par = listing.largest_par;
  solver->nearest_pars = std::move(listing.nearest_pars);
  solver->nearest_proved = listing.nearest_proved;
  solver->stopped = listing.stopped;
  solver->owes_json = false;
  return status;
}

const c::ErrorParts& error_parts(const minflip_solver* solver) {
  static const c::ErrorParts none;
  return solver != nullptr && *solver->error != '\0' ? solver->parts : none;
}

const Result* answer_of(const minflip_solver* solver) {
  return solver != nullptr && solver->answer && solver->answer->has_answer() ? &*solver->answer : nullptr;
}

const c::ListedLevel* level_of(const minflip_solver* solver, std::size_t level) {
  return level < minflip_level_count(solver) ? &solver->levels[level] : nullptr;
}

int set_option(minflip_solver* solver, const char* name, const char* value, std::size_t size) {
  return guarded(solver, [&] {
    require(name, "the option's name");
    if (size != 0) require(value, "the value");
    solver->settings.set(name, value == nullptr ? Input() : Input(std::string(value, size)));
    solver->wire_limits();
    solver->shape.reset();
    return MINFLIP_OK;
  });
}

}  // namespace

const char* minflip_version() { return MINFLIP_VERSION; }

minflip_solver* minflip_new() {
  try {
    return new minflip_solver();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void minflip_free(minflip_solver* solver) { delete solver; }

const char* minflip_error(const minflip_solver* solver) {
  return solver != nullptr ? solver->error : "the solver is a null pointer";
}

const char* minflip_error_cause(const minflip_solver* solver) { return error_parts(solver).cause.c_str(); }
const char* minflip_error_option(const minflip_solver* solver) { return error_parts(solver).option.c_str(); }
const char* minflip_error_source(const minflip_solver* solver) { return error_parts(solver).source.c_str(); }
size_t minflip_error_line(const minflip_solver* solver) { return error_parts(solver).line; }
const char* minflip_error_advice(const minflip_solver* solver) { return error_parts(solver).advice.c_str(); }
const char* minflip_error_advised_option(const minflip_solver* solver) {
  return error_parts(solver).advised_option.c_str();
}

const char* minflip_warnings(const minflip_solver* solver) { return solver != nullptr ? solver->warnings.c_str() : ""; }

int minflip_set(minflip_solver* solver, const char* name, const char* value) {
  return set_option(solver, name, value, value != nullptr ? std::string_view(value).size() : 0);
}

int minflip_set_bytes(minflip_solver* solver, const char* name, const void* bytes, size_t size) {
  return set_option(solver, name, static_cast<const char*>(bytes), size);
}

int minflip_prepare(minflip_solver* solver) {
  return guarded(solver, [&] {
    solver->settings.puzzle();
    return MINFLIP_OK;
  });
}

int minflip_on_progress(minflip_solver* solver, minflip_progress callback, void* context) {
  return guarded(solver, [&] {
    solver->callback = callback;
    solver->context = context;
    solver->wire_limits();
    return MINFLIP_OK;
  });
}

void minflip_cancel(minflip_solver* solver) {
  if (solver == nullptr) return;
  solver->cancelled = true;
  solver->stop = true;
}

void minflip_resume(minflip_solver* solver) {
  if (solver == nullptr) return;
  solver->cancelled = false;
  solver->lower_stop();
}

int minflip_solve(minflip_solver* solver, const char* board) {
  return replacing_answer(solver, [&] {
    Settings& settings = solver->settings;
    settings.options_for("solve");
    const Position position = settings.position(board != nullptr ? Input(board) : Input(), solver->limits);
    return solver->solve(settings.solver(position.puzzle), position.board);
  });
}

int minflip_solve_cells(minflip_solver* solver, const uint8_t* cells, size_t rows, size_t columns) {
  return replacing_answer(solver, [&] {
    require(cells, "the array of cells");
    c::Shape& shape = solver->shape_of(rows, columns);
    shape.game.set_cells({cells, rows * columns});
    return solver->solve(*shape.solver, shape.game.board());
  });
}

int minflip_solve_numbers(minflip_solver* solver, const int64_t* cells, size_t rows, size_t columns) {
  return replacing_answer(solver, [&] {
    require(cells, "the array of cells");
    c::Shape& shape = solver->shape_of(rows, columns);
    shape.game.set_numbers({cells, rows * columns});
    return solver->solve(*shape.solver, shape.game.board());
  });
}

int64_t minflip_cost(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr ? answer->cost : -1;
}

int64_t minflip_hint(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  const std::optional<std::size_t> move = answer != nullptr ? answer->hint() : std::nullopt;
  return move ? static_cast<std::int64_t>(*move) : -1;
}

int64_t minflip_misses(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr ? answer->misses.value_or(0) : -1;
}

int64_t minflip_runs(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr ? answer->runs.value_or(-1) : -1;
}

int64_t minflip_lower_bound(const minflip_solver* solver) {
  const bool is_known = solver != nullptr && solver->answer && solver->answer->status != Status::unsolvable;
  return is_known ? solver->answer->lower_bound : -1;
}

size_t minflip_move_count(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr ? answer->presses.size() : 0;
}

uint32_t minflip_presses(const minflip_solver* solver, size_t move) {
  return static_cast<uint32_t>(std::min<std::int64_t>(minflip_press_count(solver, move), UINT32_MAX));
}

int64_t minflip_press_count(const minflip_solver* solver, size_t move) {
  const Result* answer = answer_of(solver);
  return answer != nullptr && move < answer->presses.size() ? answer->presses[move] : 0;
}

size_t minflip_piece_count(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr ? answer->places.size() : 0;
}

int64_t minflip_piece_row(const minflip_solver* solver, size_t piece) {
  return piece < minflip_piece_count(solver) ? static_cast<std::int64_t>(solver->answer->places[piece].first) : -1;
}

int64_t minflip_piece_column(const minflip_solver* solver, size_t piece) {
  return piece < minflip_piece_count(solver) ? static_cast<std::int64_t>(solver->answer->places[piece].second) : -1;
}

size_t minflip_sequence_length(const minflip_solver* solver) {
  const Result* answer = answer_of(solver);
  return answer != nullptr && answer->sequence ? answer->sequence->size() : 0;
}

int64_t minflip_sequence(const minflip_solver* solver, size_t step) {
  return step < minflip_sequence_length(solver) ? std::int64_t{(*solver->answer->sequence)[step]} : -1;
}

int minflip_generate(minflip_solver* solver) {
  return replacing_levels(solver, [&] {
    const Puzzle& puzzle = solver->settings.puzzle();
    const Pack pack = solver->settings.generate(solver->limits);
    Listing listing{{}, to_json(puzzle, pack), pack.largest_par, pack.stopped, pack.nearest_pars, pack.nearest_proved};
    for (const Level& level : pack.levels)
      listing.levels.push_back({{Verdict::ok, level.par}, puzzle.format(level.board), level.board.cells});
    return listing;
  });
}

int minflip_check(minflip_solver* solver, const void* pack, size_t size) {
  return replacing_levels(solver, [&] {
    require(pack, "the pack");
    Listing listing;
    const std::string_view contents(static_cast<const char*>(pack), size);
    listing.json = solver->settings.check(contents, solver->limits, [&](const Finding& finding) {
      listing.levels.push_back({finding});
      if (finding.stopped != Stop::none) listing.stopped = finding.stopped;
    });
    if (solver->stop) listing.stopped = Stop::signal;
    return listing;
  });
}

size_t minflip_level_count(const minflip_solver* solver) { return solver != nullptr ? solver->levels.size() : 0; }

int64_t minflip_level_par(const minflip_solver* solver, size_t level) {
  const c::ListedLevel* listed = level_of(solver, level);
  return listed != nullptr ? listed->finding.cost.value_or(-1) : -1;
}

int minflip_level_verdict(const minflip_solver* solver, size_t level) {
  const c::ListedLevel* listed = level_of(solver, level);
  return static_cast<int>(listed != nullptr ? listed->finding.verdict : Verdict::invalid);
}

const char* minflip_level_error(const minflip_solver* solver, size_t level) {
  const c::ListedLevel* listed = level_of(solver, level);
  return listed != nullptr ? listed->finding.error.c_str() : "there is no such level";
}

const char* minflip_level_board(const minflip_solver* solver, size_t level) {
  const c::ListedLevel* listed = level_of(solver, level);
  return listed != nullptr && !listed->text.empty() ? listed->text.c_str() : nullptr;
}

size_t minflip_level_cells(const minflip_solver* solver, size_t level, uint8_t* cells, size_t capacity) {
  const c::ListedLevel* listed = level_of(solver, level);
  if (listed == nullptr) return 0;
  for (std::size_t cell = 0; cells != nullptr && cell < std::min(capacity, listed->cells.size()); cell++)
    cells[cell] = static_cast<std::uint8_t>(listed->cells[cell]);
  return listed->cells.size();
}

int64_t minflip_largest_par(const minflip_solver* solver) {
  return solver != nullptr ? solver->largest_par.value_or(-1) : -1;
}

int64_t minflip_nearest_par(const minflip_solver* solver, size_t index) {
  return solver != nullptr && index < solver->nearest_pars.size() ? solver->nearest_pars[index] : -1;
}

int minflip_nearest_proved(const minflip_solver* solver) { return solver != nullptr && solver->nearest_proved ? 1 : 0; }

int minflip_stopped(const minflip_solver* solver) {
  return static_cast<int>(solver != nullptr ? solver->stopped : Stop::none);
}

const char* minflip_json(minflip_solver* solver) {
  if (solver == nullptr) return nullptr;
  try {
    if (solver->owes_json && !solver->json) solver->json = to_json(*solver->answer, solver->board_name);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  return solver->json ? solver->json->c_str() : nullptr;
}
