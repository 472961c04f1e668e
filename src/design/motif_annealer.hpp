// Finds a board with a motif and a par, by annealing a word of the motif's code. A step adds a generator or two, so the
// board keeps the motif. The word must cost the par; then also be a leader, as far as the kernel's words are known; and
// last, where order matters, be playable. The solver must confirm what it finds.
#pragma once

#include "design/annealer.hpp"
#include "design/motif_boards.hpp"

namespace minflip::detail {

class MotifAnnealer {
 public:
  /// A word at random mixes well, but may be in a part of the code that has no such cost. The cheapest so far is not.
  enum class Start : std::uint8_t { random, cheapest };

  /// `loads` is for the problem's `whole` quotient, and both may be null. The arguments must outlive this.
  MotifAnnealer(const Problem& problem, const Motif& motif, const MotifCode& code, const Transitions& transitions,
                const Quotient* whole, Annealer* loads);

  /// One run, which cools over `length` of work, and takes what it uses off `work`.
  std::optional<Values> draw(std::int64_t par, Start start, double length, Random& random, double& work,
                             Budget& budget);
  /// Of a run that is just long enough to try each generator a few times.
  double short_run() const;

 private:
  /// What a word is judged by. Each includes those before it.
  enum class Stage : std::uint8_t { cost, loads, board };

  void begin(Start start, Random& random);
  void add(const MotifCode::Generator& generator, int times);
  /// Goes on to the later stages, as far as the word passes them. Returns its fault, which is 0 if it passes all.
  std::int64_t advance_stage();
  /// Once it is over `most`, the rest is not counted.
  std::int64_t fault(double most);
  Values board();
  std::int64_t unplayable_presses(Values cells);

  const Problem& problem_;
  const Motif& motif_;
  const MotifCode& code_;
  const Transitions& transitions_;
  MotifWords words_;
  Annealer* loads_;
  std::vector<std::uint32_t> load_places_;  // of each coordinate, in the quotient
  std::vector<MotifCode::Word> cheapest_;   // of each coset
  std::vector<std::int64_t> least_costs_;

  std::size_t coset_ = 0;
  MotifCode::Word word_;
  Stage stage_ = Stage::cost;
  std::int64_t par_ = 0, cost_ = 0, scale_ = 1;
  Values spare_;                           // the states of the spare groups, for this run
  std::vector<std::uint32_t> play_order_;  // of the coordinates, where order matters
  double spent_ = 0;
};

}  // namespace minflip::detail
