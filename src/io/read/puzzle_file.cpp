#include "io/read/puzzle_file.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "io/import/board_reader.hpp"
#include "io/import/move_table.hpp"
#include "io/import/steps.hpp"
#include "io/read/piece_rules.hpp"
#include "io/read/rule_options.hpp"
#include "io/read/toml_library.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

using Keys = std::vector<std::string_view>;

const Keys& keys_of(std::string_view table) {
  static const Keys top = {"format",     "title", "states", "symbols", "goal", "mode",  "ends",        "reversible",
                           "directions", "start", "grid",   "cells",   "move", "moves", "moves-format"};
  static const Keys grid = {"size", "mask", "wrap", "press", "stencil", "locked", "pieces"};
  static const Keys move = {"name", "changes", "cost", "when", "reversible", "directions"};
  return table.empty() ? top : table == "[grid]" ? grid : move;
}

bool is_number(std::string_view name) {
  name = trimmed(name);
  if (name.starts_with('-') || name.starts_with('+')) name.remove_prefix(1);
  return whole_number(name).has_value();
}

// The length of the string or comment that the text starts with; 0 if it starts with neither.
std::size_t literal_length(std::string_view text) {
  const char mark = text.front();
  if (mark == '#') return text.find('\n');
  if (mark != '"' && mark != '\'') return 0;
  const std::string fence(text.starts_with(std::string(3, mark)) ? 3 : 1, mark);
  std::size_t end = fence.size();
  while (end < text.size() && !text.substr(end).starts_with(fence)) end += mark == '"' && text[end] == '\\' ? 2 : 1;
  return std::min(text.size(), fence.size() == 3 ? text.find_first_not_of(mark, end) : end + 1);
}

// Word processors and web pages put no-break spaces where TOML wants plain ones.
// toml++ also recurses once for each part of a dotted key, so a key may not have thousands.
std::string prepared(ByteSource bytes, const std::string& source, Allowance& allowance) {
  constexpr std::size_t max_key_parts = 16;
  constexpr std::uint64_t node_bytes = 170;  // in the parser's tree, and then in the rules
  const std::string text = read_text(allowance.metered(std::move(bytes), 3), source, max_puzzle_file_bytes);
  std::string plain;
  plain.reserve(text.size());
  std::uint64_t nodes = 0;
  std::size_t parts = 1;
  for (std::string_view rest = text; !rest.empty();) {
    if (const std::size_t length = literal_length(rest); length != 0) {
      plain += rest.substr(0, length);
      rest.remove_prefix(length);
      continue;
    }
    char32_t character = static_cast<unsigned char>(rest.front());
    if (character >= ' ' && character < 0x80) {
      plain += rest.front();
      rest.remove_prefix(1);
    } else if (character = take_character(rest); !is_invisible(character)) {
      append_character(plain, character >= 0x80 && is_blank(character) ? U' ' : character);
    }
    if (character == '\n' || character == ',' || character == '=') parts = 1;
    nodes += character == ',' || character == '=' || character == '[' ? 1 : 0;
    if (character == '.' && ++parts > max_key_parts)
      throw InputError("a key has too many dots; a board goes in quotes", source, std::ranges::count(plain, '\n') + 1);
  }
  allowance.take_at_once(nodes * node_bytes);
  return plain;
}

class FileReader {
 public:
  FileReader(const std::string& source, const RuleOptions& options, Allowance& allowance)
      : source_(source), options_(options), allowance_(allowance) {}

