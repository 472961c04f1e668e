// One search for the cheapest words: what has been found, and what has been proved. All its methods share it.
#pragma once

#include "algebra/code.hpp"
#include "engine/best_words.hpp"
#include "engine/job.hpp"

namespace minflip::detail {

class Method;

class Search {
 public:
  /// With no word yet. Only the costs of `priced` are read.
  Search(const Code& priced, const Request& asked, Budget& limits, Runner& runner);
  /// Of the coset of `start`.
  Search(const Code& searched, Values start, const Request& asked, Budget& limits, Runner& runner);
  /// For the cheapest word in a part of another search's coset. Whatever it finds is offered to that search too.
  Search(Search& whole, const Code& part, Values start);
  /// One of so many cases, such as the states of a uniform goal. It has the words of the whole, and a bound of its own.
  Search(Search& whole, std::size_t cases);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  const Code& code;
  const Values base;  ///< empty unless it is the search of a coset
  const Request& request;
  Budget& budget;

  bool has_word() const { return !words().empty(); }
  std::int64_t best() const { return found_.cost(); }
  /// The cheapest words so far, in ascending order.
  const std::vector<Values>& words() const { return found_.words(); }
  /// The order in which the best word is pressed, where that matters.
  const std::optional<Sequence>& sequence() const { return sequence_; }
  /// The highest cost of a word that is still wanted.
  std::int64_t ceiling() const { return found_.ceiling(); }
  void offer(Values word);
  /// It takes the place of an answer that is as cheap.
  void offer(Values presses, Sequence sequence, std::int64_t cost);

  /// Records that every word which costs less than `cost` has been offered, or could not have been kept.
  void cover(std::int64_t cost) { covered_ = std::max(covered_, cost); }
  void cover_all() { cover(no_word); }
  /// Takes a cheapest word, or nothing if there is none.
  void settle(std::optional<Values> word);
  std::int64_t covered() const { return covered_; }
  bool finished() const { return covered_ == no_word || covered_ > ceiling() || (request.any && has_word()); }
  std::int64_t lower_bound() const { return std::min(covered_, best()); }

  /// Runs a stage whose finds are words, and offers them. It sets the stage's `ceiling` and `keep`.
  void run(Stage stage);
  /// Runs any other stage.
  std::vector<Find> collect(const Stage& stage);
  /// For what a method keeps between turns. Every case has one like it, and the other methods get as much again.
  void require_share(double bytes) const { budget.require(2 * static_cast<double>(cases_ + 1) * bytes); }

  // The portfolio gives these three.
  std::function<void()> report;  ///< tells of the progress now
  std::function<void()> poll;    ///< for work outside a stage: reports when that is due, and throws Stopped
  /// Runs the stage that a method makes of this input.
  std::function<std::vector<Find>(Method&, const std::string& input)> run_stage;

  /// The work that is expected after the next stage, for the estimate of the time left.
  double work_ahead = 0;
  double held_bytes = 0;    ///< by the plain and the narrow search of the boards
  std::string_view method;  ///< that last found or proved something
  std::string_view leader;  ///< the tree that last raised the bound, if one has
  bool promising = false;   ///< whether a tree has come near enough to the best word that it may well finish

 private:
  Runner& runner_;
  Search* whole_ = nullptr;
  BestWords own_{request.keep, no_word};
  BestWords& found_ = own_;
  std::optional<Sequence> sequence_;
  std::int64_t covered_ = 0;
  std::size_t cases_ = 1;
};

}  // namespace minflip::detail
