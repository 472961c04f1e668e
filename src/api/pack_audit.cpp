#include "api/pack_audit.hpp"

#include <fmt/format.h>

#include "io/text/allowance.hpp"
#include "io/text/text.hpp"
#include "model/fingerprint.hpp"
#include "problem/placings.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_prepared = 8, checker_bytes = 4096;

std::string fault_of_outcome(std::string_view subject, const Outcome& outcome, std::int64_t par) {
  if (outcome.misses != 0) return fmt::format("{} would leave {} wrong", subject, counted(outcome.misses, "cell"));
  return outcome.cost == par ? "" : fmt::format("{} would take {}, but the par is {}", subject, outcome.cost, par);
}

// Where cells go round, a count that is far past any par is as wrong as one that is farther still.
Values packed_presses(const Rules& rules, const std::vector<std::int64_t>& counts) {
  const std::int64_t most = counts.empty() ? 0 : std::ranges::max(counts);
  Values presses(rules.directed_moves(), most < rules.states() || rules.counters() ? rules.states() : max_order);
  const std::int64_t ceiling = rules.counters() ? INT64_MAX : max_order;
  const std::uint64_t bits = presses.bits_per_value();
  std::uint64_t* const words = presses.words();
  for (std::size_t move = 0; move < counts.size(); move++)
    words[move * bits / 64] |= static_cast<std::uint64_t>(std::min(counts[move], ceiling)) << move * bits % 64;
  return presses;
}

// Of a sequence that cannot be played.
std::string fault_of_step(const Rules& rules, const Referee& referee, const PackEntry& entry) {
  const std::vector<std::uint32_t>& moves = *entry.sequence;
  const auto missing = std::ranges::find_if(moves, [&](std::uint32_t move) { return move >= rules.directed_moves(); });
  if (missing != moves.end())
    return fmt::format("step {} of the sequence is move {}, but the moves count from 0 and number {}",
                       missing - moves.begin() + 1, *missing, rules.directed_moves());
  if (rules.has_pieces()) return "the sequence does not lay each piece once, clear of the holes";
  std::ptrdiff_t played = 0, failed = std::ssize(moves);
  while (failed - played > 1) {
    const std::ptrdiff_t steps = (played + failed) / 2;
    (referee.replay(entry.board.cells, std::vector(moves.begin(), moves.begin() + steps)) ? played : failed) = steps;
  }
  return fmt::format("step {} of the sequence is move {}, which cannot be made then; moves count from 0", failed,
                     moves[played]);
}

std::string fault_of_places(const Rules& rules, const Referee& referee, const PackEntry& entry) {
  const std::vector<std::int64_t>& numbers = *entry.places;
  const std::size_t pieces = rules.pieces().size();
  if (numbers.size() != 2 * pieces)
    return fmt::format("the places need a row and a column for each of {}", counted(pieces, "piece"));
  Values presses(rules.moves(), 2);
  for (std::size_t piece = 0; piece < pieces; piece++) {
    const std::optional<std::size_t> move =
        rules.matrix().placings->move_at(piece, numbers[2 * piece], numbers[2 * piece + 1]);
    if (!move || !rules.exists(*move))
      return fmt::format("piece {} cannot lie at [{}, {}]; rows and columns count from 0", piece + 1,
                         numbers[2 * piece], numbers[2 * piece + 1]);
    presses.set(*move, 1);
  }
  return fault_of_outcome("the places", referee.replay(entry.board.cells, presses).value(), std::ssize(rules.pieces()));
}

}  // namespace

CheckerState& PackAudit::checker_for(const PackEntry& entry, const Limits& limits) {
  if (!entry.puzzle) return own_;
  if (last_.first == entry.puzzle->spec()) return *last_.second;
  Spec spec = *entry.puzzle->spec();
  const Spec& own = *own_.puzzle.spec();
  if (!own_key_) own_key_ = game_key(own);
  std::string key = game_key(spec);
  last_ = {entry.puzzle->spec(), &own_};
  if (key == own_key_ && (own.rows == 0 || (size_of(own) == size_of(spec) && own.holes == spec.holes))) return own_;

  if (const auto known = others_.find(key); known != others_.end()) {
    last_.second = &known->second;
  } else {
    spec.holes = {};
    if (spec.is_grid && spec.moves.empty() && spec.locked.cells.empty()) resize(spec, {});
    const auto bytes = static_cast<double>(key.size() + bytes_of(spec) + checker_bytes);
    const Puzzle puzzle(std::make_shared<const Spec>(std::move(spec)));
    memory_.is_full = !memory_.has_room(limits);
    memory_.bytes += bytes;
    last_.second =
        memory_.is_full ? &passing_.emplace(puzzle) : &others_.try_emplace(std::move(key), puzzle).first->second;
    last_.second->tells_unique = own_.tells_unique;
  }
  if (std::ranges::count(prepared_, last_.second) == 0) prepared_.push_back(last_.second);
  if (prepared_.size() > most_prepared) {
    prepared_.front()->solver = Solver(prepared_.front()->puzzle);
    prepared_.pop_front();
  }
  return *last_.second;
}

