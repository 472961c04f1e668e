// A board with no solution was most likely copied wrongly, so the slip comes first and the proof on request.
import type { Result } from "minflip";
import type { Mark } from "../board/marks";
import { Picture } from "../board/picture";
import { Button } from "../controls";
import { core } from "../core/solver";
import { change, type Page, show } from "../page";
import { due, type Step } from "../runs";
import { here } from "../session";
import { capital, cellName, cellNoun, siteName, stateName } from "../words";
import { CellEditor, setCells } from "./editors";
import type { Pane } from "./frame";
import { buttonStep, taughtDraft } from "./teach/draft";

const slipsListed = 8;

function reason(page: Page, { certificate = [], modulus }: Result): string {
  const { states, goal, symbols, counters, pieces } = page.layout;
  const marked = certificate.filter(Boolean).length;
  const noun = cellNoun(page);
  if (marked === 0 && pieces) return "No way of laying all the pieces reaches the goal.";
  if (marked === 0 && counters) return "A search has ruled out every number of presses.";
  if (counters && modulus === undefined)
    return `Add up each marked ${noun} times its mark: no press raises that sum, yet the goal’s is higher.`;
  if (pieces)
    return (
      "Add up each marked cell’s state times its mark. Each piece adds the same to that sum wherever it lies, and " +
      `all together they leave the wrong amount over when it is divided by ${states}.`
    );
  if (marked === 0) return "Only some presses are allowed at a time, and no order of them reaches the goal.";
  if (states === 2 && marked === 1) return `The marked ${noun} is wrong, and no press changes it.`;
  if (states === 2) {
    const need = goal === "uniform" ? "to match the rest, " : "";
    return `Every press changes an even number of the marked ${noun}s, but ${need}an odd number of them must change.`;
  }
  const plain = symbols.length === 0 && page.face(0, 0)?.angle === undefined;
  const value = plain ? "number" : `steps from ${stateName(page, 0, 0).replace(/^at /, "")}`;
  return (
    `Add up each marked ${noun}’s ${value} times its mark: no press changes what is left over when that sum is ` +
    `divided by ${modulus ?? states}, and the goal leaves a different amount.`
  );
}

function Why({ page, result }: { page: Page; result: Result }) {
  const { layout, position, labels } = page;
  const framed = new Map<number, string>();
  result.certificate?.forEach((weight, cell) => weight && framed.set(cell, layout.states !== 2 ? `×${weight}` : ""));
  const names = [...framed].slice(0, 40).map(([cell, weight]) => `${cellName(page, cell)} ${weight}`.trim());
  const listed = `Marked: ${names.join("; ")}${framed.size > names.length ? "; and more" : ""}.`;
  return (
    <details class="card why">
      <summary>Why?</summary>
      <p>{reason(page, result)}</p>
      {framed.size > 0 &&
        (labels ? <p>{listed}</p> : <Picture scene={page} cells={position.cells} framed={framed} name={listed} />)}
    </details>
  );
}

export function unsolvablePane(page: Page, result: Result): Pane {
  const { layout, pressed } = page;
  const draft = taughtDraft(page);
  const idle = draft?.moves.findIndex(({ steps }) => steps.every((step) => step === 0)) ?? -1;
  // Where a press cannot be taken back it can lead to a dead end, and then no cell is to blame.
  const isFinal = layout.ordered || layout.counters || layout.pieces !== null;
  const deadEnd = isFinal && pressed.length > 0;
  const slips = deadEnd ? [] : (result.slips ?? []).slice(0, slipsListed);
  const [likeliest, ...others] = idle < 0 ? slips : [];
  const mend = ([cell, to]: [number, number]) => setCells(page, [cell], to);
  const test = () => show(page, { part: "teach", step: "test" });
  const edit = () => show(page, { edit: "board" });

  const lead = (headline: string, detail: string, name: string, run: () => void) => ({
    status: { headline, detail: `There is no solution as it stands. ${detail}` },
    action: { name, run },
  });
  const first = () => {
    if (deadEnd)
      return lead("A dead end", "Undo your last presses, or start the game again.", "Copy the board again", edit);
    const misfit = layout.pieces?.findIndex((_, piece) => !layout.moves.some((move) => move?.index === piece)) ?? -1;
    if (misfit >= 0)
      return lead(`Piece ${misfit + 1} does not fit`, "It has no place on this board.", "Check the pieces", () =>
        show(page, { edit: "pieces" }),
      );
    if (idle >= 0)
      return lead(`Check ${siteName(page, idle)}`, "So far it changes nothing.", "Say what it changes", () =>
        show(page, { part: "teach", step: buttonStep(idle) }),
      );
    if (likeliest) {
      const state = stateName(page, ...likeliest);
      return lead(`Check ${cellName(page, likeliest[0])}`, `Is it ${state} in your game?`, `Yes, it is ${state}`, () =>
        mend(likeliest),
      );
    }
    return draft
      ? lead("Check the rules", "One of them may be wrong.", "Test the rules", test)
      : lead(
          `Check the board and the ${layout.pieces ? "pieces" : "rules"}`,
          isFinal ? "Compare them with your game." : "No single slip explains it.",
          "Check them",
          edit,
        );
  };

  const cells = new Map(
    slips.map(([cell]): [number, Mark] => [cell, { kind: "slip", badge: "?", said: "may be a slip" }]),
  );
  if (likeliest) cells.set(likeliest[0], { kind: "suspect", badge: "?", said: "the likeliest slip" });
  const rest = likeliest ? others : slips;
  return {
    ...first(),
    stage: <CellEditor page={page} marks={{ cells }} />,
    below: (
      <>
        {rest.length > 0 && (
          <section class="card slips">
            <h2>Or is it one of these?</h2>
            {rest.map((slip) => (
              <Button key={slip.join()} once onClick={() => mend(slip)}>
                {capital(cellName(page, slip[0]))} is {stateName(page, ...slip)}
              </Button>
            ))}
          </section>
        )}
        {!isFinal && (
          <Button once onClick={() => change(page, () => ({ ...here(page), closest: "1" }))}>
            It is copied right: get as close as possible
          </Button>
        )}
        <Why page={page} result={result} />
      </>
    ),
  };
}

export function Closest({ page, steps }: { page: Page; steps: Step[] }) {
  const { cells, wrong } = core("press", { address: page.puzzle, runs: [...page.pressed, ...due(steps)] });
  const names = wrong.slice(0, 8).map((cell) => cellName(page, cell));
  return (
    <section class="card pictured">
      <Picture scene={page} cells={cells} crossed={wrong} name={`The closest board. Left wrong: ${names.join("; ")}`} />
      <div>
        <h2>The closest board</h2>
        <p>Press the rings to get here. What is crossed out stays wrong.</p>
        <Button once onClick={() => change(page, () => here(page))}>
          Why no closer?
        </Button>
      </div>
    </section>
  );
}
