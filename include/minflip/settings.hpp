// What the command, C, Python and JavaScript all stand on: options by name, and the work that they describe.
#pragma once

#include <map>

#include "minflip/options.hpp"

namespace minflip {

/// A board, and the rules that it is played by. A game ID brings its own.
struct Position {
  Puzzle puzzle;
  Board board;
};

/// Use it from one thread. Whatever is not const may throw InputError.
class Settings {
 public:
  using Given = std::map<std::string, Input, std::less<>>;

  /// The front end decides which options there are. Python and JavaScript write _ for -, and JavaScript has no files.
  explicit Settings(FrontEnd front_end = FrontEnd::library) : front_end_(front_end) {}
  /// With the same options and puzzle, and solvers of its own.
  Settings clone() const;

  /// Replaces all the options. With a call, such as "solve", each must be one that it takes. If it throws, nothing has
  /// changed.
  void assign(const Given& given, std::string_view call = {});
  /// The same for one option, which `std::nullopt` takes away. `puzzle` and `rules` replace each other.
  void set(std::string_view name, const Input& value);
  /// Cells and moves in place of the puzzle's own, from now on.
  void set_wiring(Wiring wiring);
  /// As `RuleOptions::literal`, for the rules and the boards from now on.
  void set_literal(bool literal);

  /// By their names in the table.
  const Given& given() const { return given_; }
  /// Whether it is given, and not as false.
  bool has(std::string_view name) const;
  /// Of an option whose value is text: what is given, or else its default.
  std::string text(std::string_view name) const;

  const Options& options() const { return options_; }
  /// The same, once it is sure that each option of this call has the others that it needs.
  const Options& options_for(std::string_view call);
  /// With the rules that override a level's own.
  CheckOptions check_options() const;

  /// It is made when first asked for, and kept until a rule changes.
  const Puzzle& puzzle();
  /// For that puzzle; or for a `Position`'s, which may be another.
  Solver& solver() { return solver(puzzle()); }
  Solver& solver(const Puzzle& puzzle);

  /// A board as text or as lists. With none, that of `fill`, or else the puzzle's own start.
  Position position(const Input& board, const Limits& limits);
  /// The board that `fill` asks for. Throws InputError.
  Board filled(const Puzzle& puzzle, const Limits& limits) const;

  Pack generate(const Limits& limits);
  /// What `check --json` prints for the contents of a pack, for a list of levels, or for the file at a path. A level in
  /// a list is a board, or a record with the keys of a pack.
  std::string check(const Input& pack, const Limits& limits, std::function<void(const Finding&)> on_finding = {});
  std::string check_file(const std::string& path, const Limits& limits);

 private:
  struct Solving {
    Puzzle puzzle;
    Solver solver;
  };

  const OptionInfo& option_named(std::string_view name, std::string_view call = {}) const;
  void forget_puzzle();
  void warn_of_options_for_solve(const Limits& limits) const;

  FrontEnd front_end_;
  Given given_;
  Options options_;
  std::string checked_call_;  // whose needs are known to be met
  std::optional<Puzzle> puzzle_;
  std::optional<Solving> own_, other_;
};

}  // namespace minflip
