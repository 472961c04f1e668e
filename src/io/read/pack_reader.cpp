#include "io/read/pack_reader.hpp"

#include <fmt/format.h>

#include "io/import/level_values.hpp"
#include "io/import/outline.hpp"
#include "io/import/pack_layout.hpp"
#include "io/read/listed_levels.hpp"
#include "io/read/lit_cells.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

PackReader::PackReader(const Puzzle& puzzle, const CheckOptions& options, const Limits& limits)
    : rules_(puzzle, options, limits),
      keys_(options.keys),
      missing_keys_(keys_.named()),
      wants_par_(!keys_.is_waived("par")),
      wants_moves_(!options.rules.moves_format.empty() && options.rules.moves.empty()),
      renames_board_(keys_.is_named("board")),
      spec_(puzzle.spec()),
      builder_(Alphabet(*spec_), shape_rule(*spec_)) {}

PackReader::PackReader(const Input& levels, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits)
    : PackReader(puzzle, options, limits) {
  levels_ = listed_levels(levels, keys_);
}

PackReader::PackReader(ByteSource source, const std::string& name, const Puzzle& puzzle, const CheckOptions& options,
                       const Limits& limits)
    : PackReader(puzzle, options, limits) {
  name_ = name;
  std::string start;
  bool ended = false;
  LineReader preview(
      [&](char* buffer, std::size_t capacity) {
        const std::size_t count = source(buffer, capacity);
        start.append(buffer, count);
        ended = count == 0;
        return count;
      },
      name);
  const PackLayout layout = find_pack_layout(preview, *spec_, builder_.alphabet(), keys_);
  is_csv_ = layout.kind == PackLayout::Kind::csv;

  lines_.emplace(
      [source = std::move(source), start = std::move(start), ended, at = std::size_t{0}](
          char* buffer, std::size_t capacity) mutable -> std::size_t {
        if (at == start.size()) return ended ? 0 : source(buffer, capacity);
        const std::size_t count = start.copy(buffer, capacity, at);
        at += count;
        return count;
      },
      name);
  if (layout.kind == PackLayout::Kind::boards) {
    boards_.emplace(*lines_, *spec_);
  } else if (layout.kind == PackLayout::Kind::json) {
    levels_ = json_levels(*lines_, keys_);
  } else {
    for (std::string_view line; lines_->number() + 1 < layout.heading_line;) lines_->next(line);
    levels_ = csv_levels(*lines_, keys_, layout.separator);
  }
}

bool PackReader::next(PackEntry& entry) {
  entry.par.reset();
  if (boards_ ? !next_board(entry) : !next_level(entry)) return false;
  has_level_ = true;
  if (boards_) require_named_keys();  // plain boards have none
  return true;
}

bool PackReader::next_board(PackEntry& entry) {
  if (!boards_->next(entry)) return false;
  std::string& title = entry.board.name;
  if (!entry.error.empty() && title.find_first_of(",;\t") != std::string::npos && title.find(", ") == std::string::npos)
    entry.error += fmt::format("; if line {} holds headings, name the boards' as --key board=NAME", entry.line);
  if (!title.empty()) entry.par = take_par_from_title(title);
  return true;
}

bool PackReader::next_level(PackEntry& entry) {
  if (!levels_->next(fields_)) return false;
  entry.line = fields_.line;
  entry.error.clear();
  entry.is_too_large = false;
  try {
    read_level(entry);
  } catch (InputError& error) {
    entry.is_too_large = dynamic_cast<const LimitError*>(&error) != nullptr;
    error.set_place(name_, entry.line);
    if (const Advice& more = rules_.advice();
        has_rules_ && !more.text.empty() && error.advice().option() != "moves-format")
      error.set_advice({error.advice().text + (error.advice().text.empty() ? "" : "; ") + more.text});
    entry.error = error.what();
  }
  entry.board.name.swap(fields_.name);
  std::erase_if(missing_keys_, [&](const auto& key) { return fields_.has(key.second); });
  wants_moves_ = wants_moves_ && !fields_.has({LevelKey::rule, "moves"});
  if (wants_par_) look_for_par();
  return true;
}

