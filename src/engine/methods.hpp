// Each method's planner, by what it works from. It returns null where the method does not apply or does not fit the
// memory. What it is given by reference must outlive the method, but for a need.
#pragma once

#include "algebra/equations.hpp"
#include "engine/method.hpp"

namespace minflip::detail {

// From the generators of one part of the kernel: coset/.
std::unique_ptr<OnePass> plan_walk(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_modular_walk(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_transform(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_half_turns(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_lines(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_quarters(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_split(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_table(const Code& code, Budget& budget);
std::unique_ptr<OnePass> plan_information_sets(const Code& code, Budget& budget);

// From the equations, A x = need: decode/.
std::unique_ptr<Method> plan_matching(const Equations& equations, const Values& need);
std::unique_ptr<Method> plan_relaxation(const Equations& equations, const Values& need);
std::unique_ptr<Method> plan_buckets(const Equations& equations, const Values& need);
std::unique_ptr<Method> plan_wrong_cells(const Equations& equations, const Values& need);
std::unique_ptr<Method> plan_syndrome(const Equations& equations, const Values& need);

// From equations whose moduli may differ: lattice/.
class Lattice;
std::unique_ptr<Method> plan_enumeration(Lattice& lattice, const Values& need, Budget& budget);
std::unique_ptr<Method> plan_slices(Lattice& lattice, const Values& need, Budget& budget);
std::unique_ptr<Method> plan_certificates(Lattice& lattice, const Values& need, Budget& budget);

// From equations over the whole numbers: counters/.
class CounterSystem;
std::unique_ptr<Method> plan_counters(CounterSystem& system, const Values& need, Budget& budget);

// From pieces that are each laid once: pieces/.
class PieceSet;
std::unique_ptr<Method> plan_layouts(PieceSet& pieces, const Values& need, Budget& budget);
std::unique_ptr<Method> plan_beam(PieceSet& pieces, const Values& need, Budget& budget);

// From the boards themselves: states/.
struct Start;
std::unique_ptr<Method> plan_a_star(const Start& start);
std::unique_ptr<Method> plan_boards(const Start& start);
std::unique_ptr<Method> plan_narrow(const Start& start);
std::unique_ptr<Method> plan_best_first(const Start& start);

}  // namespace minflip::detail
