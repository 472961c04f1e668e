// The answers that took a while to find, so that a reload keeps them.
import type { Result } from "minflip";
import type { Run } from "../runs";
import { readIfSound, write } from "./records";

/** What a search found for the board after the presses `from`, which cost `spent`. */
export interface Plan {
  from: Run[];
  spent: number;
  result: Result;
  /** Absent if there is no solution. */
  runs?: Run[] | undefined;
  /** Whether the player has settled for it. */
  stopped?: boolean;
}

interface Entry {
  key: string;
  build: string;
  plans: Plan[];
}

const maxEntries = 6;
const maxPlans = 4;
const build = import.meta.url; // it holds a hash of the page and its solver

const entries = () => (readIfSound("answers") as { entries?: Entry[] } | undefined)?.entries ?? [];

export function storedPlans(key: string): Plan[] {
  const entry = entries().find((entry) => entry.key === key);
  if (!entry || entry.build === build) return entry?.plans ?? [];
  // Another build's presses still work, but this one makes its own proofs.
  return entry.plans.flatMap((plan) =>
    plan.runs ? { ...plan, result: { ...plan.result, status: "feasible" as const, lower_bound: 0 } } : [],
  );
}

/** The most wanted come first. */
export function storePlans(key: string, plans: Plan[]) {
  const brief = plans
    .slice(0, maxPlans)
    .map((plan) => ({ ...plan, result: { ...plan.result, presses: undefined, sequence: undefined } }));
  const others = entries().filter((entry) => entry.key !== key);
  write("answers", { entries: [{ key, build, plans: brief }, ...others].slice(0, maxEntries) });
}
