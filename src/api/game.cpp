#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "io/read/rule_options.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/text.hpp"
#include "io/write/wording.hpp"
#include "minflip/front_end.hpp"
#include "problem/placings.hpp"
#include "problem/transitions.hpp"

namespace minflip {

using namespace detail;

namespace {

// False unless each byte is 0 or 1.
bool pack_bits(std::span<const std::uint8_t> bytes, std::uint64_t* words) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t low_bits = 0x0101010101010101, gatherer = 0x0102040810204080;
  std::uint64_t seen = 0;
  for (std::size_t first = 0; first < bytes.size(); first += 64) {
    const std::size_t end = std::min(bytes.size(), first + 64);
    std::uint64_t word = 0;
    std::size_t at = first;
    for (std::uint64_t eight = 0; at + 8 <= end; at += 8) {
      std::memcpy(&eight, &bytes[at], 8);
      seen |= eight;
      word |= (eight & low_bits) * gatherer >> 56 << (at - first);
    }
    for (; at < end; at++) {
      seen |= bytes[at];
      word |= std::uint64_t{bytes[at] & 1U} << (at - first);
    }
    words[first / 64] = word;
  }
  return (seen & ~low_bits) == 0;
}

template <typename Number>
void set_each(const Rules& rules, std::span<const Number> cells, Values& own) {
  if (cells.size() != own.size())
    throw InputError(fmt::format("the board has {}, not {}", counted(own.size(), "place"), cells.size()));
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    const std::int64_t state = rules.is_hole(cell) ? 0 : cells[cell];
    if (!rules.counters() && (state < 0 || state >= rules.states(cell)))
      throw InputError(fmt::format("cell {} is {}, but its states are 0 to {}", cell, state, rules.states(cell) - 1));
    own.set(cell, rules.counters() ? checked_counter(state) : state);
  }
}

}  // namespace

Game::Game(const Puzzle& puzzle, Board board)
    : puzzle_(puzzle),
      rules_(std::make_shared<const Rules>(board.rows == 0 && board.cells.empty() ? Rules(puzzle.spec())
                                                                                  : Rules(puzzle.spec(), board))),
      board_(board.cells.empty() ? rules_->blank() : std::move(board)) {
  if (auto packed = rules_->checked(board_.cells)) board_.cells = std::move(*packed);
  board_.holes = rules_->holes();
}

Game Game::read(const Puzzle& puzzle, const Input& board, bool literal) {
  BoardEntry entry = read_board(board, *puzzle.spec(), literal ? Reading::literal : Reading::wary);
  Game game(entry.puzzle.value_or(puzzle), std::move(entry.board));
  game.brought_rules_ = entry.puzzle.has_value();
  return game;
}

Game Game::blank(const Puzzle& puzzle, std::size_t rows, std::size_t columns) {
  if (rows == 0 || columns == 0) throw InputError("the board has no cells");
  const Spec& spec = *puzzle.spec();
  const bool is_flat = rows == 1 && columns == spec.columns;
  return Game(
      puzzle,
      {.rows = rows, .columns = columns, .row_lengths = is_flat ? spec.row_lengths : std::vector<std::size_t>()});
}

void Game::set_cells(std::span<const std::uint8_t> cells) {
  Values& own = board_.cells;
  laid_.clear();
  const bool is_plain = cells.size() == own.size() && own.bits_per_value() == 1 && board_.holes.empty();
  if (!is_plain || !pack_bits(cells, own.words())) set_each(*rules_, cells, own);
}

void Game::set_numbers(std::span<const std::int64_t> cells) {
  laid_.clear();
  set_each(*rules_, cells, board_.cells);
}

Puzzle Game::saved(bool with_start, std::string_view title) const {
  auto spec = std::make_shared<Spec>(rules_->spec());
  resize(*spec, size_of(board_));
  spec->holes = board_.holes;
  spec->start = with_start ? std::optional(board_) : std::nullopt;
  if (!title.empty()) spec->title = title;
  spec->origin.reset();
  return Puzzle(std::move(spec));
}

std::size_t Game::moves() const { return rules_->directed_moves(); }
bool Game::order_matters() const { return rules_->order_matters(); }
bool Game::unit_costs() const { return rules_->unit_costs(); }

std::vector<Button> Game::buttons() const {
  static constexpr std::array<std::string_view, 5> kinds = {"cell", "row", "column", "diagonal", "listed"};
  const bool only_listed = rules_->families().size() == 1 && board_.holes.empty();
  const std::vector<std::size_t> namesakes = only_listed ? rules_->namesake_cells() : std::vector<std::size_t>();
  std::vector<Button> all(moves());
  for (std::size_t move = 0; move < moves(); move++) {
    if (rules_->has_pieces()) {
      const auto [piece, top, left] = rules_->matrix().placings->locate(move);
      if (rules_->exists(move)) all[move] = {"piece", piece, {}, top * rules_->columns() + left};
      continue;
    }
    const auto [kind, index, family] = rules_->site(move);
    const std::optional<Shape> shape = rules_->families()[family].shape;
    const std::string_view name = kind == MoveSite::Kind::listed ? std::string_view(rules_->spec().moves[index].name)
                                  : shape                        ? shape_name(*shape)
                                                                 : "";
    if (rules_->exists(move))
      all[move] = {kinds[static_cast<std::size_t>(kind)],
                   index,
                   std::string(name),
                   namesakes.empty() ? rules_->home(move) : namesakes[index],
                   rules_->is_backward(move),
                   rules_->reversible(move) ? direction_word(*rules_, move) : ""};
  }
  return all;
}

bool Game::allows(std::size_t move) const {
  if (move >= moves() || !rules_->exists(move)) return false;
  if (rules_->has_pieces()) return std::ranges::count(laid_, rules_->site(move).family) == 0;
  if (!rules_->counters()) return Transitions(*rules_).allows(board_.cells.words(), move);
  return std::ranges::all_of(rules_->steps(move), [&](const Change& change) {
    return std::abs(board_.cells[change.cell] + change.step) <= max_counter;
  });
}

std::int64_t Game::press(std::size_t move) {
  if (!allows(move)) throw InputError(fmt::format("move {} cannot be pressed on this board", move + 1));
  if (rules_->counters()) {
    for (const auto& [cell, step] : rules_->steps(move)) board_.cells.set(cell, board_.cells[cell] + step);
  } else {
    Transitions(*rules_).press(board_.cells.words(), move);
  }
  if (rules_->has_pieces()) laid_.push_back(rules_->site(move).family);
  return rules_->cost(move);
}

std::vector<int> Game::steps(std::size_t move) const {
  if (move >= moves()) throw InputError("there is no such move");
  std::vector<int> by_cell(rules_->places());
  for (const auto [cell, step] : rules_->steps(move)) by_cell[cell] += step;
  return by_cell;
}

std::optional<std::int64_t> Game::target(std::size_t cell) const {
  return cell < rules_->places() && rules_->counts(cell) ? std::optional(rules_->target(cell)) : std::nullopt;
}

std::vector<std::size_t> Game::wrong_cells() const {
  std::vector<std::size_t> wrong;
  const std::int64_t goal = rules_->nearest_goal(board_.cells);
  for (std::size_t cell = 0; cell < rules_->places(); cell++)
    if (rules_->is_wrong(board_.cells, cell, goal)) wrong.push_back(cell);
  return wrong;
}

}  // namespace minflip
