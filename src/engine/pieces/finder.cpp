// The method `beam`: wider and wider beams, each a unit of a stage.
#include "engine/methods.hpp"
#include "engine/pieces/attempts.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail {
namespace laying {
namespace {

class Finder final : public Method {
 public:
  Finder(const PieceSet& pieces, Values need, Attempts attempts, std::unique_ptr<Method> prover)
      : Method("beam"),
        pieces_(pieces),
        need_(std::move(need)),
        attempts_(std::move(attempts)),
        prover_(std::move(prover)) {}

  // Beams alone would never end on a board with no solution, so where they are forced, the sweep still follows them.
  void advance(Search& search, double work) override {
    run_attempts(search, work);
    if (search.request.method == name && !search.finished()) prover_->advance(search, work);
  }

  // A find is one move. All cost nothing, so those that are kept are the layout of the first unit to have one.
  Stage stage(WireReader input, Budget& /*budget*/) override {
    const std::uint64_t first = input.number();
    Stage stage{.name = name, .units = input.number(), .keep = pieces_.shapes.size()};
    for (std::uint64_t unit = 0; unit < stage.units; unit++) {
      const Attempt attempt = attempts_.plan(first + unit);
      stage.unit_work += attempt.work / static_cast<double>(stage.units);
      stage.worker_bytes = std::max(stage.worker_bytes, attempt.bytes);
    }
    stage.worker = [this, first]() -> Worker { return [this, first](Sink& sink) { run_unit(first, sink); }; };
    return stage;
  }

 private:
  void run_attempts(Search& search, double work) {
    // A stage ends with its first success, so a long one loses nothing, and it has an attempt for each thread.
    if (spent_ > work) return;
    if (work > tuning::long_turn) work = std::min(work * tuning::turns_ahead, std::max(work, search.request.max_work));
    const std::uint64_t first = next_;
    for (; next_ - first < tuning::max_attempts_a_stage; next_++) {
      const double more = attempts_.plan(next_).work;
      if (spent_ + more > work) break;
      spent_ += more;
    }
    if (next_ == first) return;
    Layout layout;
    for (const Find& find : search.run_stage(*this, WireWriter().number(first).number(next_ - first).bytes))
      layout.push_back(static_cast<std::uint32_t>(find.tag));
    if (!layout.empty()) search.offer(pieces_.word_of(layout));
  }

  void run_unit(std::uint64_t first, Sink& sink) const {
    const auto wanted = [&] {
      sink.poll();
      return sink.ceiling() >= 0;
    };
    if (!wanted()) return;
    const std::vector<Ending> endings = attempts_.run(attempts_.plan(first + sink.unit()), need_, wanted);
    if (endings.empty()) return;
    for (const std::uint32_t move : endings.front().layout) sink.add(0, move);
  }

  const PieceSet& pieces_;
  Values need_;
  Attempts attempts_;
  std::unique_ptr<Method> prover_;
  std::uint64_t next_ = 0;
  double spent_ = 0;
};

}  // namespace
}  // namespace laying

std::unique_ptr<Method> plan_beam(PieceSet& pieces, const Values& need, Budget& budget) {
  laying::Attempts attempts(pieces, budget);
  if (!attempts.fit()) return nullptr;
  return std::make_unique<laying::Finder>(pieces, need, std::move(attempts), plan_layouts(pieces, need, budget));
}

}  // namespace minflip::detail
