/* Solves every Flip Game board through the C API, from cells or, with any argument, from text. Prints the seconds and
 * the sum of the costs, as flip_game.cpp does. */
#include <minflip/minflip.h>
#include <stdio.h>
#include <time.h>

static uint8_t cells[65536][16];
static char texts[65536][20];

int main(int argc, char** argv) {
  (void)argv;
  for (int board = 0; board < 65536; board++)
    for (int cell = 0; cell < 16; cell++) {
      cells[board][cell] = board >> cell & 1;
      texts[board][cell + cell / 4] = "wb"[board >> cell & 1];
      if (cell % 4 == 3 && cell != 15) texts[board][cell + cell / 4 + 1] = '/';
    }
  const clock_t began = clock();
  long long total = 0;
  minflip_solver* solver = minflip_new();
  minflip_set(solver, "puzzle", "flip-game");
  for (int board = 0; board < 65536; board++) {
    const int status = argc > 1 ? minflip_solve(solver, texts[board]) : minflip_solve_cells(solver, cells[board], 4, 4);
    if (status == MINFLIP_OPTIMAL) total += minflip_cost(solver);
  }
  minflip_free(solver);
  printf("%f %lld\n", (double)(clock() - began) / CLOCKS_PER_SEC, total);
  return 0;
}
