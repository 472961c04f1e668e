import type { Answer } from "../answer";
import type { Saying } from "../controls";
import { isLoaded } from "../core/solver";
import { due, type Run, total } from "../runs";
import type { Session } from "../session";
import { capital, cellNoun, counted, isMechanism, presses, runNoun } from "../words";

const countsRuns = ({ puzzle }: Session) => puzzle.fewest === "runs" && !puzzle.closest;

/** How much these are, in what the answer has the fewest of. */
export function amount(session: Session, runs: Run[]): string {
  if (session.layout.pieces) return counted(runs.length, "piece");
  return countsRuns(session) ? counted(runs.length, runNoun(session)) : presses(total(runs));
}

/** What to say while there is no way to show. */
export function obstacle({ search, result }: Answer): Saying {
  if (result?.status === "unsolvable")
    return { tone: "bad", headline: "No way on from here", detail: "There is no solution from this board." };
  if (search.state === "running") return { headline: isLoaded() ? "Solving…" : "Loading the solver…" };
  if (search.state === "failed")
    return { tone: "bad", headline: "The search failed", detail: capital(search.error ?? "") };
  const detail =
    result?.stopped === "memory" ? "It needs more memory than this page may use." : "The search ended early.";
  return { headline: "No answer yet", detail };
}

/** When no press is left to make. */
export function finished(session: Session): Saying {
  const { pressed, position } = session;
  if (position.wrong.length > 0)
    return { headline: "Done", detail: `That leaves ${counted(position.wrong.length, cellNoun(session))} wrong.` };
  return pressed.length > 0
    ? { tone: "good", headline: "Solved!", detail: `That took ${amount(session, pressed)}.` }
    : { tone: "good", headline: "0 presses", detail: "This board is already solved. To copy yours, tap Edit." };
}

/** For a player on the way. It is called the shortest only if the core has proved that. */
export function wayWords({ layout }: Session, { result, strayed }: Answer): string {
  if (layout.pieces) return strayed ? "The rest have new places." : "";
  if (result?.status !== "optimal" || result.misses !== undefined) return "By the best way found.";
  return strayed ? "This is a new shortest way." : "By a shortest way.";
}

/** Of the whole answer, before any press. */
export function verdict(session: Session, answer: Answer): Saying {
  const { layout, buttons } = session;
  const { search, result, steps } = answer;
  if (!result || !steps) return obstacle(answer);
  const proved = result.status === "optimal";
  const count = total(steps);
  const headline = amount(session, due(steps));

  if (result.misses) {
    const left = `${headline} ${count === 1 ? "leaves" : "leave"} ${counted(result.misses, cellNoun(session))} wrong`;
    return proved
      ? { headline: "There is no solution", detail: `${left}, and no way leaves fewer.` }
      : { headline: "The closest so far", detail: `${left}.` };
  }
  if (count === 0) return finished(session);
  if (result.misses === 0) return { headline, detail: "They solve it, but there may be a shorter way." };
  if (layout.pieces)
    return { tone: "good", headline, detail: "Each has a place, and together they solve it. Lay them one at a time." };

  const cost = layout.unitCosts ? "" : `They cost ${result.cost ?? 0}. `;
  const how = `${isMechanism(session) || buttons.length > 0 ? "Follow the list" : "Press the rings"} in ${layout.ordered ? "the order shown" : "any order"}`;
  const least = countsRuns(session) ? `fewest, with ${counted(count, "step")} in all` : cost ? "cheapest" : "fewest";
  if (proved) return { tone: "good", headline, detail: `${cost}Proved the ${least}. ${how}.` };
  const bound = Math.max(result.lower_bound ?? 0, search.progress?.lower_bound ?? 0);
  const why = result.stopped === "memory" ? ", as memory ran out" : "";
  return { headline, detail: `${cost}The best so far, not proved${why}. No answer is under ${bound}.` };
}
