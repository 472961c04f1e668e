#include "api/pack_audit.hpp"
#include "commands.hpp"
#include "io/text/text.hpp"

namespace minflip::cli {
namespace {

class CheckRun {
 public:
  CheckRun(const Arguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        path_(arguments.word.empty() ? "-" : arguments.word),
        source_(path_ == "-" ? "standard input" : detail::printable(path_)),
        puzzle_(arguments.load()),
        audit_(puzzle_) {}

  void run() {
    session_.note_idle_mode(puzzle_);
    try {
      detail::PackReader reader(open_input(path_, [this] { session_.flush(); }), source_, puzzle_,
                                {arguments_.options.rules, !arguments_.puzzle.empty()});
      for (detail::PackEntry entry; !session_.ended() && reader.next(entry);) check(entry);
      for (const std::string& key : reader.unread_rules())
        session_.tell(detail::quote(key) + " was not read as a rule where its value has another form");
    } catch (const Interrupted&) {
      session_.record(Exit::stopped);
    }
    if (audit_.levels() == 0 && session_.ended()) return;
    if (audit_.levels() == 0) throw InputError("there is no level", source_);
    const std::string summary = detail::check_summary(counts_) + missing_pars();
    if (arguments_.json || arguments_.csv) {
      session_.tell(summary);
    } else {
      session_.out() << summary << '\n';
    }
  }

 private:
  // A par under another heading, or in another spelling, would otherwise pass unnoticed.
  std::string missing_pars() const {
    if (without_par_ == 0) return {};
    if (without_par_ == audit_.levels()) return " No par was given to check.";
    return " No par was given for " + detail::counted(without_par_, "level") + '.';
  }

  void check(const detail::PackEntry& entry) {
    if (entry.error.empty()) {
      without_par_ += entry.par ? 0 : 1;
      session_.note_flat_board(entry.puzzle ? *entry.puzzle : puzzle_, entry.board);
    }
    detail::CheckedLevel level = audit_.check(entry, session_.limits());
    if (std::string& error = level.finding.error; !error.empty() && entry.error.empty())
      error = InputError(error, source_, entry.line).what();
    report(level);
  }

  void report(const detail::CheckedLevel& level) {
    const Verdict verdict = level.finding.verdict;
    counts_[static_cast<std::size_t>(verdict)]++;
    if (arguments_.json) {
      detail::write_check_json(session_.out(), level);
    } else if (arguments_.csv) {
      if (audit_.levels() == 1) detail::write_check_csv_headings(session_.out());
      detail::write_check_csv(session_.out(), level);
    } else {
      detail::write_check_text(session_.out(), level);
    }
    if (verdict == Verdict::invalid) session_.report_error(level.finding.error);
    if (verdict != Verdict::ok) session_.record(verdict == Verdict::unknown ? Exit::stopped : Exit::negative);
    session_.result_written();
  }

  const Arguments& arguments_;
  Session& session_;
  std::string path_, source_;
  Puzzle puzzle_;
  detail::PackAudit audit_;
  std::size_t without_par_ = 0;
  detail::VerdictCounts counts_{};
};

}  // namespace

void check_command(const Arguments& arguments, Session& session) { CheckRun(arguments, session).run(); }

}  // namespace minflip::cli
