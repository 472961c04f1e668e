// Teaching lamps, statues, dials and rings: how many, how they turn, what each button does, the goal and the board.
import type { ComponentChildren } from "preact";
import { Board, Case } from "../../board/board";
import { amber, type Face, off } from "../../board/faces";
import { isUnequal, type Scene, sceneOf } from "../../board/scene";
import { modulo, type Turn } from "../../board/taps";
import { Button, Choice, Stepper, YesNo } from "../../controls";
import { type Draft, maxStates } from "../../core/types";
import { change, press } from "../../page";
import { capital, cellName, counted, directionName, siteName } from "../../words";
import { CellEditor, GoalEditor } from "../editors";
import { facesPane, hasFaces, orderPane } from "../faces";
import { GoalChoice } from "../rules";
import { buttonStep, maxThings, resized, retaught, turnWords, withStep } from "./draft";
import { type Lesson, showStep, type Step } from "./lesson";

const maxWithArrows = 12;

const separateButtons = ({ page, draft }: Lesson) => (page.buttons.length > 0 ? draft.moves.length : 0);

function countStep(lesson: Lesson): Step {
  const { page, draft, reshape } = lesson;
  const { states } = draft;
  const resize = (next: number[]) => reshape((from) => resized(from, next, separateButtons(lesson)));
  const most = page.layout.states;
  const setThings = (length: number) => resize(Array.from({ length }, (_, cell) => states[cell] ?? most));
  const setPositions = (count: number) => resize(states.map(() => count));
  // Only a list of cells has names.
  const setRows = (rows: number) =>
    change(page, () => retaught(page, resized({ ...draft, rows, names: [] }, states, separateButtons(lesson))));
  const rowCounts = [1, 2, 3, 4, 5, 6].filter((rows) => states.length % rows === 0 && rows < states.length);
  const foot = (
    <>
      <Stepper name="Things" value={states.length} min={2} max={maxThings} onChange={setThings} />
      {!isUnequal(page.layout) && (
        <Stepper name="Positions of each" value={most} min={2} max={maxStates} onChange={setPositions} />
      )}
    </>
  );
  const pane = () => ({
    status: {
      headline: "What is in your puzzle?",
      detail: "Count the things that change. A lamp or a lever has 2 positions.",
    },
    stage: <CellEditor page={page} foot={foot} />,
    below: (
      <>
        <div class="tools pairs">
          <Button once onClick={() => showStep(page, "sizes")}>
            They differ in size
          </Button>
          <Button once disabled={!hasFaces(page)} onClick={() => showStep(page, "faces")}>
            Colours and labels
          </Button>
        </div>
        {rowCounts.length > 1 && (
          <Choice
            name="Rows"
            value={draft.rows}
            options={rowCounts.map((rows) => [rows, String(rows)])}
            onChange={setRows}
          />
        )}
      </>
    ),
  });
  return { id: "things", tab: "Things", pane };
}

export const Form = ({ children }: { children: ComponentChildren }) => (
  <Case says="A tap chooses" editing>
    <div class="form">{children}</div>
  </Case>
);

function sizesStep(lesson: Lesson): Step {
  const { page, draft, reshape } = lesson;
  const stepper = (count: number, cell: number) => {
    const resize = (count: number) =>
      reshape((from) => resized(from, draft.states.with(cell, count), separateButtons(lesson)));
    const name = `Size of ${cellName(page, cell)}`;
    return <Stepper key={cell} name={name} value={count} min={2} max={maxStates} onChange={resize} />;
  };
  const pane = () => ({
    status: { headline: "How big is each?", detail: "Count the steps that take it once round." },
    stage: <Form>{draft.states.map(stepper)}</Form>,
  });
  return { id: "sizes", tab: "Sizes", pane };
}

function facesStep({ page }: Lesson): Step {
  const isOrdering = page.screen.edit === "order" && page.layout.states > 2;
  const pane = () => (isOrdering ? orderPane(page, () => showStep(page, "moving")) : facesPane(page));
  return { id: "faces", tab: "Faces", pane };
}

