// Teaching a sliding lock: what slides, which plates each plate drags, and last where the pins are.
import { useState } from "preact/hooks";
import { Case } from "../../board/board";
import { goalState } from "../../board/scene";
import { Field, Stepper } from "../../controls";
import { Dialog, Opener } from "../../dialogs";
import { change, commit } from "../../page";
import { capital, cellName } from "../../words";
import { CellEditor } from "../editors";
import { buttonStep, lockOf, maxHoles, maxPlates, pinsSlide, platesSlide, retaught, withStep } from "./draft";
import { isSeen, type Lesson, markSeen, showStep, type Step } from "./lesson";
import { formatLinks, parseLinks, parsePins } from "./lock-text";

/** Three holes with the pin in one, drawn so far to the right. */
const Sketch = ({ y, shift, pin }: { y: number; shift: number; pin: number }) => (
  <g transform={`translate(${shift} ${y})`}>
    <rect x={0.1} width={3} height={0.8} rx={0.3} fill="#4a5675" />
    {[0, 1, 2].map((hole) => (
      <circle key={hole} cx={hole + 0.6} cy={0.4} r={0.26} fill={hole === pin ? "#ffc53d" : "#12172a"} />
    ))}
  </g>
);

/** Left and right in the answer depend on what slides, so that is asked and not guessed. */
function lockStep(lesson: Lesson): Step {
  const { page, draft, reshape } = lesson;
  const ways = [
    { directions: platesSlide, name: "The plate slides, and its pin stays put", shift: 1, pin: 0 },
    { directions: pinsSlide, name: "The pin slides along its plate", shift: 0, pin: 2 },
  ];
  const known = isSeen(page, "lock");
  const choose = (directions: string[]) =>
    page.desk.attempt(() => {
      if (!commit(page, retaught(page, { ...draft, directions }))) return;
      markSeen(page.desk, "lock");
      showStep(page, lesson.mending ? "test" : buttonStep(0));
    });
  const setPlates = (plates: number) =>
    reshape((from) => lockOf(from, plates, page.layout.states), goalState(page.layout));
  const pane = () => ({
    status: {
      headline: known ? "How many plates has this lock?" : "How many plates, and what slides?",
      detail: known ? "Its links are asked for next." : "Each picture is before and after one move to the right.",
    },
    action: known ? undefined : { name: "Tap a picture", run: undefined },
    stage: (
      <Case says="A tap chooses" editing>
        <Stepper name="Plates" value={draft.moves.length} min={2} max={maxPlates} onChange={setPlates} />
        {ways.map(({ directions, name, shift, pin }) => (
          <button
            key={name}
            type="button"
            class="way"
            data-once
            aria-pressed={known && directions[0] === draft.directions[0]}
            onClick={() => choose(directions)}
          >
            <svg viewBox="0 0 4.2 2" aria-hidden="true">
              <Sketch y={0} shift={0} pin={1} />
              <Sketch y={1.2} shift={shift} pin={pin} />
            </svg>
            {name}
          </button>
        ))}
      </Case>
    ),
    below: <Holes {...lesson} />,
  });
  return { id: "lock", tab: "Lock", asks: true, pane };
}

function Typing({ page, draft, onClose }: Lesson & { onClose: () => void }) {
  const [pins, setPins] = useState(page.position.cells.map((pin) => pin + 1).join(" "));
  const [links, setLinks] = useState(formatLinks(draft));
  const use = () => {
    const cells = parsePins(pins, page.layout.states, maxPlates);
    const moves = parseLinks(links, cells.length).map((steps) => ({ name: "", steps }));
    const lock = lockOf({ ...draft, moves }, cells.length, page.layout.states);
    if (!commit(page, retaught(page, lock, { cells }))) return;
    showStep(page, "test");
    for (const step of [...cells.map((_, plate) => buttonStep(plate)), "board"]) markSeen(page.desk, step);
  };
  return (
    <Dialog title="Type the lock" action={{ name: "Use this lock", run: use }} onClose={onClose}>
      <Field name="Pins: each one’s hole, counted from the left" value={pins} onInput={setPins} />
      <Field
        name="Links: a line for each plate that drags others"
        rows={6}
        example={"1: 3, -5\n2: -1"}
        value={links}
        onInput={setLinks}
      />
      <small>“1: 3, -5” says that plate 1 drags plate 3 the same way, and plate 5 the opposite way.</small>
    </Dialog>
  );
}

const TypeIt = (lesson: Lesson) => (
  <Opener name="Type the whole lock">{(close) => <Typing {...lesson} onClose={close} />}</Opener>
);

function Holes(lesson: Lesson) {
  const { page, draft, reshape } = lesson;
  const { cells, states } = page.layout;
  const setHoles = (holes: number) => reshape((from) => lockOf(from, cells.length, holes), (holes - 1) >> 1);
  const setGoal = (hole: number) => change(page, () => retaught(page, draft, { goal: hole - 1 }));
  return (
    <section class="card">
      <Stepper name="Holes" value={states} min={2} max={maxHoles} onChange={setHoles} />
      <Stepper name="Goal hole" value={goalState(page.layout) + 1} min={1} max={states} onChange={setGoal} />
      <TypeIt {...lesson} />
    </section>
  );
}

function dragStep(lesson: Lesson, move: number): Step {
  const { page, draft, mending } = lesson;
  const name = cellName(page, move);
  const row = (step: number, plate: number) => {
    const other = capital(cellName(page, plate));
    const toggle = (way: number, words: string) => (
      <button
        type="button"
        aria-label={`${other}: ${words.toLowerCase()}`}
        aria-pressed={step === way}
        onClick={() => change(page, () => retaught(page, withStep(draft, move, plate, step === way ? 0 : way)))}
      >
        {words}
      </button>
    );
    return (
      <div key={plate} class="drag-row">
        <b>{other}</b>
        {plate === move ? <span>The one that you slide</span> : [toggle(1, "Same way"), toggle(-1, "Opposite")]}
      </div>
    );
  };
  const pane = () => ({
    status: {
      headline: `What does ${name} drag?`,
      detail: mending
        ? "If it jammed, it drags a plate that is at an end. If you slide it to see, slide it back."
        : "Slide it one hole in your game, either way. If it is stuck, first move other plates off the ends.",
    },
    stage: (
      <Case says="A tap marks a plate that moved too" editing>
        <div class="plates">{draft.moves[move]?.steps.map(row)}</div>
      </Case>
    ),
    below: !mending && (
      <section class="card">
        <h2>If it will not slide</h2>
        <p>
          A plate is stuck while it, or one that it drags, would go past an end. Try it the other way, or slide other
          plates until it is free. You need not put anything back, as the pins are asked for last.
        </p>
        <TypeIt {...lesson} />
      </section>
    ),
  });
  return { id: buttonStep(move), tab: String(move + 1), name, pane };
}

export function lockSteps(lesson: Lesson): Step[] {
  const { page, draft } = lesson;
  const pins = () => ({
    status: { headline: "Where are the pins now?", detail: "Your tries have moved them, so take a last look." },
    stage: <CellEditor page={page} />,
    below: <Holes {...lesson} />,
  });
  return [
    lockStep(lesson),
    ...draft.moves.map((_, move) => dragStep(lesson, move)),
    { id: "board", tab: "Pins", pane: pins },
  ];
}
