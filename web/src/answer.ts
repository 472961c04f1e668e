// Keeps the player's place in an answer, and the best answer that any search has found.
import { formatFragment, puzzleOf, optionsOf } from "./address";
import type { Result } from "minflip";
import { type Search, useSearch } from "./core/search";
import { type Run, runsOf, ticked } from "./runs";
import { type Page, write } from "./session";

/** What a search found for the board after the presses `from`, which cost `spent`. */
interface Plan {
  from: number[];
  spent: number;
  result: Result;
  runs: Run[] | undefined;
}

export interface Answer {
  search: Search<Result>;
  result: Result | undefined;
  /** The way on, with the presses made since it was found ticked off; absent until there is one. */
  runs: Run[] | undefined;
  /** Whether the last press left the way that was shown. */
  strayed: boolean;
}

const maxBoards = 16;
const maxPlans = 32;
const known = new Map<string, Plan[]>();

/** The plans for a board. Those of the boards that were used longest ago are forgotten. */
function plansFor(key: string): Plan[] {
  const plans = known.get(key) ?? [];
  known.delete(key);
  known.set(key, plans);
  for (const old of [...known.keys()].slice(0, -maxBoards)) known.delete(old);
  return plans;
}

const proved = ({ status }: Result) => status === "optimal" || status === "unsolvable";

const byMerit = (a: Plan, b: Plan) =>
  Number(proved(b.result)) - Number(proved(a.result)) ||
  (a.result.misses ?? 0) - (b.result.misses ?? 0) ||
  a.spent + (a.result.cost ?? 0) - b.spent - (b.result.cost ?? 0) ||
  (b.result.lower_bound ?? 0) - (a.result.lower_bound ?? 0);

/** The best of the plans that the presses have kept to. */
function followed(plans: Plan[], pressed: number[], ordered: boolean): Plan | undefined {
  for (const plan of plans.toSorted(byMerit)) {
    if (!plan.from.every((move, index) => move === pressed[index])) continue;
    const runs = ticked(plan.runs ?? [], pressed.slice(plan.from.length), ordered);
    if (runs) return { ...plan, runs: plan.runs && runs };
  }
  return undefined;
}

/** The way on after some presses. It searches again only where they leave every way that is known. */
export function useAnswer(page: Page, pressed: number[], wanted: boolean): Answer {
  const { core, minflip, address, layout } = page;
  const closest = address.closest === "1";
  const plans = wanted
    ? plansFor(formatFragment({ ...puzzleOf(address), name: undefined, closest: address.closest }))
    : [];

  const before = followed(plans, pressed, layout.ordered);
  const from = before?.from ?? pressed;
  const open = wanted && !(before && proved(before.result));
  const start = open && from.length > 0 ? core("press", { address: puzzleOf(address), moves: from }) : undefined;
  const board = start ? write(page, start.cells) : (address.board ?? layout.board);
  const input = { board, ...optionsOf(address), closest, slips: !closest };
  const search = useSearch(open ? input : undefined, ({ board, ...options }, hooks) =>
    minflip.background.solve(board, { ...options, ...hooks }),
  );

  const found = search.value ?? search.progress?.answer;
  if (found && found.status !== "unknown" && !plans.some(({ result }) => result === found)) {
    const runs = found.status === "unsolvable" ? undefined : runsOf(found);
    const stale = plans.findIndex(({ result }) => result !== before?.result);
    if (plans.length === maxPlans) plans.splice(stale, 1);
    plans.push({ from, spent: start?.cost ?? 0, result: found, runs });
  }
  const plan = followed(plans, pressed, layout.ordered);
  const strayed = plan?.from.length === pressed.length && plans.some((other) => other.from.length < pressed.length);
  return { search, result: plan?.result ?? found, runs: plan?.runs, strayed };
}
