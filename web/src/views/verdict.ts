import type { Answer } from "../answer";
import type { Saying } from "../controls";
import type { Layout } from "../core/types";
import { capital, counted, presses } from "../words";

/** What to say while there is no way to show. */
export function obstacle({ search, result }: Answer): Saying {
  if (result?.status === "unsolvable")
    return { tone: "bad", headline: "There is no solution", detail: "Proved. Still copying your board? Carry on." };
  if (search.state === "running") return { tone: "busy", headline: "Solving…" };
  if (search.state === "failed")
    return { tone: "bad", headline: "The search failed", detail: capital(search.error ?? "") };
  const detail =
    result?.stopped === "memory" ? "It needs more memory than this page may use." : "The search ended early.";
  return { tone: "plain", headline: "No answer yet", detail };
}

/** Calls an answer the fewest only if the core has proved it. */
export function verdict(layout: Layout, answer: Answer): Saying {
  const { search, result, moves } = answer;
  if (!result || !moves) return obstacle(answer);
  const proved = result.status === "optimal";
  const tone = proved ? "good" : "plain";
  const headline = presses(moves.length);

  if (result.misses) {
    const left = `${headline} ${moves.length === 1 ? "leaves" : "leave"} ${counted(result.misses, "cell")} wrong`;
    return proved
      ? { tone: "bad", headline: "There is no solution", detail: `${left}, and no way leaves fewer.` }
      : { tone, headline: "The closest so far", detail: `${left}.` };
  }
  if (moves.length === 0) return { tone, headline, detail: "This board is already solved." };
  if (result.misses === 0) return { tone, headline, detail: "They solve it, but there may be a shorter way." };

  const cost = layout.unitCosts ? "" : `They cost ${result.cost ?? 0}. `;
  const order = layout.ordered ? "in the order shown" : "in any order";
  if (proved)
    return { tone, headline, detail: `${cost}Proved the ${cost ? "cheapest" : "fewest"}. Press the rings ${order}.` };
  const bound = Math.max(result.lower_bound ?? 0, search.progress?.lowerBound ?? 0);
  const why = result.stopped === "memory" ? ", as memory ran out" : "";
  return { tone, headline, detail: `${cost}The best so far, not proved${why}. No answer is under ${bound}.` };
}
