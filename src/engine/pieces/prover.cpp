// The method `layouts`: the sweep of all layouts, in branches that are the units of stages. It alone can prove that
// there is no solution.
#include "engine/methods.hpp"
#include "engine/pieces/sweep.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail {
namespace laying {
namespace {

void write_branch(WireWriter& out, const Branch& branch) {
  out.number(branch.size());
  for (const Untried& each : branch) out.number(each.begin).number(each.end);
}

Branch read_branch(WireReader& in) {
  Branch branch(in.count());
  for (Untried& each : branch)
    each = {static_cast<std::uint32_t>(in.number()), static_cast<std::uint32_t>(in.number())};
  return branch;
}

class Prover final : public Method {
 public:
  Prover(const PieceSet& pieces, Values need) : Method("layouts"), pieces_(pieces), need_(std::move(need)) {}

  void advance(Search& search, double work) override {
    if (search.request.method != name && work > tuning::even_proof_work)
      work = tuning::even_proof_work + tuning::proof_share * (work - tuning::even_proof_work);
    if (!sweep_) {
      search.require_share(Sweep::bytes(pieces_));
      if (work < tuning::move_sorting_work * static_cast<double>(pieces_.problem.moves())) return;
      branches_ = {sweep_.emplace(pieces_, need_).whole()};
    }
    while (spent_ < work && !search.finished()) run_round(search, work - spent_);
  }

  Stage stage(WireReader input, Budget& /*budget*/) override {
    if (!sweep_) sweep_.emplace(pieces_, need_);
    const auto work = static_cast<double>(input.number());
    const auto branches = std::make_shared<std::vector<Branch>>();
    while (!input.rest().empty()) branches->push_back(read_branch(input));
    Stage stage{name, branches->size(), work, Sweep::follow_bytes(pieces_, work)};
    take_reports(stage);
    stage.worker = [this, branches, work]() -> Worker {
      return [this, branches, work](Sink& sink) {
        const Sweep::Outcome outcome = sweep_->follow((*branches)[sink.unit()], work);
        WireWriter out;
        out.number(static_cast<std::uint64_t>(outcome.work)).numbers(outcome.layout);
        write_branch(out, outcome.rest);
        sink.report(out.bytes);
      };
    };
    return stage;
  }

 private:
  void split_into(std::size_t wanted) {
    for (std::size_t each = 0; each < branches_.size() && branches_.size() < wanted; each++)
      if (std::optional<Branch> other = split_off(branches_[each])) branches_.push_back(std::move(*other));
  }

  void run_round(Search& search, double room) {
    const auto wanted = static_cast<std::size_t>(std::clamp(room / tuning::branch_work, 1.0, tuning::max_branches));
    split_into(wanted);
    const auto taken = static_cast<std::ptrdiff_t>(std::min(wanted, branches_.size()));
    WireWriter input;
    input.number(static_cast<std::uint64_t>(std::clamp(room, tuning::trivial_work, tuning::branch_work)));
    for (const Branch& branch : std::span(branches_).first(taken)) write_branch(input, branch);
    const std::vector<std::string> reports = reports_of(search.run_stage(*this, input.bytes));
    branches_.erase(branches_.begin(), branches_.begin() + taken);
    for (const std::string& report : reports) {
      WireReader in(report);
      spent_ += static_cast<double>(in.number()) + tuning::trivial_work;
      if (const auto layout = in.numbers<std::uint32_t>(); !layout.empty())
        return search.offer(pieces_.word_of(layout));
      if (Branch rest = read_branch(in); !rest.empty()) branches_.push_back(std::move(rest));
    }
    if (branches_.empty()) search.cover_all();
  }

  const PieceSet& pieces_;
  Values need_;
  std::optional<Sweep> sweep_;
  std::vector<Branch> branches_;
  double spent_ = 0;
};

}  // namespace
}  // namespace laying

std::unique_ptr<Method> plan_layouts(PieceSet& pieces, const Values& need, Budget& /*budget*/) {
  return std::make_unique<laying::Prover>(pieces, need);
}

}  // namespace minflip::detail
