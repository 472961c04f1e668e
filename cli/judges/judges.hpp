// The exact input and output of contest problems, as adapters over the solver.
#pragma once

#include <span>

#include "io/text/line_reader.hpp"
#include "io/text/writer.hpp"

namespace minflip::detail {

class JudgeSession;

struct Judge {
  std::string_view name, description;
  void (*answer)(JudgeSession& session);
};

std::span<const Judge> judges();
/// Throws InputError, with the nearest name, if there is none.
const Judge& find_judge(std::string_view name);

/// Answers each case as soon as it is read. Returns what ended the work early, if anything did: a contest's format has
/// no way to say "not proved", so that case and the rest get no answer. Throws InputError for malformed input.
Stop run_judge(const Judge& judge, LineReader& lines, Writer& out, const Limits& limits,
               const std::function<void(const Result&)>& on_result = {});

}  // namespace minflip::detail