void PackReader::look_for_par() {
  constexpr std::size_t most_named = 12;
  wants_par_ = trimmed(fields_.par).empty();
  if (!wants_par_) return possible_pars_.clear();
  for (const std::string& key : fields_.unread_numbers)
    if (!key.empty() && possible_pars_.size() < most_named && std::ranges::count(possible_pars_, key) == 0 &&
        !keys_.is_waived(lower_case(key)))
      possible_pars_.push_back(key);
}

void PackReader::require_named_keys() const {
  if (has_level_ && wants_moves_ && missing_keys_.empty())
    throw InputError("a format of moves is given, but no level has 'moves'",
                     Advice{"give {key=moves=NAME} if they have another name, or leave out {moves-format}"}, name_);
  if (!has_level_ || missing_keys_.empty()) return;
  std::vector<std::string> names;
  for (const auto& [name, role] : missing_keys_) names.push_back(quote(name));
  throw InputError(fmt::format("no level has {}", listed(names, " or ")),
                   Advice{boards_ ? "the pack is read as plain boards, so check the names in {key} against its headings"
                                  : "check the names in {key}"},
                   name_);
}

void PackReader::require_par() const {
  if (possible_pars_.empty()) return;
  std::vector<std::string> names(possible_pars_.size());
  std::ranges::transform(possible_pars_, names.begin(), quote);
  throw InputError(fmt::format("no level has a par, but {} holds a number that could be it", listed(names, " or ")),
                   Advice{"give {key=par=NAME} to check it, or {key=par=} if there is none"}, name_);
}

std::vector<std::string> PackReader::notes() const {
  std::vector<std::string> notes = keys_.notes();
  if (has_default_size_) notes.emplace_back("as no size is given, lit cells are on a board of 5x5");
  return notes;
}

void PackReader::read_level(PackEntry& entry) {
  entry.puzzle.reset();
  has_rules_ = false;
  if (!fields_.fault.empty()) throw InputError(fields_.fault);
  if (const std::string_view par = trimmed(fields_.par); !par.empty()) entry.par = parse_par(par);
  if (!fields_.has_board())
    throw InputError("the level has no board", Advice{"if it has another name, give {key=board=NAME}"});
  has_rules_ = !fields_.rules.empty() || fields_.shared_rules;
  if (has_rules_) entry.puzzle = rules_.of(fields_, keys_);
  if (const auto& spec = (entry.puzzle ? *entry.puzzle : rules_.pack_puzzle()).spec(); spec != spec_) {
    spec_ = spec;
    builder_ = BoardBuilder(Alphabet(*spec), shape_rule(*spec));
  }
  if (!fields_.board.empty()) {
    if (!fields_.lit.empty()) leave_unread("lit", fields_.lit, "the level has a board too");
    if (!fields_.bits.empty()) leave_unread("bits", fields_.bits, "the level has a board too");
    is_csv_ ? read_board_of_sheet(entry) : read_board(entry);
  } else {
    read_lit_cells(entry);
  }
  read_moves("presses", fields_.presses, entry.board, entry.presses);
  static const Board no_board;
  read_moves("sequence", fields_.sequence, no_board, entry.sequence);
  read_places(entry);
}

void PackReader::read_places(PackEntry& entry) {
  const std::string_view text = fields_.places;
  entry.places.reset();
  if (text.empty()) return;
  if (spec_->pieces.empty()) return leave_unread("places", text, "the level has no pieces");
  if (parse_numbers(text, entry.places.emplace())) return;
  entry.places.reset();
  leave_unread("places", text, quote(text) + " is not a list of rows and columns from 0");
}

void PackReader::leave_unread(std::string_view name, std::string_view value, std::string_view reason) {
  keys_.leave_unread(name, reason);
  if (is_real(value)) fields_.unread_numbers.push_back(keys_.spelling_of(name));
}

bool PackReader::has_unread_size() const {
  const auto has_key = [&](std::string_view name) { return fields_.has({LevelKey::rule, name}); };
  return has_rules_ && builder_.shape().size.rows == 0 && (has_key("size") || has_key("rows") || has_key("columns"));
}