  Spec read(const toml::table& file) {
    with(file, "format", [&](const toml::node& node) {
      if (integer(node) != 1) throw InputError(fmt::format("this release reads format 1, not {}", integer(node)));
    });
    check_keys(file, "");
    with(file, "title", [&](const toml::node& node) { spec_.title = string(node); });
    with(file, "states", [&](const toml::node& node) { read_states(node); });
    with(file, "symbols", [&](const toml::node& node) { read_symbols(node); });
    with(file, "mode", [&](const toml::node& node) { spec_.mode = parse_mode(string(node)); });
    with(file, "ends", [&](const toml::node& node) { read_ends(parse_ends(string(node)), file); });
    with(file, "reversible", [&](const toml::node& node) { spec_.reversible = boolean(node); });
    with(file, "directions", [&](const toml::node& node) { spec_.directions = directions(node); });
    const bool is_list = file.contains("cells") || (file.contains("moves") && !file.contains("grid"));
    if (file.contains("grid") == is_list)
      throw InputError(fmt::format("a puzzle needs a [grid] table or a 'cells' key{}",
                                   is_list ? ", but not both" : ", and this file has neither"),
                       source_, is_list ? line_of(*file.get("cells")) : 1);
    with(file, "cells", [&](const toml::node& node) { read_cells(node); });
    with(file, "moves-format", [&](const toml::node& node) {
      if (!file.contains("moves")) throw InputError("it has no meaning without 'moves'");
      moves_format_ = parse_moves_format(string(node));
    });
    with(file, "moves", [&](const toml::node& node) { read_rows(node, file); });
    with(file, "grid", [&](const toml::node& node) { read_grid(table(node)); });
    with(file, "states", [&](const toml::node&) { check_cell_states(); });
    with(file, file.contains("symbols") ? "symbols" : "states", [&](const toml::node&) { settle_states(spec_); });
    with(file, "goal", [&](const toml::node& node) {
      read_goal(node.is_integer() ? std::to_string(integer(node)) : board_text(node));
    });
    with(file, "start", [&](const toml::node& node) { read_start(board_text(node)); });
    with(file, "move", [&](const toml::node& node) {
      if (!node.is_array()) throw InputError("write [[move]], with two brackets, above each move");
      if (node.as_array()->size() > max_listed_moves)
        throw InputError(fmt::format("there are over {} moves", max_listed_moves));
      for (const toml::node& move : *node.as_array()) spec_.moves.push_back(read_move(table(move)));
    });
    return std::move(spec_);
  }

 private:
  /// An error that has its place already.
  struct Placed : InputError {
    using InputError::InputError;
  };

  static std::size_t line_of(const toml::node& node) { return node.source().begin.line; }

  template <typename Read>
  void at(const toml::node& node, std::string_view key, Read read_value) const {
    try {
      read_value(node);
    } catch (const Placed&) {
      throw;
    } catch (const LimitError&) {
      throw;
    } catch (InputError& error) {
      error.set_place(source_, line_of(node));
      throw Placed(fmt::format("{}: {}", key, error.cause()), error.advice(), source_, line_of(node));
    }
  }

  template <typename Read>
  void with(const toml::table& parent, std::string_view key, Read read_value) const {
    if (const toml::node* node = parent.get(key)) at(*node, key, read_value);
  }

  static InputError wrong_type(const toml::node& node, std::string_view wanted) {
    std::string found = node.is_array() ? "a list" : node.is_table() ? "a table" : "a date or time";
    if (const auto* text = node.as_string()) found = "the text " + quote(text->get());
    if (const auto* number = node.as_integer()) found = fmt::format("the number {}", number->get());
    if (const auto* number = node.as_floating_point()) found = fmt::format("the number {:#}", number->get());
    if (const auto* flag = node.as_boolean()) found = flag->get() ? "true" : "false";
    return InputError(fmt::format("{} stands where {} is needed", found, wanted));
  }

  static std::int64_t integer(const toml::node& node) {
    if (!node.is_integer()) throw wrong_type(node, "a whole number");
    return node.as_integer()->get();
  }

  static const std::string& string(const toml::node& node) {
    if (!node.is_string()) throw wrong_type(node, "text in quotes");
    return node.as_string()->get();
  }

  static bool boolean(const toml::node& node) {
    if (!node.is_boolean()) throw wrong_type(node, "true or false");
    return node.as_boolean()->get();
  }

  static std::vector<std::string> directions(const toml::node& node) {
    const toml::array* const words = node.as_array();
    if (words == nullptr || words->size() != 2 || trimmed(string((*words)[0])).empty() ||
        trimmed(string((*words)[1])).empty() || string((*words)[0]) == string((*words)[1]))
      throw InputError(R"(name the forward way and then the backward one, as in ["right", "left"])");
    return {string((*words)[0]), string((*words)[1])};
  }

  static const toml::table& table(const toml::node& node) {
    if (!node.is_table()) throw wrong_type(node, "a table");
    return *node.as_table();
  }

