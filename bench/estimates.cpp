// Solves the board on standard input, on one thread. Prints the seconds, then the least and the greatest ratio of the
// time that was said to be left to the time that was, over the reports from a twentieth of the way, by either measure.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>
#include <minflip/minflip.hpp>

int main() try {
  struct Report {
    double at, fraction, left;
  };
  constexpr double start = 1.0 / 20, shortest = 0.1;  // a time left of less is not worth a comparison

  const minflip::Puzzle puzzle = minflip::Puzzle::load("lights-out");
  const minflip::Board board = puzzle.board(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  const auto began = std::chrono::steady_clock::now();
  const auto now = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(); };
  std::vector<Report> reports;
  const auto keep = [&](const minflip::Progress& progress) {
    if (progress.fraction && progress.seconds_left)
      reports.push_back({now(), *progress.fraction, *progress.seconds_left});
  };
  minflip::Solver(puzzle).solve(board, {}, {.threads = 1, .progress = keep});

  const double total = now();
  std::vector<double> ratios;
  for (const auto& [at, fraction, left] : reports)
    if ((fraction >= start || at >= start * total) && total - at >= shortest) ratios.push_back(left / (total - at));
  if (ratios.empty()) ratios.push_back(1);
  std::cout << total << ' ' << std::ranges::min(ratios) << ' ' << std::ranges::max(ratios) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
