// Slices: the solutions are one whole point plus a lattice, whose basis is reduced to suit the points within a limit on
// the cost (region.cpp). They are then few enough to search a slice at a time (scan.hpp, ascent.hpp).
//
// It is a proof because a slice is left only on a bound that holds in whole numbers. It ends because the points that
// are searched are finite: moves that can be added without end at no cost are left out, and if the cost has no end
// either, some solution is first sought with every cost ignored. For a given number of moves, the work grows with the
// digits of the values.
#include "engine/lattice/slices.hpp"

#include "engine/lattice/ascent.hpp"

namespace minflip::detail {
namespace {

constexpr std::int64_t highest_cover = std::int64_t{1} << 61;

class Slices final : public Method {
 public:
  Slices(std::string_view method_name, std::function<std::optional<Program>(Effort&)> make, double making_work)
      : Method(method_name), make_(std::move(make)), making_work_(making_work) {
    lists_ties = true;
  }

  void advance(Search& search, double work) override {
    if (work < making_work_) return;
    if (!effort_) begin(search);
    if (task_ && task_->ascent.has_proved() && !search.leader.empty() && search.leader != name)
      work *= tuning::trailing_share;
    while (task_ && effort_->spent() < work && !search.finished()) step(search, work - effort_->spent());
  }

  std::optional<double> estimate(const Search& search) const override {
    return task_ && search.has_word() ? task_->ascent.work_left(task_ceiling(search)) : std::nullopt;
  }

  Stage stage(WireReader input, Budget& budget) override { return scan_stage(name, input, budget); }

 private:
  struct Task {
    BoundedProgram program;
    Ascent ascent;
    std::optional<Integer> dearest;
    bool any = false;  // whether it only asks if there is a point
  };

  void begin(Search& search) {
    program_ = make_(effort_.emplace(search.budget, search.poll));
    if (!program_ || !Relaxation(program_->unknowns, program_->flat, *effort_).is_feasible()) return search.cover_all();
    set_task(false, ceiling(search).has_value());
    if (!task_->dearest && !ceiling(search)) set_task(true, false);
  }

  // With the costs ignored, what is left is bounded; they are put back to guide the search.
  void set_task(bool any, bool has_ceiling) {
    Unknowns unknowns = program_->unknowns;
    for (Unknown& unknown : unknowns) unknown.price = any ? 0 : unknown.price;
    BoundedProgram bounded(std::move(unknowns), program_->flat, *effort_);
    for (std::size_t i = 0; i < bounded.unknowns.size(); i++)
      if (!bounded.unknowns[i].is_idle()) bounded.unknowns[i].price = program_->unknowns[i].price;
    const Relaxation relaxation(bounded.unknowns, bounded.flat, *effort_);
    Ascent ascent(bounded.flat, relaxation);
    task_.emplace(Task{std::move(bounded), std::move(ascent), has_ceiling ? std::nullopt : relaxation.dearest(), any});
  }

  // In the program's costs.
  std::optional<Integer> ceiling(const Search& search) const {
    if (!search.has_word()) return program_->most;
    const Integer wanted = program_->offset + search.ceiling();
    return program_->most ? std::min(*program_->most, wanted) : wanted;
  }

  Integer task_ceiling(const Search& search) const {
    const std::optional<Integer> wanted = ceiling(search);
    if (task_->any) return wanted ? -1 : *task_->dearest;
    return wanted && task_->dearest ? std::min(*wanted, *task_->dearest) : wanted ? *wanted : *task_->dearest;
  }

  void offer(Tuple found, Search& search) {
    const Tuple point = task_->program.restore(std::move(found), *effort_);
    const Integer cost = cost_of_point(program_->unknowns, point).value();
    if (program_->most && cost > *program_->most) return;
    if (std::optional<Values> word = program_->word_of(point)) {
      const std::int64_t before = search.best();
      search.offer(std::move(*word));
      if (search.best() < before) search.leader = name;
    } else if (!ceiling(search) || cost <= *ceiling(search)) {
      too_large_ = cost;
      program_->most = cost - 1;
    }
  }

  void step(Search& search, double room) {
    Ascent& ascent = task_->ascent;
    Seeker seeker{.unknowns = task_->program.unknowns,
                  .effort = *effort_,
                  .keep = task_->any ? 1 : search.request.keep,
                  .ceiling = [&] { return task_ceiling(search); },
                  .offer = [&](Tuple point) { offer(std::move(point), search); },
                  .run = [&](const std::string& input) { return search.run_stage(*this, input); }};
    if (!task_->any) ascent.cover(program_->offset + search.covered());
    if (task_->program.flat.dimension() == 0) {
      offer(task_->program.flat.origin, search);
    } else if (ascent.covered() <= seeker.ceiling()) {
      ascent.advance(seeker, room);
      if (task_->any) return;
      Integer covered = ascent.covered();
      if (const std::optional<Integer> wanted = ceiling(search)) covered = std::min(covered, *wanted + 1);
      covered = std::clamp<Integer>(covered - program_->offset, 0, highest_cover);
      if (covered > search.covered()) search.leader = name;
      if (!too_large_ || covered + program_->offset < *too_large_) search.cover(covered.to_int64());
      return;
    }
    if (task_->any && ceiling(search)) return set_task(false, true);
    if (too_large_ && (!search.has_word() || *too_large_ < program_->offset + search.best()))
      throw InputError("the cheapest answer has a cost or a count of presses over the limit of 2^53");
    task_.reset();
    search.cover_all();
  }

  std::function<std::optional<Program>(Effort&)> make_;
  double making_work_;
  std::optional<Effort> effort_;
  std::optional<Program> program_;
  std::optional<Task> task_;
  std::optional<Integer> too_large_;  // the cost of the cheapest point that was no word
};

}  // namespace

std::unique_ptr<Method> plan_program(std::string_view name, std::function<std::optional<Program>(Effort&)> make,
                                     double making_work) {
  return std::make_unique<Slices>(name, std::move(make), making_work);
}

}  // namespace minflip::detail
