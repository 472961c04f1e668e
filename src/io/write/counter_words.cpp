#include "io/write/counter_words.hpp"

#include <fmt/format.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_named_weights = 40;

// "2 × A − B + C".
std::string sum_words(const Rules& rules, const Values& weights) {
  std::string text;
  for_each_nonzero(weights, [&](std::size_t cell, std::int64_t weight) {
    text += text.empty() ? (weight < 0 ? "−" : "") : (weight < 0 ? " − " : " + ");
    if (std::abs(weight) != 1) text += fmt::format("{} × ", std::abs(weight));
    text += rules.spec().is_grid ? '(' + cell_name(rules, cell) + ')' : cell_name(rules, cell);
  });
  return text;
}

}  // namespace

std::string counter_certificate_words(const Rules& rules, const Board& board, const Result& result) {
  using Sum = boost::multiprecision::int128_t;
  Sum here = 0, wanted = 0;
  for_each_nonzero(result.certificate, [&](std::size_t cell, std::int64_t weight) {
    here += Sum(weight) * board.cells[cell];
    wanted += Sum(weight) * rules.target(cell);
  });
  const std::string sum = support_size(result.certificate) <= most_named_weights
                              ? sum_words(rules, result.certificate)
                              : "the sum of the counters, each times the weight that --json gives it";
  const std::string_view whichever = rules.uniform() ? ", whichever number they all end at" : "";
  if (result.modulus == 0)
    return fmt::format("Take {}. No press raises that. It is {} on this board, and must become {}{}.", sum, here.str(),
                       wanted.str(), whichever);
  const auto remainder = [&](const Sum& total) {
    return static_cast<std::int64_t>((total % result.modulus + result.modulus) % result.modulus);
  };
  return fmt::format(
      "Take {}, and divide by {}. No press changes the remainder. It is {} on this board, and must become {}{}.", sum,
      result.modulus, remainder(here), remainder(wanted), whichever);
}

}  // namespace minflip::detail
