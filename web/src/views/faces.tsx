// The game's own faces: each state's colour and label, which is the goal, and the order in which a press cycles them.
import { useState } from "preact/hooks";
import { Case } from "../board/board";
import { Swatch } from "../board/brush";
import { palette, parseColours } from "../board/colours";
import { goalState, isUnequal } from "../board/scene";
import { Button } from "../controls";
import { Dialog } from "../dialogs";
import { change, commit, type Page, show } from "../page";
import { rulesOf } from "../address";
import { writeState } from "../session";
import { capital, stateName } from "../words";
import type { Pane } from "./frame";
import { type Faces, refaced } from "./refit";

const maxFaces = 24;

export const hasFaces = ({ layout, style }: Page) =>
  style !== "plates" && !layout.counters && !isUnequal(layout) && layout.states <= maxFaces;

const statesOf = ({ layout }: Page) => [...Array(layout.states).keys()];
const facesOf = ({ layout, puzzle }: Page): Faces => ({
  labels: layout.symbols,
  colours: parseColours(puzzle.colours),
});
const shownColours = (page: Page) => statesOf(page).map((state) => page.face(0, state)?.colour ?? palette.grey);

/** Two states cannot look alike, so one that has the new value already takes the old one. */
function swapped(values: string[], state: number, value: string): string[] {
  const isTaken = (other: string) => other.toLowerCase() === value.toLowerCase();
  return values.map((other, at) => (at === state ? value : isTaken(other) ? (values[state] ?? other) : other));
}

function ColourDialog({ page, state, onClose }: { page: Page; state: number; onClose: () => void }) {
  const colours = shownColours(page);
  const recolour = (colour: string) => {
    change(page, () => refaced(page, { ...facesOf(page), colours: swapped(colours, state, colour) }));
    onClose();
  };
  return (
    <Dialog title={`The colour of face ${state + 1}`} onClose={onClose}>
      <div class="palette">
        {Object.entries(palette).map(([name, colour]) => (
          <Button key={name} once onClick={() => recolour(colour)}>
            <Swatch face={{ name, colour }} />
            {capital(name)}
          </Button>
        ))}
      </div>
      <label class="check">
        <input type="color" value={colours[state]} onChange={({ currentTarget }) => recolour(currentTarget.value)} />
        Another colour
      </label>
    </Dialog>
  );
}

function FaceList(page: Page) {
  const { puzzle, layout } = page;
  const [colouring, setColouring] = useState<number>();
  const relabel = (state: number, input: HTMLInputElement) => {
    const label = input.value.trim().replace(/\s+/g, "-") || String(state);
    const labels = statesOf(page).map((other) => layout.symbols[other] ?? String(other));
    change(page, () => {
      if (/[_?/[\](){},;]/.test(label)) throw new Error("a label cannot hold brackets, or any of _ ? / , ;");
      return refaced(page, { colours: shownColours(page), labels: swapped(labels, state, label) });
    });
  };
  const setGoal = (state: number) =>
    change(page, () => ({ ...puzzle, closest: undefined, goal: writeState(rulesOf(puzzle), state) }));
  const goal = layout.goal === "board" || layout.goal === "uniform" ? undefined : goalState(layout);
  return (
    <Case says="A tap on a face changes its colour" editing>
      <div class="form">
        {statesOf(page).map((state) => (
          <div key={state} class="face-row">
            <button type="button" aria-label={`Colour of face ${state + 1}`} onClick={() => setColouring(state)}>
              <Swatch face={page.face(0, state)} />
            </button>
            <input
              aria-label={`Label of face ${state + 1}`}
              placeholder="No label"
              maxLength={16}
              autocapitalize="off"
              ref={(input) => {
                // One label gives the others their numbers, and must not write them into what is being typed.
                const label = layout.symbols[state] ?? "";
                if (input && input !== document.activeElement) input.value = label;
              }}
              onFocus={({ currentTarget }) => currentTarget.select()}
              onChange={({ currentTarget }) => relabel(state, currentTarget)}
            />
            <label class="check">
              <input type="radio" name="goal" checked={state === goal} onChange={() => setGoal(state)} />
              <span>
                Goal<span class="unseen">: face {state + 1}</span>
              </span>
            </label>
          </div>
        ))}
      </div>
      {colouring !== undefined && (
        <ColourDialog page={page} state={colouring} onClose={() => setColouring(undefined)} />
      )}
    </Case>
  );
}

export function facesPane(page: Page): Omit<Pane, "action"> & Partial<Pane> {
  const { states } = page.layout;
  const reface = (faces: Faces) => change(page, () => refaced(page, faces));
  const numbers = statesOf(page).map((state) => String(state + 1));
  const askOrder = () => show(page, { edit: "order" }, "replace");
  return {
    status: {
      headline: "Use your game’s faces",
      detail: "Give each its colour or its label. A press turns each into the next one down.",
    },
    stage: <FaceList {...page} />,
    action: states > 2 ? { name: "Next: their order", run: askOrder } : undefined,
    below: (
      <div class="tools pairs">
        <Button onClick={() => reface({ ...facesOf(page), labels: numbers })}>Label 1 to {states}</Button>
        <Button onClick={() => reface({ labels: [], colours: [] })}>Plain faces</Button>
      </div>
    ),
  };
}

export function Cycle(page: Page) {
  const names = [...statesOf(page), 0].map((state) => stateName(page, 0, state));
  return (
    <p class="cycle" role="img" aria-label={`The order: ${names.join(", then ")}`}>
      {[...statesOf(page), 0].map((state, place) => [
        place > 0 && "→",
        <Swatch key={place} face={page.face(0, state)} />,
      ])}
    </p>
  );
}

/** Asks what each face turns into, until one is left. */
function OrderQuestion({ page, onDone }: { page: Page; onDone: () => void }) {
  const [known, setKnown] = useState(0);
  const states = statesOf(page);
  const choose = (next: number) => {
    const order = [...states.slice(0, known + 1), next, ...states.slice(known + 1).filter((state) => state !== next)];
    const { labels } = facesOf(page);
    const inOrder = (values: string[]) => order.flatMap((state) => values[state] ?? []);
    const faces = { labels: inOrder(labels), colours: inOrder(shownColours(page)) };
    if (next !== known + 1 && !commit(page, refaced(page, faces, order))) return;
    if (known + 3 >= states.length) onDone();
    else setKnown(known + 1);
  };
  return (
    <Case says="A tap chooses" editing>
      <div class="form order" role="group" aria-labelledby="turns-into">
        <p id="turns-into" aria-live="polite">
          A press turns <Swatch face={page.face(0, known)} /> <b>{stateName(page, 0, known)}</b> into:
        </p>
        <div class="palette">
          {states.slice(known + 1).map((state) => (
            <Button key={state} once onClick={() => page.desk.attempt(() => choose(state))}>
              <Swatch face={page.face(0, state)} />
              {capital(stateName(page, 0, state))}
            </Button>
          ))}
        </div>
        <Cycle {...page} />
      </div>
    </Case>
  );
}

export function orderPane(page: Page, onDone: () => void): Pane {
  return {
    status: {
      headline: "In what order do they come?",
      detail: "Press one cell again and again in your game, until it is as it was.",
    },
    stage: <OrderQuestion page={page} onDone={onDone} />,
    action: { name: "That is the order", run: onDone },
  };
}
