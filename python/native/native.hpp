// The compiled half of the Python module. Answers cross over as the command line's JSON, so the keys cannot drift.
#pragma once

#include "work.hpp"

namespace minflip::python {

/// A puzzle with the solvers that have prepared its rules: one for each thread that has used it at the same time.
class Prepared {
 public:
  explicit Prepared(Puzzle puzzle) : puzzle_(std::move(puzzle)) {}
  Prepared(const Prepared&) = delete;
  Prepared(Prepared&&) = default;

  const Puzzle& puzzle() const { return puzzle_; }

  /// Runs `task` as `Work::run` does, with a solver that nobody else is using. The GIL guards the idle ones.
  void with_solver(Work& work, const std::function<void(Solver&)>& task) {
    if (idle_.empty()) idle_.emplace_back(puzzle_);
    Solver solver = std::move(idle_.back());
    idle_.pop_back();
    work.run([&] { task(solver); });
    idle_.push_back(std::move(solver));
  }

 private:
  Puzzle puzzle_;
  std::vector<Solver> idle_;
};

/// A result as JSON, text or a picture. None is made until it is asked for.
struct View {
  std::function<std::string(Format)> render;
};

void bind_solving(nb::module_& module);

}  // namespace minflip::python
