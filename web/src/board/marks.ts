import type { Run, Step } from "../runs";
import { times } from "../words";
import type { Scene } from "./scene";

export interface Mark {
  kind: "press" | "next" | "later" | "done" | "suspect" | "slip" | "cover";
  badge?: string;
  /** What a screen reader says for it. */
  said: string;
}

export interface Marks {
  cells?: Map<number, Mark>;
  moves?: Map<number, Mark>;
}

const countBadge = (count: number) => (count > 1 ? `×${count}` : "");

export const nextMark = (count = 1): Mark => ({ kind: "next", badge: countBadge(count), said: "press this next" });

/** Rings on the moves to press: with how often, or with their turns where order matters. Ticks on those that are done. */
export function pressMarks({ layout }: Scene, steps: Step[], kind: Mark["kind"] = "press"): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  for (const { move, left } of steps) if (left === 0) marks.set(move, { kind: "done", badge: "✓", said: "done" });
  const turns = new Map<number, string>();
  steps.forEach(({ move, left }, index) => {
    if (left === 0) return;
    if (layout.ordered && steps.length > 1) {
      const badge = [turns.get(move), `${index + 1}${countBadge(left)}`].filter(Boolean).join(", ");
      turns.set(move, badge);
      marks.set(move, { kind, badge, said: `press at step ${badge}` });
    } else marks.set(move, { kind, badge: countBadge(left), said: `press ${times(left)}` });
  });
  return marks;
}

export const hintMarks = (run: Run | undefined): Marks =>
  run ? { moves: new Map([[run.move, nextMark(run.count)]]) } : {};
