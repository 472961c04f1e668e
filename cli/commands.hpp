// The commands, and what the command line says to them.
#pragma once

#include <set>

#include "minflip/front_end.hpp"
#include "session.hpp"

namespace minflip::cli {

struct Arguments;
using Command = void(const Arguments& arguments, Session& session);
Command solve_command, analyze_command, generate_command, check_command, judge_command, puzzles_command;

struct Arguments {
  Command* command = nullptr;
  Options options;
  bool overrides_rules = false;      ///< whether an option for the rules is given
  std::set<std::string_view> given;  ///< the names of the table's options that are
  std::string puzzle;                ///< empty unless it is given
  std::vector<std::string> files;
  std::string word;  ///< the pack, problem or puzzle after the command; or the text of --help or --version
  std::string board, fill, svg, simd, avoid;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> sides;  ///< of --sizes
  bool json = false, json_array = false, csv = false, verbose = false;

  /// Throws InputError if --svg names a file that cannot be written, or that the run has another use for.
  void check_picture() const;
  void save_picture(std::string_view document) const;
};

/// Throws InputError for bad usage. --help and --version are commands too.
Arguments parse_arguments(int argc, char** argv);

/// Runs `work`, and turns what it throws into a message and an exit status.
int finish_after(Session& session, const std::function<void()>& work);

}  // namespace minflip::cli
