/* minflip for C99, and for any language that can call C: the fewest presses for a toggle puzzle, proved.
 *
 * Memory.   You free one thing: the solver. It copies what you pass in, and owns every string that it returns.
 * Errors.   A call that can fail returns a negative minflip_status, and minflip_error says why. The solver stays
 *           usable. A null solver is an error too, and a getter then gives what it gives for "none".
 * Threads.  Use a solver from one thread at a time; separate solvers share nothing. Only minflip_cancel and
 *           minflip_resume may be called while another thread is using the solver.
 * Text is UTF-8, and so are paths. Cells and moves are numbered from 0, in reading order.
 */
#ifndef MINFLIP_MINFLIP_H
#define MINFLIP_MINFLIP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A puzzle, the options for working on it, and the last results. */
typedef struct minflip_solver minflip_solver; /* NOLINT(modernize-use-using) */

enum minflip_status {
  MINFLIP_OK = 0,
  MINFLIP_OPTIMAL = 1,    /* an answer, proved shortest */
  MINFLIP_FEASIBLE = 2,   /* an answer that works, not proved shortest */
  MINFLIP_UNSOLVABLE = 3, /* proved */
  MINFLIP_UNKNOWN = 4,    /* stopped before any answer was found */
  MINFLIP_BAD_INPUT = -1,
  MINFLIP_TOO_LARGE = -2, /* the memory ran out, or the rules cannot be read within the limits */
  MINFLIP_FAULT = -3      /* in minflip itself */
};

enum minflip_stop {
  MINFLIP_STOP_NONE = 0,
  MINFLIP_STOP_TIME = 1,
  MINFLIP_STOP_MEMORY = 2,
  MINFLIP_STOP_COUNT = 3, /* there are more than "max-solutions", or minflip_generate gave up */
  MINFLIP_STOP_SIGNAL = 4 /* by minflip_cancel, or by the progress callback */
};

enum minflip_verdict {
  MINFLIP_LEVEL_OK = 0,
  MINFLIP_LEVEL_DUPLICATE = 1,
  MINFLIP_LEVEL_WRONG_PAR = 2,
  MINFLIP_LEVEL_UNKNOWN = 3,
  MINFLIP_LEVEL_UNSOLVABLE = 4,
  MINFLIP_LEVEL_INVALID = 5,
  MINFLIP_LEVEL_WRONG_PRESSES = 6
};

const char* minflip_version(void);

/* Plain Lights Out, with no options set. Null if there is no memory. */
minflip_solver* minflip_new(void);
/* Not while a call on it is running. Null is ignored. */
void minflip_free(minflip_solver* solver);

/* Of the last call that returns a status, and valid until the next: why it failed, and what it went on without, such as
 * a pack's keys that were not read (a line each). Never null; empty if there is nothing to say. */
const char* minflip_error(const minflip_solver* solver);
const char* minflip_warnings(const minflip_solver* solver);

/* The parts of that error, for a game that words its own. What is unknown is empty, or 0. Options go by the names that
 * minflip_set takes. */
const char* minflip_error_cause(const minflip_solver* solver);
const char* minflip_error_option(const minflip_solver* solver); /* whose value is at fault */
const char* minflip_error_source(const minflip_solver* solver); /* such as a file's name */
size_t minflip_error_line(const minflip_solver* solver);        /* from 1 */
const char* minflip_error_advice(const minflip_solver* solver);
const char* minflip_error_advised_option(const minflip_solver* solver); /* that would mend it */

/* ---- The puzzle, and the options ---- */

/* Sets one of the command line's options for rules, answers, levels or limits, by its name with no dashes before it:
 * ("size", "4x4"), ("wrap", "true"), ("time-limit", "0.5"). It holds until it is set again; a null value takes it away.
 * "puzzle" is a built-in name or a path, and "rules" the text of a puzzle file: each replaces the other. "avoid" is the
 * text of a pack. If it fails, nothing has changed. An option that needs another, as "max-solutions" needs "all", is
 * refused by the work that would use it. */
int minflip_set(minflip_solver* solver, const char* name, const char* value);
/* The same for the contents of a file, which need no NUL at their end and may be UTF-16. */
int minflip_set_bytes(minflip_solver* solver, const char* name, const void* bytes, size_t size);
/* Reads the rules now, to see their errors. Otherwise the first call that needs them does. */
int minflip_prepare(minflip_solver* solver);

/* Called on the working thread, about ten times a second. What is not known is negative. Return nonzero to stop this
 * piece of work. It must return, and must neither free this solver nor give it work. */
typedef int (*minflip_progress)(void* context, double fraction, double seconds_left, /* NOLINT(modernize-use-using) */
                                int64_t best, int64_t lower_bound);
