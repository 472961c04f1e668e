#include "api/pack_audit.hpp"
#include "io/text/text.hpp"
#include "io/write/wording.hpp"
#include "puzzle_source.hpp"

namespace minflip::cli {
namespace {

class CheckRun {
 public:
  CheckRun(const Arguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        path_(arguments.operand_or("-")),
        source_(source_name(path_)),
        puzzle_(PuzzleSource(arguments, session).only()),
        options_(arguments.settings.check_options()),
        audit_(puzzle_, options_.unique) {}

  void run() {
    if (puzzle_.spec()->edges && !arguments_.json && !arguments_.csv)
      session_.tell("the graph has " + detail::graph_words(*puzzle_.spec()));
    try {
      detail::PackReader reader(session_.source(path_), source_, puzzle_, options_, session_.limits());
      for (detail::PackEntry entry; !session_.ended() && reader.next(entry);) {
        hold(reader.is_in_doubt());
        check(entry);
      }
      if (!session_.ended()) {
        reader.require_named_keys();
        reader.require_par();
      }
      for (const std::string& note : reader.notes()) session_.tell(note);
    } catch (const Interrupted&) {
      session_.record(Exit::stopped);
    }
    hold(false);
    if (audit_.levels() == 0 && session_.ended()) return;
    if (audit_.levels() == 0) throw InputError("there is no level", source_);
    const std::string summary = detail::check_summary(counts_) + missing_pars() + uniqueness();
    if (arguments_.json || arguments_.csv) {
      session_.tell(summary);
    } else {
      session_.out() << summary << '\n';
    }
  }

 private:
  // Verdicts wait while the pack may yet be refused, as far as there is room for them.
  void hold(bool is_in_doubt) {
    constexpr std::size_t most_held_bytes = 1 << 20;
    const bool was_holding = std::exchange(is_holding_, is_in_doubt && held_text_.size() < most_held_bytes);
    if (!was_holding || is_holding_) return;
    held_.flush();
    session_.out() << std::exchange(held_text_, {});
  }

  // A par under another heading, or in another spelling, would otherwise pass unnoticed.
  std::string missing_pars() const {
    if (without_par_ == 0) return {};
    if (without_par_ == audit_.levels()) return " No par was given to check.";
    return " No par was given for " + detail::counted(without_par_, "level") + '.';
  }

  std::string uniqueness() const {
    if (!options_.unique) return {};
    std::string text = ' ' + detail::counted(unique_, "level has", "levels have") + " one shortest solution.";
    if (ordered_ != 0)
      text += " That cannot be told for " + detail::counted(ordered_, "level") + " where order matters.";
    return text;
  }

  void check(const detail::PackEntry& entry) {
    const Puzzle& puzzle = entry.puzzle ? *entry.puzzle : puzzle_;
    if (entry.error.empty()) {
      without_par_ += entry.par ? 0 : 1;
      if (puzzle.spec()->from_game_id && arguments_.overrides_rules()) session_.note_game_id();
    }
    detail::CheckedLevel level = audit_.check(entry, session_.limits());
    if (std::string& error = level.finding.error; level.finding.verdict == Verdict::invalid && entry.error.empty())
      error = InputError(error, source_, entry.line).what();
    unique_ += level.finding.unique == true ? 1 : 0;
    ordered_ += options_.unique && level.finding.cost && puzzle.spec()->order_matters() ? 1 : 0;
    report(level);
  }

  void report(const detail::CheckedLevel& level) {
    const Verdict verdict = level.finding.verdict;
    counts_[static_cast<std::size_t>(verdict)]++;
    detail::Writer& out = is_holding_ ? held_ : session_.out();
    if (arguments_.json) {
      detail::write_check_json(out, level);
    } else if (arguments_.csv) {
      if (audit_.levels() == 1) detail::write_check_csv_headings(out, options_.unique);
      detail::write_check_csv(out, level, options_.unique);
    } else {
      detail::write_check_text(out, level);
    }
    if (verdict == Verdict::invalid) session_.report_error(level.finding.error);
    if (verdict != Verdict::ok) session_.record(verdict == Verdict::unknown ? Exit::stopped : Exit::negative);
    if (level.finding.stopped != Stop::none) session_.record(Exit::stopped);
    session_.result_written();
  }

  const Arguments& arguments_;
  Session& session_;
  std::string path_, source_;
  Puzzle puzzle_;
  CheckOptions options_;
  detail::PackAudit audit_;
  std::size_t without_par_ = 0, unique_ = 0, ordered_ = 0;
  detail::VerdictCounts counts_{};
  std::string held_text_;
  detail::Writer held_{[this](std::string_view text) { held_text_ += text; }};
  bool is_holding_ = false;
};

}  // namespace

void check_command(const Arguments& arguments, Session& session) {
  if (arguments.options().rules.graph == "-" && arguments.operand_or("-") == "-")
    throw InputError("--graph - takes standard input, so the pack needs a file");
  CheckRun(arguments, session).run();
}

}  // namespace minflip::cli
