import type { Answer } from "../answer";
import type { Saying } from "../controls";
import { pressesLeft } from "../runs";
import type { Page } from "../session";
import { capital, counted, isMechanism, pieceNoun, presses } from "../words";

/** What to say while there is no way to show. */
export function obstacle({ search, result }: Answer): Saying {
  if (result?.status === "unsolvable")
    return { tone: "bad", headline: "No way on from here", detail: "There is no solution from this board." };
  if (search.state === "running") return { headline: "Solving…" };
  if (search.state === "failed")
    return { tone: "bad", headline: "The search failed", detail: capital(search.error ?? "") };
  const detail =
    result?.stopped === "memory" ? "It needs more memory than this page may use." : "The search ended early.";
  return { headline: "No answer yet", detail };
}

/** When no press is left to make. */
export function finished(page: Page): Saying {
  const { pressed, position } = page;
  if (position.wrong.length > 0)
    return { headline: "Done", detail: `That leaves ${counted(position.wrong.length, pieceNoun(page))} wrong.` };
  return pressed.length > 0
    ? { tone: "good", headline: "Solved!", detail: `That took ${presses(pressed.length)}.` }
    : { tone: "good", headline: "0 presses", detail: "This board is already solved. To copy yours, tap Edit." };
}

/** For a player on the way. It is called the shortest only if the core has proved that. */
export function wayWords({ result, strayed }: Answer): string {
  if (result?.status !== "optimal" || result.misses !== undefined) return "By the best way found.";
  return strayed ? "This is a new shortest way." : "By a shortest way.";
}

/** Of the whole answer, before any press. */
export function verdict(page: Page, answer: Answer): Saying {
  const { layout } = page;
  const { search, result, runs } = answer;
  if (!result || !runs) return obstacle(answer);
  const proved = result.status === "optimal";
  const count = pressesLeft(runs);
  const headline = presses(count);

  if (result.misses) {
    const left = `${headline} ${count === 1 ? "leaves" : "leave"} ${counted(result.misses, pieceNoun(page))} wrong`;
    return proved
      ? { headline: "There is no solution", detail: `${left}, and no way leaves fewer.` }
      : { headline: "The closest so far", detail: `${left}.` };
  }
  if (count === 0) return finished(page);
  if (result.misses === 0) return { headline, detail: "They solve it, but there may be a shorter way." };

  const cost = layout.unitCosts ? "" : `They cost ${result.cost ?? 0}. `;
  const how = `${isMechanism(page) || page.buttons.length > 0 ? "Follow the list" : "Press the rings"} in ${layout.ordered ? "the order shown" : "any order"}`;
  if (proved) return { tone: "good", headline, detail: `${cost}Proved the ${cost ? "cheapest" : "fewest"}. ${how}.` };
  const bound = Math.max(result.lower_bound ?? 0, search.progress?.lower_bound ?? 0);
  const why = result.stopped === "memory" ? ", as memory ran out" : "";
  return { headline, detail: `${cost}The best so far, not proved${why}. No answer is under ${bound}.` };
}