  static std::string board_text(const toml::node& node, bool inside = false) {
    if (inside && node.is_integer()) return std::to_string(integer(node));
    if (!node.is_array()) return inside ? '"' + string(node) + '"' : string(node);
    std::string text = "[";
    for (const toml::node& item : *node.as_array()) text += board_text(item, true) + ',';
    return text + ']';
  }

  void check_keys(const toml::table& parent, std::string_view name) const {
    const Keys& known = keys_of(name);
    for (const auto& [key, value] : parent) {
      if (std::ranges::count(known, key.str()) != 0) continue;
      std::string hint = fmt::format("did you mean {}?", nearest(key.str(), known));
      for (const std::string_view other : {"[[move]]", "[grid]", ""})
        if (std::ranges::count(keys_of(other), key.str()) != 0)
          hint = other.empty() ? "it belongs above the first table" : fmt::format("it belongs under {}", other);
      throw Placed(fmt::format("unknown key {}{}{}; {}", quote(key.str()), name.empty() ? "" : " in ", name, hint),
                   source_, key.source().begin.line);
    }
  }

  void read_states(const toml::node& node) {
    if (!node.is_array()) {
      spec_.states = checked_states(integer(node));
      return;
    }
    std::vector<int> counts;
    for (const toml::node& count : *node.as_array()) counts.push_back(checked_states(integer(count)));
    set_cell_states(spec_, std::move(counts));
  }

  void read_ends(Ends ends, const toml::table& file) {
    spec_.end_stops = ends == Ends::stop;
    if (ends != Ends::none) return;
    if (file.contains("states") || file.contains("symbols"))
      throw InputError("counters are whole numbers with no last one, so leave out 'states' and 'symbols'");
    spec_.states = 0;
  }

  // By the file, or by the option.
  bool has_counters() const { return spec_.counters() || lower_case(trimmed(options_.ends)) == "none"; }

  void check_cell_states() const {
    if (!spec_.cell_states.empty() && spec_.rows != 0 && spec_.cell_states.size() != size_of(spec_).places())
      throw InputError(fmt::format("it has {}, but there are {}", counted(spec_.cell_states.size(), "count"),
                                   counted(size_of(spec_).places(), "cell")));
  }

  // The most that a cell has once the options apply; and those of one cell.
  int given_states() const { return options_.states.counts.empty() ? 0 : std::ranges::max(options_.states.counts); }
  int final_states(std::size_t cell) const {
    const std::vector<int>& counts = given_states() >= 2 ? options_.states.counts : spec_.cell_states;
    return std::max(cell < counts.size() ? counts[cell] : given_states() >= 2 ? given_states() : spec_.states, 2);
  }

  void read_symbols(const toml::node& node) {
    std::vector<std::string_view> words;
    if (const toml::array* const list = node.as_array())
      for (const toml::node& word : *list) words.emplace_back(string(word));
    spec_.symbols = node.is_array() ? checked_symbols(words) : parse_symbols(string(node));
    if (spec_.cell_states.empty() && std::cmp_not_equal(spec_.symbols.size(), spec_.states))
      throw InputError(fmt::format("{} has {}, but there are {} states; give one a state, or set 'states'",
                                   node.is_array() ? "the list" : quote(string(node)),
                                   counted(spec_.symbols.size(), "symbol"), spec_.states));
  }

  void read_rows(const toml::node& node, const toml::table& file) {
    if (node.is_table() || node.is_array_of_tables())
      throw InputError("did you mean move? Write [[move]] above each one");
    if (file.contains("grid") || file.contains("move"))
      throw InputError("its rows are all the moves of a list of cells, so it goes with no [grid] or [[move]]");
    Wiring wiring = read_moves(board_text(node), moves_format_, step_limit(has_counters()), allowance_);
    if (moves_format_ == MovesFormat::lists) wiring.columns = std::max(wiring.columns, spec_.columns);
    if (spec_.rows != 0 && wiring.columns != spec_.columns)
      throw InputError(fmt::format("the moves are for {}, but there are {}", counted(wiring.columns, "cell"),
                                   counted(spec_.columns, "cell")));
    spec_.is_grid = false;
    resize(spec_, {1, wiring.columns});
    spec_.moves = std::move(wiring.moves);
  }

