// Runs the stages of one board's search on this machine: on threads, with a checkpoint and other ranks if there are
// any.
#pragma once

#include "runtime/checkpoint.hpp"
#include "runtime/ranks.hpp"
#include "runtime/tuning.hpp"

namespace minflip::detail {

struct StageProgress {
  const Stage& stage;
  std::optional<Find> best;  ///< so far, if its finds are words
  double work_done = 0;      ///< for this board
  double work_left = 0;      ///< of the stage
  double work_a_second = 0;
};

class LocalRunner final : public Runner {
 public:
  LocalRunner(Budget& budget, Checkpoint* checkpoint) : budget_(budget), checkpoint_(checkpoint) {}

  struct Hooks {
    std::function<void(const StageProgress&)> report;
    std::function<Values(const StageProgress&)> answer;  ///< what a checkpoint should hold as the best answer
    std::function<void(WireWriter&)> problem;            ///< for other ranks
    /// Of whatever the stages depend on that a checkpoint's fingerprint and earlier stages leave open.
    std::uint64_t input_digest = 0;
  };

  /// The stages that run while this lives belong to one search.
  class Scope {
   public:
    Scope(LocalRunner& runner, Hooks hooks);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    LocalRunner& runner_;
  };

  std::vector<Find> run(const Stage& stage) override;
  /// Saves the checkpoint, if there is one, with the stage that a stop has cut short.
  void save(const Values& answer);

 private:
  void run_units(const Stage& stage, Scheduler& scheduler, bool shared);
  StageProgress progress(const Stage& stage, Scheduler& scheduler, double began, std::uint64_t first_unit) const;

  Budget& budget_;
  Checkpoint* checkpoint_;
  std::optional<Leader> leader_;
  Hooks hooks_;
  std::optional<StageRecord> cut_short_;
  double work_done_ = 0, timed_work_ = 0, timed_seconds_ = 0;
  double next_save_ = tuning::save_interval;
};

}  // namespace minflip::detail
