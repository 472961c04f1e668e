// An answer as runs of one move.
import type { Result } from "minflip";

export interface Run {
  move: number;
  count: number;
  /** How many of its presses are still to be made. */
  left: number;
}

export function runsOf({ sequence, presses = [] }: Result): Run[] {
  if (!sequence) return presses.flatMap((count, move) => (count > 0 ? { move, count, left: count } : []));
  const runs: Run[] = [];
  for (const move of sequence) {
    let run = runs.at(-1);
    if (run?.move !== move) runs.push((run = { move, count: 0, left: 0 }));
    run.left = ++run.count;
  }
  return runs;
}

/** The runs with these presses ticked off, or nothing if the presses stray from them. */
export function ticked(runs: Run[], pressed: number[], ordered: boolean): Run[] | undefined {
  const after = runs.map((run) => ({ ...run }));
  const byMove = new Map(after.map((run) => [run.move, run]));
  let place = 0;
  for (const move of pressed) {
    const run = ordered ? after[place] : byMove.get(move);
    if (run?.move !== move || run.left === 0) return undefined;
    if (--run.left === 0) place++;
  }
  return after;
}

export const pressesLeft = (runs: Run[]) => runs.reduce((sum, { left }) => sum + left, 0);