  void read_cells(const toml::node& node) {
    if (!node.is_array() && !node.is_integer()) throw wrong_type(node, "a count or a list of names");
    const std::int64_t count = node.is_array() ? static_cast<std::int64_t>(node.as_array()->size()) : integer(node);
    if (count < 1 || count > static_cast<std::int64_t>(max_listed_cells))
      throw InputError(fmt::format("a puzzle has from 1 to {} cells, not {}", max_listed_cells, count));
    spec_.is_grid = false;
    spec_.rows = 1;
    spec_.columns = static_cast<std::size_t>(count);
    if (!node.is_array()) return;
    for (const toml::node& item : *node.as_array())
      at(item, "cells", [&](const toml::node&) {
        const std::string& name = string(item);
        if (trimmed(name).empty() || is_number(name))
          throw InputError(quote(name) + " cannot name a cell: a name is neither empty nor a number");
        if (!named_.try_emplace(name, spec_.cell_names.size()).second)
          throw InputError(fmt::format("two cells are named {}", quote(name)));
        spec_.cell_names.push_back(name);
      });
  }

  void read_grid(const toml::table& grid) {
    check_keys(grid, "[grid]");
    with(grid, "press", [&](const toml::node& node) {
      if (grid.contains("stencil")) throw InputError("a grid has 'press' or 'stencil', but not both");
      if (!node.is_array()) throw wrong_type(node, "a list such as [\"cross\"]");
      for (const toml::node& name : *node.as_array())
        for (const Shape shape : parse_shapes(string(name))) spec_.shapes.push_back(shape);
      check_shapes(spec_.shapes);
    });
    const Tiling& own = tiling_of(spec_);
    tiling_ = &own;
    for (const Tiling& other : tilings())
      if (other.staggered && other.name == lower_case(trimmed(options_.press))) tiling_ = &other;
    with(grid, "size", [&](const toml::node& node) {
      const std::string size = node.is_integer() ? std::to_string(integer(node)) : string(node);
      resize(spec_, parse_size(size, own.staggered ? *tiling_ : own));  // a square stays a square
    });
    with(grid, "mask",
         [&](const toml::node& node) { spec_.holes = take_size(parse_mask(board_text(node), spec_, *tiling_)).holes; });
    with(grid, "locked",
         [&](const toml::node& node) { spec_.locked = take_size(parse_locked(board_text(node), *tiling_)); });
    with(grid, "wrap", [&](const toml::node& node) {
      spec_.wrap = boolean(node);
      if (spec_.wrap && own.staggered)
        throw InputError(fmt::format("the edges of a {} board cannot be joined", own.name));
    });
    with(grid, "press", [&](const toml::node&) {
      if (options_.size.empty() && options_.mask.empty() && options_.press.empty())
        check_diagonals(spec_, spec_.rows, spec_.columns);
    });
    with(grid, "stencil", [&](const toml::node& node) { read_stencil(board_text(node)); });
    with(grid, "pieces", [&](const toml::node& node) {
      if (grid.contains("press") || grid.contains("stencil"))
        throw InputError("they replace 'press' and 'stencil', so leave those out");
      spec_.pieces = read_pieces(board_text(node), final_states(0));
    });
    if (!grid.contains("press") && !grid.contains("stencil") && !grid.contains("pieces")) spec_.shapes = {Shape::cross};
  }

  void require_size(const Size& size) const {
    if (spec_.rows != 0 && size != size_of(spec_))
      throw InputError(
          fmt::format("this board is {}, but the puzzle is {}", size_text(size), size_text(size_of(spec_))));
  }

  // The first board that needs one gives the puzzle its size.
  Board take_size(Board board) {
    require_size(size_of(board));
    resize(spec_, size_of(board));
    return board;
  }

  // A file's boards are spelt for its own states, but may use those of the option, or those that only a hole counts.
  template <typename Parse>
  auto in_either_alphabet(Parse parse) const {
    try {
      return parse(spec_.states, spec_.symbols);
    } catch (const InputError&) {
      if (spec_.counters()) throw;
      if (has_counters()) return parse(0, std::vector<std::string>());
      const int most = std::max(given_states(), spec_.cell_states.empty() ? 0 : std::ranges::max(spec_.cell_states));
      if (most <= spec_.states || most > max_states) throw;
      return parse(most, std::vector<std::string>());
    }
  }

