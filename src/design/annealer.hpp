// Finds a leader of a given cost at random: it starts from any combination of that cost, and anneals it until no kernel
// word is overloaded. That proves it a leader if the annealer knows every word; of a large kernel it knows only those
// that it has been taught, and the solver must confirm what it finds. A step costs one pass over the words that it
// knows.
#pragma once

#include "base/random.hpp"
#include "design/quotient.hpp"

namespace minflip::detail {

class Annealer {
 public:
  /// `part` must outlive the annealer. With `unique`, it seeks leaders that are alone in their class.
  Annealer(const Quotient& part, bool unique, double most_words);

  /// Whether it knows every word, so that what it finds is proved to be a leader.
  bool complete() const { return complete_; }
  double step_work() const { return 100 + 2 * static_cast<double>(known_); }
  void learn(const Counts& word);

  /// Takes its steps off `work`, and gives up when none is left.
  std::optional<Counts> climb(std::int64_t par, Random& random, double& work, Budget& budget);

  // For building a leader press by press.
  void clear();
  bool try_press(std::size_t move, bool backward);
  const Counts& counts() const { return counts_; }

  // For a search that chooses the counts itself.
  /// Returns the work that it took.
  double set_count(std::size_t move, int count);
  /// 0 if no known word shows that the counts are not a leader.
  std::int64_t overload() const;

  /// No one temperature suits every kernel, so each run draws its own, and cools from it.
  static double random_heat(std::int64_t weight, Random& random);
  /// A step may raise the fault by this times the temperature.
  static double luck(Random& random);

 private:
  void scatter(std::int64_t par, Random& random);
  bool anneal(std::int64_t par, std::uint64_t steps, Random& random, Budget& budget);
  int units(std::size_t move) const { return part_.kernel.costs[move].units[counts_[move]]; }
  bool is_full(std::size_t move) const { return units(move) == part_.kernel.costs[move].most_units(); }
  /// The step of 1 or -1 that is one press more, of a move that is not full; and one less, of one that is pressed.
  int step_out(std::size_t move, Random& random) const;
  int step_in(std::size_t move) const;
  /// A move that is pressed, or else one that is not full; the part's size if there is none.
  std::size_t pick(bool pressed, Random& random) const;
  void shift(std::size_t move, int step);

  const Quotient& part_;
  bool unique_, complete_;
  std::int64_t max_word_cost_;  // loads have 32 bits
  std::size_t stride_ = 0, known_ = 0, taught_ = 0;
  Counts words_;  // `stride_` entries for each move
  std::vector<std::int32_t> capacities_, rooms_;
  Counts counts_;
  std::int64_t cost_ = 0;
  bool even_costs_ = true;
  double spent_ = 0;
};

}  // namespace minflip::detail
