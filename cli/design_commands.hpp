// The commands for level designers.
#pragma once

#include "io/write/pack_output.hpp"
#include "session.hpp"

namespace minflip::cli {

struct AnalyzeArguments {
  RuleArguments rules;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> sides;  ///< of --sizes
  AnalyzeOptions options{.patterns = 8};
  std::string svg;
  bool json = false, csv = false;
};

struct GenerateArguments {
  RuleArguments rules;
  GenerateOptions options;
  detail::PackFormat format = detail::PackFormat::text;
  std::string svg;
};

struct CheckArguments {
  RuleArguments rules;
  std::string file = "-";
  bool json = false, csv = false;
};

void analyze_command(const AnalyzeArguments& arguments, Session& session);
void generate_command(const GenerateArguments& arguments, Session& session);
void check_command(const CheckArguments& arguments, Session& session);

}  // namespace minflip::cli
