// Teaching counters: how many there are, what each button adds to each, the goal and the board.
import { Board } from "../../board/board";
import { type Turn, turned } from "../../board/taps";
import { Stepper, YesNo } from "../../controls";
import { maxCounterStep } from "../../core/types";
import { change } from "../../page";
import { siteName } from "../../words";
import { CellEditor, GoalEditor } from "../editors";
import { GoalChoice } from "../rules";
import { buttonStep, counterWays, maxThings, resized, retaught, withStep } from "./draft";
import type { Lesson, Step } from "./lesson";
import { Form, PressAgain } from "./things";

function countStep({ page, draft, reshape }: Lesson): Step {
  const [counters, buttons] = [draft.states.length, draft.moves.length];
  const resize = (counters: number, buttons: number) =>
    reshape((from) => resized(from, Array<number>(counters).fill(0), buttons));
  const setBothWays = (yes: boolean) =>
    change(page, () => retaught(page, { ...draft, directions: yes ? counterWays : [] }));
  const pane = () => ({
    status: { headline: "What is in your puzzle?", detail: "A counter is a number that never comes round again." },
    stage: (
      <Form>
        <Stepper
          name="Counters"
          value={counters}
          min={1}
          max={maxThings}
          onChange={(count) => resize(count, buttons)}
        />
        <Stepper name="Buttons" value={buttons} min={1} max={maxThings} onChange={(count) => resize(counters, count)} />
        <YesNo name="Can each press also be made backwards?" value={page.layout.reversible} onChange={setBothWays} />
      </Form>
    ),
  });
  return { id: "things", tab: "Counters", pane };
}

function ruleStep(lesson: Lesson, move: number): Step {
  const { page, draft } = lesson;
  const name = siteName(page, move);
  const steps = draft.moves[move]?.steps ?? [];
  const edit = (cell: number, turn: Turn) =>
    change(page, () => retaught(page, withStep(draft, move, cell, turned(steps[cell] ?? 0, 0, turn))));
  const taps = { says: "Type what one press adds", edit, limit: maxCounterStep };
  const pane = () => ({
    status: { headline: `What does ${name} add?`, detail: "To each counter, in one press. Below 0, it takes away." },
    stage: <Board scene={page} name={`What ${name} adds`} cells={steps} taps={taps} />,
    below: <PressAgain lesson={lesson} move={move} />,
  });
  return { id: buttonStep(move), tab: draft.moves[move]?.name ?? "", name, pane };
}

export function counterSteps(lesson: Lesson): Step[] {
  const { page, draft } = lesson;
  const goal = () => ({
    status: { headline: "What must they reach?", detail: "Leave a counter empty if it does not matter." },
    stage: <GoalEditor page={page} />,
    below: <GoalChoice page={page} hideName />,
  });
  const board = () => ({
    status: { headline: "What do they show now?", detail: "Your tries may have changed them, so look again." },
    stage: <CellEditor page={page} />,
  });
  return [
    countStep(lesson),
    ...draft.moves.map((_, move) => ruleStep(lesson, move)),
    { id: "end", tab: "Goal", pane: goal },
    { id: "board", tab: "Board", pane: board },
  ];
}
