// The one list of methods, and what each works from.
#pragma once

#include <span>
#include <variant>

#include "engine/methods.hpp"

namespace minflip::detail {

struct FromKernel {
  std::unique_ptr<OnePass> (*plan)(const Code&, Budget&);
  /// A method is looked into only if this is cheap beside the best so far.
  double (*planning_work)(const Code&);
  double doubt = 1;    ///< a later method wins even with so many times this one's work
  bool lasts = false;  ///< its work is done once, for all boards
};

/// What a problem's equations are like.
struct Traits {
  bool sparse = false;  ///< each unknown enters few of them
  bool narrow = false;  ///< there are many unknowns for each
};
struct FromEquations {
  std::unique_ptr<Method> (*plan)(const Equations&, const Values& need);
  Traits suits;  ///< unless it is forced, it is tried where one of these holds
};

struct FromLattice {
  std::unique_ptr<Method> (*plan)(Lattice&, const Values& need, Budget&);
  Aim aim = Aim::cost;
};

struct FromCounters {
  std::unique_ptr<Method> (*plan)(CounterSystem&, const Values& need, Budget&);
};

struct FromPieces {
  std::unique_ptr<Method> (*plan)(PieceSet&, const Values& need, Budget&);
};

struct FromBoards {
  std::unique_ptr<Method> (*plan)(const Start&);
  Aim aim = Aim::cost;
};

struct Registered {
  std::string_view name;  ///< as `--method` takes it; the rows for other numbers of states may share one
  std::variant<FromKernel, FromEquations, FromLattice, FromCounters, FromPieces, FromBoards> source;
};

/// In the order in which they are planned and take their turns.
std::span<const Registered> registry();
std::vector<std::string_view> method_names();
/// Throws InputError if there is none of this name.
const Registered& check_method(std::string_view name);
/// Throws the InputError for a method that was forced, and does not apply.
[[noreturn]] void refuse_method(std::string_view name);

/// Calls `visit` on each method that works from this source: the forced one, or with no name, all.
template <typename Source, typename Visit>
void for_each_method(std::string_view forced, Visit visit) {
  for (const Registered& each : registry())
    if (const Source* source = std::get_if<Source>(&each.source); source && (forced.empty() || forced == each.name))
      visit(*source);
}

/// Whether a forced method works from one of these. False if none is forced.
template <typename... Sources>
bool forced_from(std::string_view forced) {
  return !forced.empty() && (std::holds_alternative<Sources>(check_method(forced).source) || ...);
}

}  // namespace minflip::detail
