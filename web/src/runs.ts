// Presses as runs of one move, since a counter's button may be pressed billions of times.
import type { Result } from "minflip";

export interface Run {
  move: number;
  count: number;
}

/** A run of an answer. */
export interface Step extends Run {
  /** How many of its presses are still to be made. */
  left: number;
}

const longestSpeltOut = 3;

/** With no empty run, and no two of one move in a row. */
export function joined(runs: Run[]): Run[] {
  const all: Run[] = [];
  for (const { move, count } of runs) {
    const last = all.at(-1);
    if (last?.move === move) last.count += count;
    else if (count > 0) all.push({ move, count });
  }
  return all;
}

export const total = (runs: Run[]) => runs.reduce((sum, { count }) => sum + count, 0);

/** An address numbers moves from 1, as a puzzle file does its cells. */
export function parsePressed(text = ""): Run[] {
  const runs = (text ? text.split(",") : []).map((run) => run.split("x").map(Number));
  return joined(runs.map(([number = 1, count = 1]) => ({ move: number - 1, count })));
}

export function formatPressed(runs: Run[]): string {
  const spelt = ({ move, count }: Run) =>
    count > longestSpeltOut ? `${move + 1}x${count}` : Array<string>(count).fill(String(move + 1));
  return joined(runs).flatMap(spelt).join(",");
}

/** The first so many presses, and the rest. */
export function split(runs: Run[], presses: number): [first: Run[], rest: Run[]] {
  const [first, rest]: [Run[], Run[]] = [[], []];
  let wanted = presses;
  for (const { move, count } of runs) {
    const taken = Math.min(count, Math.max(wanted, 0));
    first.push({ move, count: taken });
    rest.push({ move, count: count - taken });
    wanted -= taken;
  }
  return [joined(first), joined(rest)];
}

/** What was pressed after `beginning`, or nothing if the presses do not begin so. */
export function after(pressed: Run[], beginning: Run[]): Run[] | undefined {
  const [first, rest] = split(pressed, total(beginning));
  return formatPressed(first) === formatPressed(beginning) ? rest : undefined;
}

export function runsOf({ sequence, presses = [] }: Result): Run[] {
  return joined(sequence?.map((move) => ({ move, count: 1 })) ?? presses.map((count, move) => ({ move, count })));
}

/** An answer with these presses ticked off, or nothing if the presses stray from it. */
export function ticked(answer: Run[], pressed: Run[], ordered: boolean): Step[] | undefined {
  const steps = answer.map((run) => ({ ...run, left: run.count }));
  const byMove = new Map(steps.map((step) => [step.move, step]));
  let place = 0;
  for (const { move, count } of pressed) {
    const step = ordered ? steps[place] : byMove.get(move);
    if (step?.move !== move || step.left < count) return undefined;
    step.left -= count;
    if (step.left === 0) place++;
  }
  return steps;
}

/** What is still to be pressed. */
export const due = (steps: Step[]): Run[] => steps.flatMap(({ move, left }) => (left > 0 ? { move, count: left } : []));