std::string PackAudit::fault_of_presses(const PackEntry& entry, std::int64_t par) {
  const auto& spec = (entry.puzzle ? *entry.puzzle : own_.puzzle).spec();
  if (!replayer_ || replayer_->rules.shared_spec() != spec || !replayer_->rules.fits(entry.board))
    replayer_.emplace(Replayer{Rules(spec, entry.board), Referee(spec, entry.board)});
  const auto& [rules, referee] = *replayer_;
  if (entry.sequence) {
    const std::optional<Outcome> outcome = referee.replay(entry.board.cells, *entry.sequence);
    if (!outcome) return fault_of_step(rules, referee, entry);
    if (std::string fault = fault_of_outcome("the sequence", *outcome, par); !fault.empty()) return fault;
  }
  if (entry.places)
    if (std::string fault = fault_of_places(rules, referee, entry); !fault.empty()) return fault;
  if (!entry.presses) return {};
  const std::vector<std::int64_t>& counts = *entry.presses;
  if (!counts.empty() && counts.size() != rules.moves() && counts.size() != rules.directed_moves())
    return fmt::format("there are {} and {}; if those name the moves to press, give --key sequence=presses",
                       counted(rules.directed_moves(), "move"),
                       counted(counts.size(), "count of presses", "counts of presses"));
  const std::optional<Outcome> outcome = referee.replay(entry.board.cells, packed_presses(rules, counts));
  if (outcome) return fault_of_outcome("the presses", *outcome, par);
  return rules.has_pieces() ? "the presses do not lay each piece once, clear of the holes"
                            : "the presses have a move that cannot be made";
}

// Every solution lays all the pieces, so one that is stored proves the par, and spares a search that may be long.
bool PackAudit::is_cleared_by_pieces(const PackEntry& entry) {
  const std::vector<Piece>& pieces = (entry.puzzle ? *entry.puzzle : own_.puzzle).spec()->pieces;
  try {
    return !pieces.empty() && entry.has_solution() && fault_of_presses(entry, std::ssize(pieces)).empty();
  } catch (const InputError&) {
    return false;  // the board does not fit, which the checker tells
  }
}

CheckedLevel PackAudit::check(const PackEntry& entry, const Limits& limits) {
  const bool named = !entry.board.name.empty();
  levels_++;
  CheckedLevel level{named ? entry.board.name : number_ = std::to_string(levels_), named, entry.line, entry.par};
  if (!memory_.is_full) {
    names_ += entry.board.name;
    places_.push_back({names_.size(), entry.line});
    memory_.bytes += static_cast<double>(sizeof(Place) + entry.board.name.size());
  }
  Finding& finding = level.finding;
  if (!entry.error.empty()) {
    finding.error = entry.error;
    if (entry.is_too_large) finding.verdict = Verdict::unknown;
    return level;
  }
  const StoredAnswer stored{is_cleared_by_pieces(entry), entry.sequence.value_or(std::vector<std::uint32_t>())};
  finding = checker_for(entry, limits).check(entry.board, entry.par, limits, levels_, memory_, stored);
  if (const auto& original = finding.duplicate_of) {
    const std::size_t start = *original == 1 ? 0 : places_[*original - 2].name_end;
    const Place& place = places_[*original - 1];
    level.original = std::string_view(names_).substr(start, place.name_end - start);
    level.original_named = !level.original.empty();
    if (!level.original_named) level.original = original_number_ = std::to_string(*original);
    level.original_line = place.line;
  }
  if (finding.cost && finding.verdict != Verdict::wrong_par && entry.has_solution()) {
    finding.error = fault_of_presses(entry, *finding.cost);
    if (!finding.error.empty()) finding.verdict = Verdict::wrong_presses;
  }
  return level;
}

std::string check_levels(PackReader& reader, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits) {
  PackAudit audit(puzzle, options.unique);
  Budget clock(limits);  // for reports alone: the time limit is each level's
  return written([&](Writer& out) {
    for (PackEntry entry; clock.expired() != Stop::signal && reader.next(entry);) {
      const CheckedLevel level = audit.check(entry, limits);
      write_check_json(out, level);
      if (options.on_finding) options.on_finding(level.finding);
      if (clock.report_due()) limits.progress({.stage = "boards"});
    }
    if (clock.expired() != Stop::signal) {
      reader.require_named_keys();
      reader.require_par();
    }
    for (const std::string& note : reader.notes()) warn(limits, note);
  });
}

std::vector<Board> read_pack_boards(PackReader& reader, const Limits& limits) {
  std::vector<Board> boards;
  std::size_t unread = 0;
  std::string first_error;
  Allowance allowance(limits, "the levels to avoid");
  for (PackEntry entry; reader.next(entry);) {
    allowance.take(2 * sizeof(Board) + 16 * entry.board.cells.word_count());
    entry.board.name.clear();
    boards.push_back(entry.error.empty() ? entry.board : Board());
    if (!entry.error.empty() && unread++ == 0) first_error = entry.error;
  }
  reader.require_named_keys();
  if (unread != 0)
    warn(limits,
         fmt::format("{} of the {} to avoid cannot be read under these rules, and cannot be avoided; the first is {}",
                     unread, counted(boards.size(), "level"), first_error));
  return boards;
}

}  // namespace minflip::detail