void PackReader::read_lit_cells(PackEntry& entry) {
  const bool is_list = !fields_.lit.empty();
  if (is_list && !fields_.bits.empty()) leave_unread("bits", fields_.bits, "the level has a list of lit cells too");
  const std::string_view key = is_list ? "lit" : "bits";
  if (builder_.shape().size.rows == 0) {
    if (has_unread_size())
      throw InputError("its size cannot be read, so its lit cells could be for a board of 5x5 or of another size",
                       Advice{"write the size as 5 or 4x6, or give {size}"});
    if (keys_.is_named(key))
      throw InputError(fmt::format("{} could be for a board of 5x5, or of another size", quote(keys_.spelling_of(key))),
                       Advice{"give {size}, or {key=size=NAME} if each level has its own"});
    has_default_size_ = true;
  }
  const Rules rules(spec_);
  entry.board = is_list ? board_of_lit(fields_.lit, rules) : board_of_bits(fields_.bits, rules);
}

void PackReader::read_board_of_sheet(PackEntry& entry) {
  const std::string_view text = fields_.board;
  const bool has_packed_digits = !builder_.alphabet().digit_runs();
  try {
    if (has_packed_digits && text.size() > 3 && text.ends_with(".0") && whole_number(text.substr(0, text.size() - 2)))
      throw InputError(quote(text) + " is a number, not a board");
    read_board(entry);
  } catch (const InputError& error) {
    if (!could_be_mangled(text) || error.advice().option() == "size") throw;
    throw InputError(error.cause(), Advice{std::string(spreadsheet_advice)});
  }
  // With no size, nothing else shows that it has lost its first cells.
  if (renames_board_ && builder_.shape().size.rows == 0 && has_packed_digits && text.size() > 2 && whole_number(text) &&
      text.front() != '0')
    throw InputError(
        fmt::format("{} could be one row of {} cells, or a board whose leading zeros a spreadsheet has dropped",
                    quote(text), text.size()),
        Advice{"give its {size}"});
}

// Games also keep a count under these names, or pairs of a row and a column. Lists in a list are read only in the shape
// of the board.
template <typename Number>
void PackReader::read_moves(std::string_view name, std::string_view text, const Board& board,
                            std::optional<std::vector<Number>>& numbers) {
  if (text.empty()) return numbers.reset();
  if (!numbers) numbers.emplace();
  const auto lists = static_cast<std::size_t>(std::ranges::count(text, '['));
  if (parse_numbers(text, *numbers) &&
      (lists == 0 ? numbers->size() > 1
                  : lists == 1 || (lists == board.rows + 1 && numbers->size() == board.cells.size())))
    return;
  numbers.reset();
  leave_unread(name, text, quote(text) + " is not a list of whole numbers from 0");
}

void PackReader::read_board(PackEntry& entry) {
  if (const auto typed = fields_.typed.find("board"); typed != fields_.typed.end())
    return read_listed_board(typed->second, builder_, entry);
  const std::string_view text = fields_.board;
  const bool has_lone_side = has_unread_size() && (fields_.rules.contains("rows") || fields_.rules.contains("columns"));
  const Reading reading = renames_board_ || has_lone_side ? Reading::wary : Reading::literal;
  try {
    builder_.clear();
    bool packed = true;
    for (std::size_t first = 0, last = 0; packed && first <= text.size(); first = last + 1) {
      last = std::min(text.find('/', first), text.size());
      packed = builder_.add_packed(text.substr(first, last - first), entry.line);
    }
    if (packed) {
      builder_.finish(entry.board, entry.open, entry.line);
      if (reading == Reading::literal || !doubt_of_outline(entry.board, builder_.shape())) return;
    }
  } catch (const BoardFault& fault) {
    throw InputError(fault.cause, fault.advice);
  }
  BoardEntry read = read_one_board(text, *spec_, reading);
  // In a field of its own, a first line that is not a row is a mistake and no title.
  if (!read.board.name.empty()) throw InputError(fmt::format("{} is not a row of the board", quote(read.board.name)));
  entry.board = std::move(read.board);
  if (read.puzzle) entry.puzzle = std::move(read.puzzle);
}

}  // namespace minflip::detail
