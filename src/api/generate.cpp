// Checks and reads what `generate` is asked for.
#include "api/generate.hpp"

#include <fmt/format.h>

#include "design/generate.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/allowance.hpp"
#include "io/text/text.hpp"

namespace minflip {
namespace detail {
namespace {

void check_levels_asked(const Spec& spec, const GenerateOptions& options) {
  if (options.par < 0) throw InputError(fmt::format("the par {} is below 0", options.par));
  if (options.last_par && *options.last_par < options.par)
    throw InputError(fmt::format("the pars {0}..{1} run backwards; write {1}..{0}", options.par, *options.last_par));
  if (options.count == 0 || options.count > max_levels)
    throw InputError(fmt::format("the count is {}, but must be from 1 to {}", options.count, max_levels));
  if (spec.counters())
    throw InputError("levels cannot be generated for counters, as they have endless boards",
                     Advice{"write the boards yourself, and check tells their pars"});
  if (options.unique && !spec.pieces.empty())
    throw InputError("it cannot be told whether pieces can be laid in just one way, as the search ends at the first",
                     Advice{"leave {unique} out"});
}

Motif::Images images_named(const std::string& symmetry) {
  const Motif::Images images{symmetry == "mirror" || symmetry == "both", symmetry == "turn" || symmetry == "both"};
  if (!symmetry.empty() && !images.mirror && !images.turn)
    throw InputError(quote(symmetry) + " is not mirror, turn or both");
  return images;
}

bool is_sized(const Spec& spec) {
  return spec.rows != 0 || spec.goal.kind == Goal::Kind::board || !spec.locked.cells.empty();
}

bool is_flat(const Board& board) { return board.rows == 1 && board.row_lengths.empty(); }

void check_kept_size(const Rules& rules, const Board& kept) {
  if ((is_flat(kept) && kept.columns == rules.places()) || size_of(kept) == rules.size()) return;
  throw InputError(fmt::format("it is {}, but the levels are {}", size_text(size_of(kept)), size_text(rules.size())),
                   Advice{is_sized(rules.spec()) ? "give a state or ? for each cell" : "give {size} too"});
}

void check_kept_holes(const Rules& rules, const BoardEntry& kept) {
  for (std::size_t cell = 0; cell < rules.places(); cell++) {
    const bool is_hole = !kept.board.holes.empty() && kept.board.holes[cell] != 0;
    const bool is_open = !kept.open.empty() && kept.open[cell] != 0;
    if (is_open || is_hole == rules.is_hole(cell)) continue;
    const auto [row, column] = rules.topology().spot(cell);
    throw InputError(fmt::format("it has a {} at r{}c{}, where the levels have a {}", is_hole ? "hole" : "state",
                                 row + 1, column + 1, is_hole ? "cell" : "hole"),
                     Advice{is_hole ? "write ? for any state, or give the holes as {mask}" : "write _ or ? there"});
  }
}

void keep_cells(Motif& motif, const Rules& rules, const Input& board) {
  const BoardEntry kept = read_open_board(board, rules.spec());
  check_kept_size(rules, kept.board);
  check_kept_holes(rules, kept);
  motif.keep(kept.board.cells, kept.open);
}

}  // namespace

Rules rules_of_levels(const Puzzle& puzzle, const GenerateOptions& options) {
  if (options.keep.empty() || is_sized(*puzzle.spec())) return Rules(puzzle.spec());
  return reading_option("keep", [&] {
    const Board kept = read_open_board(options.keep, *puzzle.spec()).board;
    const std::optional<Board>& start = puzzle.spec()->start;
    if (is_flat(kept) || (start && size_of(*start) == size_of(kept))) return Rules(puzzle.spec());
    Board outline;  // with no hole, as a `_` may have been meant for any state
    resize(outline, size_of(kept));
    return Rules(puzzle.spec(), outline);
  });
}

}  // namespace detail

Pack generate(const Puzzle& puzzle, const GenerateOptions& options, const Limits& limits) {
  using namespace detail;
  check_levels_asked(*puzzle.spec(), options);
  const Rules rules = rules_of_levels(puzzle, options);
  if (options.symmetry.empty() && options.keep.empty()) return make_pack(puzzle, rules, options, nullptr, limits);

  std::optional<Motif> motif;
  reading_option(options.symmetry.empty() ? "keep" : "symmetry", [&] {
    if (rules.places() > Motif::max_places)
      throw InputError(
          fmt::format("it is for boards of up to {} cells, and these have {}", Motif::max_places, rules.places()));
    motif.emplace(rules, images_named(options.symmetry));
  });
  if (!options.keep.empty()) reading_option("keep", [&] { keep_cells(*motif, rules, options.keep); });
  return make_pack(puzzle, rules, options, &*motif, limits);
}

}  // namespace minflip