function movingStep(lesson: Lesson): Step {
  const { page, draft, reshape } = lesson;
  const set = (patch: Partial<Draft>) => change(page, () => retaught(page, { ...draft, ...patch }));
  const setButtons = (buttons: number) => reshape((from) => resized(from, draft.states, buttons));
  const buttons = separateButtons(lesson);
  const pane = () => ({
    status: { headline: "How do you move them?", detail: "Try it in your game, as it changes the answer." },
    stage: (
      <Form>
        {(page.layout.states > 2 || page.layout.ordered) && (
          <>
            <YesNo
              name="Can you turn them back the other way?"
              value={page.layout.reversible}
              onChange={(yes) => set({ directions: yes ? turnWords : [] })}
            />
            <YesNo
              name="Do they stop at the ends?"
              value={draft.ends === "stop"}
              onChange={(yes) => set({ ends: yes ? "stop" : "wrap" })}
            />
          </>
        )}
        <YesNo
          name="Are the buttons separate from them?"
          value={buttons > 0}
          onChange={(yes) => setButtons(yes ? draft.states.length : 0)}
        />
        {buttons > 0 && <Stepper name="Buttons" value={buttons} min={1} max={maxThings} onChange={setButtons} />}
      </Form>
    ),
  });
  return { id: "moving", tab: "Moving", pane };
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
    if (!drawn || step === 0) return { name: "stays", colour: off, dark: true };
    if (layout.states === 2) return { ...drawn, name: "switches" };
    const name = `${counted(Math.abs(step), "step")} ${step > 0 ? "on" : "back"}`;
    return { name, colour: amber, dial: drawn.dial, text: step > 0 ? `+${step}` : `−${-step}` };
  };
  return { ...scene, face, labels: page.labels };
}

/** While a game is under way, a press that the player makes there to see its rule has to be made here too. */
export function PressAgain({ lesson: { page, mending }, move }: { lesson: Lesson; move: number }) {
  return mending ? (
    <Button onClick={() => press(page, [{ move, count: 1 }])}>I pressed it once more, to see what it does</Button>
  ) : null;
}

function ruleStep(lesson: Lesson, move: number): Step {
  const { page, draft } = lesson;
  const { states } = draft;
  const name = siteName(page, move);
  const pane = () => {
    const steps = draft.moves[move]?.steps ?? [];
    const edit = (cell: number, turn: Turn) => {
      const step = "to" in turn ? turn.to : ((steps[cell] ?? 0) + turn.by) % (states[cell] ?? 2);
      change(page, () => retaught(page, withStep(draft, move, cell, step)));
    };
    const lamps = page.layout.states === 2;
    const way = directionName(page, move);
    const cells = steps.map((step, cell) => modulo(step, states[cell] ?? 2));
    const taps = { says: lamps ? "A tap marks one that switched" : "A tap marks one step", edit };
    const what = `${lamps ? "all that switched" : "how far each one turned"}${page.buttons.length > 0 ? "" : ", itself too"}`;
    const headline = way ? `${capital(name)}: one step ${way}` : `Press ${name} once`;
    return {
      status: lesson.mending
        ? { headline: way ? headline : `What did ${name} do?`, detail: `For one press, mark ${what}.` }
        : { headline, detail: `Do that in your game. Then mark ${what}.` },
      below: <PressAgain lesson={lesson} move={move} />,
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
    ...(isUnequal(page.layout) || page.screen.step === "sizes" ? [sizesStep(lesson)] : []),
    ...(hasFaces(page) && page.screen.step === "faces" ? [facesStep(lesson)] : []),
    movingStep(lesson),
    ...draft.moves.map((_, move) => ruleStep(lesson, move)),
    { id: "end", tab: "Goal", pane: goal },
    { id: "board", tab: "Board", pane: board },
  ];
}