/* A null callback takes it away. */
int minflip_on_progress(minflip_solver* solver, minflip_progress callback, void* context);

/* From any thread, or a signal handler: stops the work that is running, and any that starts before minflip_resume.
 * That is no error. The work returns the best that it has, and minflip_stopped gives MINFLIP_STOP_SIGNAL. */
void minflip_cancel(minflip_solver* solver);
void minflip_resume(minflip_solver* solver);

/* ---- Solving ---- */

/* These return the answer's status, or an error. The board is text such as "010/110/011", or null for the puzzle's own
 * start; or a state for each cell, row by row, counted from 0 whatever the symbols. In an array the holes are those of
 * the option "mask", and may hold anything; a hexagon is one row, and needs the option "size". */
int minflip_solve(minflip_solver* solver, const char* board);
int minflip_solve_cells(minflip_solver* solver, const uint8_t* cells, size_t rows, size_t columns);
/* The same for numbers of any size, as counters ("ends" as "none") need. */
int minflip_solve_numbers(minflip_solver* solver, const int64_t* cells, size_t rows, size_t columns);

/* Of the last board. With no answer, the first five give -1 and the others 0. */
int64_t minflip_cost(const minflip_solver* solver);        /* the number of presses, or their total cost */
int64_t minflip_hint(const minflip_solver* solver);        /* the move to press next; -1 if it is solved */
int64_t minflip_misses(const minflip_solver* solver);      /* the cells left wrong: 0 unless "closest" is set */
int64_t minflip_runs(const minflip_solver* solver);        /* with "fewest" as "runs"; otherwise -1 */
int64_t minflip_lower_bound(const minflip_solver* solver); /* proved; known for MINFLIP_UNKNOWN too */
size_t minflip_move_count(const minflip_solver* solver);
uint32_t minflip_presses(const minflip_solver* solver, size_t move); /* how often to press it, or UINT32_MAX if more */
int64_t minflip_press_count(const minflip_solver* solver, size_t move); /* the same in full, as counters may need */
/* With pieces: how many there are, and the row and column of each one's top left corner. Otherwise 0, -1 and -1. */
size_t minflip_piece_count(const minflip_solver* solver);
int64_t minflip_piece_row(const minflip_solver* solver, size_t piece);
int64_t minflip_piece_column(const minflip_solver* solver, size_t piece);
/* Where order matters: how many presses there are, and the move of each. Otherwise, and past the end, 0 and -1. */
size_t minflip_sequence_length(const minflip_solver* solver);
int64_t minflip_sequence(const minflip_solver* solver, size_t step);

/* ---- Levels ---- */

/* Makes levels by the options "par", which all but pieces need, "count", "seed", "unique", "symmetry", "keep" and
 * "avoid". If it makes fewer than were asked for and was not stopped, it is proved that no more exist. */
int minflip_generate(minflip_solver* solver);
/* Audits the contents of a pack: JSON, CSV or plain boards. A bad level is a verdict, and no error. */
int minflip_check(minflip_solver* solver, const void* pack, size_t size);

/* Of the last of those two calls. Solving leaves them as they are. */
size_t minflip_level_count(const minflip_solver* solver);
int64_t minflip_level_par(const minflip_solver* solver, size_t level); /* the true par; -1 if none is proved */
int minflip_level_verdict(const minflip_solver* solver, size_t level); /* past the end, MINFLIP_LEVEL_INVALID */
const char* minflip_level_error(const minflip_solver* solver,
                                size_t level); /* why its text or presses are bad, or "" */
/* Of a generated level: its text, or else null; and the number of its cells, of which it copies as many as fit. */
const char* minflip_level_board(const minflip_solver* solver, size_t level);
size_t minflip_level_cells(const minflip_solver* solver, size_t level, uint8_t* cells, size_t capacity);
/* The largest par that the rules allow, if minflip_generate was asked for more and knows it; or else -1. */
int64_t minflip_largest_par(const minflip_solver* solver);
/* With "symmetry" or "keep", where no board has the par: up to two pars that have one, in ascending order, and then -1;
 * and 1 if it is proved that none is nearer on either side. */
int64_t minflip_nearest_par(const minflip_solver* solver, size_t index);
int minflip_nearest_proved(const minflip_solver* solver);

/* ---- Of the last solve, generate or check ---- */

int minflip_stopped(const minflip_solver* solver); /* a minflip_stop */
/* All of it, as solve --json, generate --json-array or check --json (an object a line) prints it; null if it failed.
 * Valid until the next of those calls has returned. */
const char* minflip_json(minflip_solver* solver);

#ifdef __cplusplus
}
#endif

#endif