  void read_stencil(const std::string& text) {
    const Steps steps = in_either_alphabet([&](int states, const auto& /*symbols*/) {
      return states == 0 ? read_steps(text, is_list_of_numbers(text), step_limit(true))
                         : steps_of(read_one_board(text, Alphabet::of_steps(states)));
    });
    const Size& stencil = steps.size;
    if (stencil.rows % 2 == 0 || stencil.columns % 2 == 0 || std::max(stencil.rows, stencil.columns) > max_stencil_side)
      throw InputError(fmt::format("its height and width must be odd and at most {}, not {}x{}", max_stencil_side,
                                   stencil.rows, stencil.columns));
    const auto rows = static_cast<int>(stencil.rows), columns = static_cast<int>(stencil.columns);
    spec_.stencil.emplace();
    for (const auto& [place, step] : steps.changes) {
      const auto cell = static_cast<int>(place);
      spec_.stencil->push_back({cell / columns - rows / 2, cell % columns - columns / 2, step});
    }
  }

  // What the reading of a board depends on. It has no holes, as an option may change the mask.
  Spec rules_for_boards(int states, const std::vector<std::string>& symbols) const {
    Spec rules{.states = states,
               .cell_states = given_states() >= 2 ? options_.states.counts : spec_.cell_states,
               .symbols = symbols,
               .goal = {spec_.goal.kind},
               .end_stops = spec_.end_stops,
               .is_grid = spec_.is_grid,
               .shapes = {tiling_->press.value_or(Shape::cross)}};
    resize(rules, size_of(spec_));
    resize(rules.goal.board, size_of(spec_.goal.board));
    return rules;
  }

  void read_goal(const std::string& text) {
    spec_.goal = in_either_alphabet([&](int states, const auto& symbols) {
      return parse_goal(text, states, symbols, any_size(rules_for_boards(states, symbols)));
    });
    if (spec_.goal.kind == Goal::Kind::board) require_size(size_of(spec_.goal.board));
  }

  void read_start(const std::string& text) {
    spec_.start = in_either_alphabet([&](int states, const auto& symbols) {
      BoardEntry entry = read_one_board(text, rules_for_boards(states, symbols), Reading::literal);
      if (entry.puzzle) throw InputError("a game ID brings its own rules, so it cannot start a puzzle file");
      return std::move(entry.board);
    });
    const Values& cells = spec_.start->cells;
    if (given_states() == 0 && spec_.cell_states.size() == cells.size()) check_states(spec_, cells);
  }

  std::size_t cell_named(std::string_view name) const {
    if (const auto found = named_.find(name); found != named_.end()) return found->second;
    const std::size_t cells = spec_.rows != 0 ? spec_.rows * spec_.columns : max_cells;
    const std::uint64_t number = whole_number(name).value_or(0);
    if (number >= 1 && number <= cells) return static_cast<std::size_t>(number - 1);
    if (is_number(name) || named_.empty())
      throw InputError(fmt::format("there is no cell {}; cells are numbered from 1{}", quote(name),
                                   spec_.rows != 0 ? fmt::format(" to {}", cells) : ""));
    throw InputError(fmt::format("there is no cell {}; did you mean {}?", quote(name),
                                 quote(nearest(name, {spec_.cell_names.begin(), spec_.cell_names.end()}))));
  }

  void refuse_repeats(std::vector<std::pair<std::size_t, int>>& cells, std::string_view fix) const {
    std::ranges::sort(cells);
    const auto same = [](const auto& a, const auto& b) { return a.first == b.first; };
    const auto twice = std::ranges::adjacent_find(cells, same);
    if (twice == cells.end()) return;
    throw InputError(fmt::format("cell {} is given twice{}", quote(spec_.cell_name(twice->first)), fix));
  }

  void read_picture(const std::string& text, Move& move) {
    Steps steps = read_steps(text, size_of(spec_).places() == 1, step_limit(has_counters()), *tiling_);
    if (spec_.goal.kind == Goal::Kind::board) resize(spec_, size_of(spec_.goal.board));
    allowance_.take(sizeof steps.changes[0] * steps.changes.capacity());
    require_size(steps.size);
    resize(spec_, steps.size);
    move.changes = std::move(steps.changes);
  }

