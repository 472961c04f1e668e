// A puzzle with a board on it, as an address of the page describes them.
#pragma once

#include "model/rules.hpp"

namespace minflip::web {

// In the page's lists of cells, in place of a state.
inline constexpr int hole = -1, any = -2;

struct Address {
  std::string puzzle, rules, board;
  RuleOptions options;
};

/// Throws InputError if the rules are bad, or too large for a page.
detail::Spec read_rules(const Address& address);

/// The inline form of a board, a mask or a goal.
std::string write_cells(const detail::Spec& spec, std::size_t columns, const std::vector<int>& cells);

struct Position {
  std::vector<int> cells;
  std::vector<std::size_t> wrong, barred;  ///< cells that miss the goal, and moves that may not be pressed
  std::int64_t cost = 0;
};

class Table {
 public:
  explicit Table(const Address& address) : Table(lay(address)) {}

  const detail::Rules& rules() const { return rules_; }
  const Board& board() const { return laid_.board; }
  bool board_given() const { return laid_.given; }
  bool from_game_id() const { return laid_.game_id; }

  /// The rules with this board's size and holes, and with no start.
  detail::Spec fitted() const;
  std::vector<int> goal() const;
  /// The cell that a move is drawn on: its own, or the one that it is named after if every cell has such a move.
  std::optional<std::size_t> home(std::size_t move) const;
  /// Throws InputError if a move does not exist, or is not allowed when its turn comes.
  Position after(const std::vector<std::size_t>& moves) const;

 private:
  struct Laid {
    std::shared_ptr<const detail::Spec> spec;
    Board board;
    bool given = false, game_id = false;
  };
  static Laid lay(const Address& address);
  explicit Table(Laid laid);

  Laid laid_;
  detail::Rules rules_;
  bool moves_are_cells_ = false;
};

}  // namespace minflip::web
