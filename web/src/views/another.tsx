// The next board of a game. It is a new document, and it keeps no rule that may have belonged to the last board alone.
import { useState } from "preact/hooks";
import { noPieces } from "../address";
import type { Action } from "../core/message";
import type { Draft } from "../core/types";
import { Dialog } from "../dialogs";
import type { Page } from "../page";
import { maskOf, shapeOf, write } from "../session";
import { isMechanism } from "../words";
import { isGameId } from "./paste/readings";
import { lockOf, maxHoles, maxPlates, retaught, taughtDraft, wiringOf } from "./teach/draft";
import { markSeen } from "./teach/lesson";

function copyBoard(page: Page) {
  const { desk, layout } = page;
  const pieces = layout.pieces ? noPieces : undefined;
  desk.begin(desk.inSolve({ ...shapeOf(page), pieces, board: write(page, maskOf(layout.cells)), edit: "board" }));
}

function teachAgain(page: Page, draft: Draft) {
  const cells = page.layout.goalCells.map((state) => Math.max(state, 0));
  page.desk.begin({ ...retaught(page, draft, { cells }), view: "teach" });
}

/** Nearly every lock has links of its own. The way that it slides is the game's. */
function teachLock(page: Page) {
  const { desk, layout } = page;
  const [plates, holes] = [Math.min(layout.cells.length, maxPlates), Math.min(layout.states, maxHoles)];
  teachAgain(page, lockOf({ ...wiringOf(page), title: "My lock", moves: [] }, plates, holes));
  markSeen(desk, "lock");
}

/** Nothing where the rules are surely the same. */
function waysOn(page: Page): Action[] | undefined {
  const { desk, puzzle, layout } = page;
  const same = { name: "They do the same", run: () => copyBoard(page) };
  if (isGameId(page)) return [{ name: "I will paste its game ID", run: () => desk.begin(desk.inSolve({})) }, same];
  const isKnown = puzzle.puzzle && puzzle.puzzle !== "turning-cubes" && !isMechanism(page) && !layout.counters;
  const draft = isKnown ? undefined : taughtDraft(page);
  if (!draft) return undefined;
  const moves = draft.moves.map(({ name, steps }) => ({ name, steps: steps.map(() => 0) }));
  return [
    same,
    { name: "They differ: teach them", run: () => teachAgain(page, { ...draft, title: "My puzzle", moves }) },
  ];
}

export function useAnotherBoard(page: Page) {
  const [asking, setAsking] = useState(false);
  const go = () => {
    if (page.style === "plates") teachLock(page);
    else if (waysOn(page)) setAsking(true);
    else copyBoard(page);
  };
  const dialog = asking && (
    <Dialog title="Do the next board’s buttons do the same?" ways={waysOn(page)} onClose={() => setAsking(false)}>
      <p>Many games change them from level to level. This board stays under Change.</p>
    </Dialog>
  );
  return [{ name: "Copy another board", run: () => page.desk.attempt(go) }, dialog] as const;
}
