// Teaching a sliding lock: what slides, where the pins are, and which plates each plate drags.
import { useState } from "preact/hooks";
import { Case } from "../../board/board";
import { goalState } from "../../board/scene";
import { Button, Dialog, Field, Stepper } from "../../controls";
import { capital, cellName } from "../../words";
import { CellEditor } from "../editors";
import { buttonStep, lockOf, maxHoles, maxPlates, pinsSlide, platesSlide, retaught, withStep } from "./draft";
import type { Lesson, Step } from "./lesson";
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

/** Left and right in the answer depend on this, so it is asked and not guessed. */
function wayStep({ page, draft }: Lesson): Step {
  const ways = [
    { directions: platesSlide, name: "The plate slides, and its pin stays put", shift: 1, pin: 0 },
    { directions: pinsSlide, name: "The pin slides along its plate", shift: 0, pin: 2 },
  ];
  const pane = () => ({
    status: {
      headline: "What slides in your game?",
      detail: "Each picture is before and after one move to the right.",
    },
    action: { name: "Tap a picture", run: undefined },
    stage: (
      <Case says="A tap chooses" editing>
        {ways.map(({ directions, name, shift, pin }) => (
          <button
            key={name}
            type="button"
            class="way"
            data-once
            onClick={() => page.go({ ...retaught(page, { ...draft, directions }), step: "board" })}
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
  });
  return { id: undefined, tab: "Lock", pane };
}

function Typing({ page, draft, onClose }: Lesson & { onClose: () => void }) {
  const [pins, setPins] = useState(page.position.cells.map((pin) => pin + 1).join(" "));
  const [links, setLinks] = useState(formatLinks(draft));
  const use = () => {
    const cells = parsePins(pins, page.layout.states, maxPlates);
    const moves = parseLinks(links, cells.length).map((steps) => ({ name: "", steps }));
    const lock = lockOf({ ...draft, moves }, cells.length, page.layout.states);
    page.go({ ...retaught(page, lock, { cells }), step: "test" });
  };
  return (
    <Dialog title="Type the lock" action="Use this lock" onAction={use} onClose={onClose}>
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

function Sizes(lesson: Lesson) {
  const { page, draft } = lesson;
  const { cells, states } = page.layout;
  const [typing, setTyping] = useState(false);
  const change = (holes: number, goal: number) =>
    page.go(retaught(page, lockOf(draft, cells.length, holes), { goal }), "tap");
  return (
    <section class="card">
      <Stepper
        name="Holes"
        value={states}
        min={2}
        max={maxHoles}
        onChange={(holes) => change(holes, (holes - 1) >> 1)}
      />
      <Stepper
        name="Goal hole"
        value={goalState(page.layout) + 1}
        min={1}
        max={states}
        onChange={(hole) => change(states, hole - 1)}
      />
      <Button once onClick={() => setTyping(true)}>
        Type the whole lock
      </Button>
      {typing && <Typing {...lesson} onClose={() => setTyping(false)} />}
    </section>
  );
}

function dragStep({ page, draft }: Lesson, move: number): Step {
  const name = cellName(page, move);
  const row = (step: number, plate: number) => {
    const other = capital(cellName(page, plate));
    const toggle = (way: number, words: string) => (
      <button
        type="button"
        aria-label={`${other}: ${words.toLowerCase()}`}
        aria-pressed={step === way}
        onClick={() => page.go(retaught(page, withStep(draft, move, plate, step === way ? 0 : way)), "tap")}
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
    status: { headline: `What does ${name} drag?`, detail: "Slide it one hole in your game, and then back." },
    stage: (
      <Case says="A tap marks a plate that moved too" editing>
        <div class="plates">{draft.moves[move]?.steps.map(row)}</div>
      </Case>
    ),
  });
  return { id: buttonStep(move), tab: String(move + 1), name, pane };
}

export function lockSteps(lesson: Lesson): Step[] {
  const { page, draft, reshape } = lesson;
  const setPlates = (plates: number) => reshape(lockOf(draft, plates, page.layout.states));
  const foot = <Stepper name="Plates" value={draft.moves.length} min={2} max={maxPlates} onChange={setPlates} />;
  const pins = () => ({
    status: { headline: "Where are the pins?", detail: "Number the plates as you like, but keep to it." },
    stage: <CellEditor page={page} foot={foot} />,
    below: <Sizes {...lesson} />,
  });
  return [
    wayStep(lesson),
    { id: "board", tab: "Pins", pane: pins },
    ...draft.moves.map((_, move) => dragStep(lesson, move)),
  ];
}
