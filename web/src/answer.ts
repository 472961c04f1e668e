// Keeps the player's place in an answer, and the best answer that any search has found.
import type { Result, SolveOptions } from "minflip";
import { formatFragment, optionsOf, type Puzzle } from "./address";
import { placings, unlaid } from "./board/pieces";
import { type Search, useSearch } from "./core/search";
import { after, formatPressed, type Run, runsOf, type Step, ticked, total } from "./runs";
import { here, open, type Session } from "./session";
import { type Plan, storedPlans, storePlans } from "./store/answers";

export interface Answer {
  search: Search<Result>;
  result: Result | undefined;
  /** The way on, with the presses made since it was found ticked off; absent until there is one. */
  steps: Step[] | undefined;
  /** Whether the last press left the way that was shown. */
  strayed: boolean;
}

const maxBoards = 16;
const maxPlans = 32;
const known = new Map<string, Plan[]>();

/** The plans for a board. Those of the boards that were used longest ago are forgotten. */
function plansFor(key: string): Plan[] {
  const plans = known.get(key) ?? storedPlans(key);
  known.delete(key);
  known.set(key, plans);
  for (const old of [...known.keys()].slice(0, -maxBoards)) known.delete(old);
  return plans;
}

const proved = ({ status }: Result) => status === "optimal" || status === "unsolvable";

const runsInAll = ({ from, result }: Plan) => (result.runs === undefined ? 0 : from.length + result.runs);

const byMerit = (a: Plan, b: Plan) =>
  Number(proved(b.result)) - Number(proved(a.result)) ||
  (a.result.misses ?? 0) - (b.result.misses ?? 0) ||
  runsInAll(a) - runsInAll(b) ||
  a.spent + (a.result.cost ?? 0) - b.spent - (b.result.cost ?? 0) ||
  (b.result.lower_bound ?? 0) - (a.result.lower_bound ?? 0);

/** The best of the plans that the presses have kept to. */
function followed(plans: Plan[], pressed: Run[], ordered: boolean): { plan?: Plan; steps?: Step[] | undefined } {
  for (const plan of plans.toSorted(byMerit)) {
    const since = after(pressed, plan.from);
    const steps = since && ticked(plan.runs ?? [], since, ordered);
    if (steps) return { plan, steps: plan.runs && steps };
  }
  return {};
}

/** What is asked of the solver, and all that its answer depends on. */
function question({ closest, fewest, ...puzzle }: Puzzle): Puzzle {
  const wish = closest ? { closest } : { fewest: fewest === "runs" ? fewest : undefined };
  return { ...puzzle, ...wish, colours: undefined, start: undefined, pressed: undefined };
}

function inputFor(start: Session): SolveOptions & { board: string; slips: boolean } {
  const { closest, fewest } = question(start.puzzle);
  const puzzle = here(start);
  const wish = { closest: closest !== undefined, fewest: fewest as SolveOptions["fewest"] };
  return { ...optionsOf(puzzle), ...wish, board: puzzle.board ?? start.layout.board, slips: !wish.closest };
}

/** The way on after some presses. It searches again only where they leave every way that is known. */
export function useAnswer(session: Session, pressed: Run[], wanted: boolean): Answer {
  const { puzzle, layout } = session;
  const key = formatFragment(question({ ...puzzle, board: layout.board }));
  const plans = wanted ? plansFor(key) : [];

  const { plan: before } = followed(plans, pressed, layout.ordered);
  const from = before?.from ?? pressed;
  const unsettled = wanted && !(before && (proved(before.result) || before.stopped));
  const isHere = formatPressed(from) === formatPressed(session.pressed);
  const start = !unsettled ? undefined : isHere ? session : open({ ...puzzle, pressed: formatPressed(from) });
  const left = unlaid(layout, from);
  const allLaid = layout.pieces !== null && left.length === 0;
  const search = useSearch(start && !allLaid ? inputFor(start) : undefined, (minflip, { board, ...options }, hooks) =>
    minflip.background.solve(board, { ...options, ...hooks }),
  );

  const keep = () => {
    const { plan } = followed(plans, pressed, layout.ordered);
    if (plan)
      storePlans(key, [plan, ...plans.filter((other) => other !== plan && other.from.length === 0).sort(byMerit)]);
  };
  const add = (result: Result | undefined) => {
    if (!start || !result || result.status === "unknown" || plans.some((plan) => plan.result === result)) return;
    const found = layout.pieces ? placings(layout, left, result.places ?? []) : runsOf(result);
    const stale = plans.findIndex((plan) => plan !== before);
    if (plans.length === maxPlans) plans.splice(stale, 1);
    plans.push({ from, spent: start.position.cost, result, runs: result.status === "unsolvable" ? undefined : found });
    if (search.live.current) keep(); // it took long enough to report
  };
  const found = search.value ?? search.progress?.answer;
  // With no piece left to lay, the board is its own verdict.
  add(allLaid && start ? { status: start.position.wrong.length > 0 ? "unsolvable" : "optimal", cost: 0 } : found);

  const stop = () => {
    const { answer, lower_bound = 0 } = search.live.current ?? {};
    search.stop();
    add(answer && { ...answer, lower_bound });
    const { plan } = followed(plans, pressed, layout.ordered);
    if (plan) plan.stopped = true;
    keep();
  };
  const restart = () => {
    for (const plan of plans) plan.stopped = false;
    keep();
    search.restart();
  };

  const { plan, steps } = followed(plans, pressed, layout.ordered);
  const made = total(pressed);
  const strayed = plan !== undefined && total(plan.from) === made && plans.some((other) => total(other.from) < made);
  const state = plan?.stopped ? "stopped" : search.state;
  return { search: { ...search, state, stop, restart }, result: plan?.result ?? found, steps, strayed };
}
