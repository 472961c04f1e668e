#include "engine/pieces/attempts.hpp"

#include "base/sorting.hpp"
#include "engine/pieces/odds.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail::laying {
namespace {

constexpr auto window_sizes =
    std::to_array<std::pair<std::size_t, std::size_t>>({{1, 1}, {1, 2}, {2, 2}, {2, 3}, {3, 3}});

bool can_be_numbered(int states, std::size_t cells) {
  double count = 1;
  for (std::size_t cell = 0; cell < cells; cell++) count *= states;
  return count <= UINT16_MAX;
}

}  // namespace

Attempts::Attempts(const PieceSet& pieces, const Budget& budget, bool one_slip)
    : pieces_(pieces),
      one_slip_(one_slip),
      room_(std::min(tuning::max_beam_bytes, tuning::beam_memory_share * static_cast<double>(budget.memory()))) {
  for (const auto& [rows, columns] : window_sizes) {
    if (!can_be_numbered(pieces.states, rows * columns)) break;
    const BeamCost cost(pieces, Windows(pieces, rows, columns));
    if (2 * std::max(cost.table_bytes, cost.bytes_a_board) <= room_) choices_.push_back({rows, columns, cost});
  }
}

// A piece with a long outline is the easiest to see among the others, and hides them most. Equal pieces stay together.
std::vector<std::size_t> Attempts::order(std::uint64_t seed) const {
  std::vector<std::size_t> order(pieces_.shapes.size());
  for (std::size_t piece = 0; piece < order.size(); piece++) order[piece] = piece;
  sort_by(order, [&](std::size_t piece) {
    const Shape& shape = pieces_.shapes[piece];
    const std::uint64_t size = 16 * (shape.outline + shape.steps.size());
    const std::uint64_t jitter = scrambled(scrambled(seed) + shape.kind) % tuning::order_jitter;
    return std::tuple(shape.usable > 1, -static_cast<std::int64_t>(size + jitter), shape.kind);
  });
  return order;
}

// Once a beam fills the memory, the attempts are the shares of one twice as wide, then of one four times, and so on.
Attempt Attempts::plan(std::uint64_t number) const {
  Attempt attempt;
  Beam& beam = attempt.beam;
  const Choice* choice = &choices_.front();
  double width = tuning::first_width;
  const auto widest = [&] { return (room_ - choice->cost.table_bytes) / choice->cost.bytes_a_board; };
  for (; attempt.seed < number && width < widest(); attempt.seed++) {
    width *= width < tuning::narrow_width ? tuning::narrow_growth : tuning::width_growth;
    for (const Choice* larger = choice; larger <= &choices_.back(); larger++)
      if (larger->cost.table_work <= tuning::table_share * width * larger->cost.work_a_board) choice = larger;
  }
  for (beam.share = number - attempt.seed; beam.share >= beam.shares; attempt.seed++) {
    beam.share -= beam.shares;
    beam.shares *= 2;
  }
  beam.width = static_cast<std::size_t>(std::min(width, widest()));
  beam.window_rows = choice->rows;
  beam.window_columns = choice->columns;
  beam.order = order(attempt.seed);
  beam.one_slip = one_slip_;
  attempt.work = choice->cost.table_work + static_cast<double>(beam.width) * choice->cost.work_a_board;
  attempt.bytes = choice->cost.table_bytes + static_cast<double>(beam.width) * choice->cost.bytes_a_board;

  const OddsCost odds(pieces_);
  attempt.guesses_odds = odds.work <= attempt.work && odds.bytes <= room_ && attempt.seed % tuning::plain_attempts != 0;
  if (attempt.guesses_odds) {
    attempt.work += odds.work;
    attempt.bytes = std::max(attempt.bytes, odds.bytes);
  }
  return attempt;
}

std::vector<Ending> Attempts::run(const Attempt& attempt, const Values& need,
                                  const std::function<bool()>& go_on) const {
  std::vector<float> odds;
  if (attempt.guesses_odds) odds = guess_odds(pieces_, need, attempt.seed, go_on);
  return run_beam(pieces_, need, attempt.beam, odds, go_on);
}

}  // namespace minflip::detail::laying
