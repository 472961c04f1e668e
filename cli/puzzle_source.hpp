// The rules that the command line gives: one puzzle, or one for each graph of a stream.
#pragma once

#include "commands.hpp"
#include "io/import/graph.hpp"
#include "model/spec.hpp"

namespace minflip::cli {

class PuzzleSource {
 public:
  /// With a `side`, at that size of --sizes. Throws InputError.
  PuzzleSource(const Arguments& arguments, Session& session, std::uint64_t side = 0);

  bool is_stream() const { return graphs_ && graphs_->is_stream(); }
  /// Where one puzzle is wanted. Throws InputError, also for a second graph.
  Puzzle only();
  /// Calls `use(name, puzzle)` for each graph of a stream. An InputError spoils only its own graph.
  void for_each(const std::function<void(const std::string& name, const Puzzle& puzzle)>& use);

 private:
  Puzzle finished(detail::Spec spec, std::optional<detail::Graph> graph);

  const Arguments& arguments_;
  Session& session_;
  RuleOptions options_;
  detail::Spec spec_;  // before the options
  std::optional<detail::GraphReader> graphs_;
  bool noted_ = false;
};

}  // namespace minflip::cli
