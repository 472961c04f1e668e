// What flip_game.c does, by the quickest way in C++: a board's cells are written as one word.
#include <cstdio>
#include <ctime>
#include <minflip/minflip.hpp>

int main(int argc, char** /*argv*/) {
  std::vector<std::string> texts(65536, "wwww/wwww/wwww/wwww");
  for (std::size_t board = 0; board < texts.size(); board++)
    for (std::size_t cell = 0; cell < 16; cell++) texts[board][cell + cell / 4] = "wb"[board >> cell & 1];
  const std::clock_t began = std::clock();
  long long total = 0;
  const auto puzzle = minflip::Puzzle::load("flip-game");
  minflip::Solver solver(puzzle);
  minflip::Board cells = puzzle.filled(0);
  for (std::size_t board = 0; board < texts.size(); board++) {
    cells.cells.words()[0] = board;
    const minflip::Result result = argc > 1 ? solver.solve(puzzle.board(texts[board])) : solver.solve(cells);
    if (result.status == minflip::Status::optimal) total += result.cost;
  }
  std::printf("%f %lld\n", static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC, total);
}
