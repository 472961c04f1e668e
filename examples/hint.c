/* A game's hint button: the fewest presses for a board of Lights Out, and one of them.
 *
 *   cc hint.c $(pkg-config --cflags --libs minflip) -o hint && ./hint 110/101/011
 */
#include <minflip/minflip.h>
#include <stdio.h>

int main(int argc, char** argv) {
  minflip_solver* solver = minflip_new();
  const int status = minflip_solve(solver, argc > 1 ? argv[1] : "110/101/011");
  if (status < 0) {
    fprintf(stderr, "%s\n", minflip_error(solver));
  } else if (status != MINFLIP_OPTIMAL) {
    puts(status == MINFLIP_UNSOLVABLE ? "There is no solution." : "The search was stopped.");
  } else if (minflip_hint(solver) < 0) {
    puts("0 to go: it is solved.");
  } else {
    printf("%lld to go: press cell %lld, counting from 0 in reading order.\n", (long long)minflip_cost(solver),
           (long long)minflip_hint(solver));
  }
  minflip_free(solver);
  return status < 0 ? 2 : status != MINFLIP_OPTIMAL;
}