  void read_changes(const toml::node& node, Move& move) {
    if (node.is_string()) {
      read_picture(string(node), move);
    } else if (const auto* list = node.as_array()) {
      for (const toml::node& item : *list)
        at(item, "changes", [&](const toml::node&) {
          if (!item.is_integer() && !item.is_string()) throw wrong_type(item, "a cell's name or number");
          move.changes.emplace_back(cell_named(item.is_string() ? string(item) : std::to_string(integer(item))), 1);
        });
    } else if (const auto* steps = node.as_table()) {
      for (const auto& [key, value] : *steps) {
        const std::size_t cell = cell_named(key.str());
        move.changes.emplace_back(cell, narrowed_step(integer(value), has_counters() ? 0 : final_states(cell)));
      }
    } else {
      throw wrong_type(node, "a list of cells, a table of cell = step, or a board of steps in quotes");
    }
    refuse_repeats(move.changes, "; for a larger step, write a table of cell = step");
  }

  Move read_move(const toml::table& entry) {
    check_keys(entry, "[[move]]");
    if (!entry.contains("changes")) throw Placed("this [[move]] has no 'changes'", source_, line_of(entry));
    Move move;
    with(entry, "name", [&](const toml::node& node) { move.name = string(node); });
    with(entry, "changes", [&](const toml::node& node) { read_changes(node, move); });
    with(entry, "reversible", [&](const toml::node& node) { move.reversible = boolean(node); });
    with(entry, "directions", [&](const toml::node& node) { move.directions = directions(node); });
    with(entry, "cost", [&](const toml::node& node) {
      move.cost = integer(node);
      if (move.cost < 0 || move.cost > max_move_cost)
        throw InputError(fmt::format("a cost is from 0 to {}, not {}", max_move_cost, move.cost));
    });
    with(entry, "when", [&](const toml::node& node) {
      if (spec_.counters()) throw InputError("counters are pressed in any order, so a move has no conditions");
      const int states = std::max(spec_.states, given_states());
      for (const auto& [key, value] : table(node)) {
        const int state = checked_state(value.is_string() ? parse_state(string(value), spec_) : integer(value), states);
        if (!value.is_string()) refuse_symbol_as_number(state);
        move.when.emplace_back(cell_named(key.str()), state);
      }
      refuse_repeats(move.when, "");
    });
    return move;
  }

  void refuse_symbol_as_number(std::int64_t state) const {
    const std::string digits = std::to_string(state);
    const auto symbol = std::ranges::find(spec_.symbols, digits);
    if (symbol != spec_.symbols.end() && symbol - spec_.symbols.begin() != state)
      throw InputError(
          fmt::format("{0} could be the symbol {0}, or state {0} counted from 0; put a symbol in quotes", state));
  }

  const std::string& source_;
  const RuleOptions& options_;
  Allowance& allowance_;
  Spec spec_;
  std::optional<MovesFormat> moves_format_;
  const Tiling* tiling_ = &square_tiling();                  // on which the file's boards are read
  std::unordered_map<std::string_view, std::size_t> named_;  // views of the parsed file
};

toml::table parsed(const std::string& text, const std::string& source) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    LineReader lines(memory_source(text), source);
    std::string_view line;
    while (lines.number() < number && lines.next(line)) continue;
    const bool curly = line.find("\xE2\x80\x9C") != std::string_view::npos;
    const bool beyond_ascii = std::ranges::any_of(line, [](char byte) { return (byte & 0x80) != 0; });
    const std::string_view fix = curly          ? "; use straight quotes"
                                 : beyond_ascii ? "; a name with letters beyond A to Z needs quotes"
                                                : "";
    throw InputError(fmt::format("{} is not TOML{} ({})", quote(trimmed(line)), fix, printable(error.description())),
                     source, number);
  }
}

}  // namespace

Spec read_puzzle_file(ByteSource bytes, const std::string& source, const RuleOptions& options, const Limits& limits) {
  Allowance allowance(limits, source);
  return FileReader(source, options, allowance).read(parsed(prepared(std::move(bytes), source, allowance), source));
}

}  // namespace minflip::detail
