// Teaching lamps, statues, dials and rings: how many, how they turn, what each button does, the goal and the board.
import { Board } from "../../board/board";
import type { Face } from "../../board/faces";
import { type Scene, sceneOf } from "../../board/scene";
import { type Turn } from "../../board/taps";
import { Check, Choice, Stepper, YesNo } from "../../controls";
import type { Draft } from "../../core/types";
import { capital, cellName, counted, directionName, siteName } from "../../words";
import { CellEditor, GoalEditor } from "../editors";
import { GoalChoice } from "../rules";
import { buttonStep, maxThings, resized, retaught, turnWords, withStep } from "./draft";
import type { Lesson, Step } from "./lesson";

const maxPositions = 256;
const maxWithArrows = 12;

const separateButtons = ({ page, draft }: Lesson) => (page.buttons.length > 0 ? draft.moves.length : 0);

function Arrangement(lesson: Lesson) {
  const { page, draft, reshape } = lesson;
  const { states } = draft;
  const buttons = separateButtons(lesson);
  const rowCounts = [1, 2, 3, 4, 5, 6].filter((rows) => states.length % rows === 0 && rows < states.length);
  // Only a list of cells has names.
  const setRows = (rows: number) => reshape(resized({ ...draft, rows, names: [] }, states, buttons));
  return (
    <section class="card">
      <Choice
        name="Rows"
        value={draft.rows}
        options={rowCounts.map((rows) => [rows, String(rows)])}
        onChange={setRows}
      />
      <Check checked={buttons > 0} onChange={(apart) => reshape(resized(draft, states, apart ? states.length : 0))}>
        The buttons are separate from the things
      </Check>
      {buttons > 0 && (
        <Stepper
          name="Buttons"
          value={buttons}
          min={1}
          max={maxThings}
          onChange={(buttons) => reshape(resized(draft, states, buttons))}
        />
      )}
      <details open={page.style === "dials"}>
        <summary>Each has its own size</summary>
        {states.map((count, cell) => (
          <Stepper
            key={cell}
            name={`Positions of ${cellName(page, cell)}`}
            value={count}
            min={2}
            max={maxPositions}
            onChange={(count) => reshape(resized(draft, states.with(cell, count), buttons))}
          />
        ))}
      </details>
    </section>
  );
}

function countStep(lesson: Lesson): Step {
  const { page, draft, reshape } = lesson;
  const { states } = draft;
  const resize = (next: number[]) => reshape(resized(draft, next, separateButtons(lesson)));
  const most = page.layout.states;
  // Rings keep their differences.
  const setPositions = (count: number) => resize(states.map((old) => Math.max(2, old + count - most)));
  const setThings = (length: number) => resize(Array.from({ length }, (_, cell) => states[cell] ?? most));
  const foot = (
    <>
      <Stepper name="Things" value={states.length} min={2} max={maxThings} onChange={setThings} />
      <Stepper
        name={new Set(states).size > 1 ? "Most positions" : "Positions of each"}
        value={most}
        min={2}
        max={maxPositions}
        onChange={setPositions}
      />
    </>
  );
  const pane = () => ({
    status: {
      headline: "What is in your puzzle?",
      detail: "Count the things that change. A lamp or a lever has 2 positions.",
    },
    stage: <CellEditor page={page} foot={foot} />,
    below: <Arrangement {...lesson} />,
  });
  return { id: undefined, tab: "Things", pane };
}

function turningStep({ page, draft }: Lesson): Step {
  const change = (patch: Partial<Draft>) => page.go(retaught(page, { ...draft, ...patch }), "tap");
  const foot = (
    <>
      <YesNo
        name="Can you turn them back the other way?"
        value={page.layout.reversible}
        onChange={(yes) => change({ directions: yes ? turnWords : [] })}
      />
      <YesNo name="Do they stop at the ends?" value={draft.endStops} onChange={(endStops) => change({ endStops })} />
    </>
  );
  const pane = () => ({
    status: { headline: "How do they turn?", detail: "Try both in your game, as they change the answer." },
    stage: <CellEditor page={page} foot={foot} />,
  });
  return { id: "turning", tab: "Turning", pane };
}

/** Shows how far each thing moves, and not where it is. A few get arrows, for steps back. */
function stepScene({ page }: Lesson, steps: number[]): Scene {
  const { layout } = page;
  const arrows = layout.states > 2 && layout.cells.length <= maxWithArrows && layout.rowLengths.length <= 2;
  const scene = sceneOf({
    ...layout,
    symbols: [],
    goal: "uniform",
    endStops: false,
    reversible: arrows || page.style === "dials",
  });
  const face = (cell: number, state: number): Face | undefined => {
    const [step = 0, drawn] = [steps[cell], scene.face(cell, state)];
    if (!drawn || step === 0) return { name: "stays", colour: "#333c55", dark: true };
    if (layout.states === 2) return { ...drawn, name: "switches" };
    const name = `${counted(Math.abs(step), "step")} ${step > 0 ? "on" : "back"}`;
    return { name, colour: "#ffc53d", dial: drawn.dial, text: step > 0 ? `+${step}` : `−${-step}` };
  };
  return { ...scene, face, labels: page.labels, buttons: [] };
}

function ruleStep(lesson: Lesson, move: number): Step {
  const { page, draft } = lesson;
  const { states } = draft;
  const name = siteName(page, move);
  const pane = () => {
    const steps = draft.moves[move]?.steps ?? [];
    const edit = (cell: number, turn: Turn) => {
      const step = "to" in turn ? turn.to : ((steps[cell] ?? 0) + turn.by) % (states[cell] ?? 2);
      page.go(retaught(page, withStep(draft, move, cell, step)), "tap");
    };
    const lamps = page.layout.states === 2;
    const way = directionName(page, move);
    const cells = steps.map((step, cell) => (step + (states[cell] ?? 2)) % (states[cell] ?? 2));
    const taps = { says: lamps ? "A tap marks one that switched" : "A tap marks one step", edit };
    return {
      status: {
        headline: way ? `${capital(name)}: one step ${way}` : `Press ${name} once`,
        detail: `Do that in your game. Then mark ${lamps ? "all that switched" : "how far each one turned"}, itself too.`,
      },
      stage: <Board scene={stepScene(lesson, steps)} name={`What ${name} does`} cells={cells} taps={taps} />,
    };
  };
  return { id: buttonStep(move), tab: draft.moves[move]?.name ?? "", name, pane };
}

export function thingSteps(lesson: Lesson): Step[] {
  const { page, draft } = lesson;
  const goal = () => ({
    status: {
      headline: "How must they end up?",
      detail: "Choose, or tap to draw it. A ? means that it does not matter.",
    },
    stage: <GoalEditor page={page} foot={<GoalChoice page={page} hideName />} />,
  });
  const board = () => ({
    status: { headline: "Copy how they are now", detail: "Your tries have moved them, so look again." },
    stage: <CellEditor page={page} />,
  });
  return [
    countStep(lesson),
    ...(page.layout.states > 2 || draft.endStops ? [turningStep(lesson)] : []),
    ...draft.moves.map((_, move) => ruleStep(lesson, move)),
    { id: "end", tab: "Goal", pane: goal },
    { id: "board", tab: "Board", pane: board },
  ];
}
