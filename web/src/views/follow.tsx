// Following an answer in the real game: whole, step by step, or one hint at a time. In each, a tap is a press.
import type { Answer } from "../answer";
import { Board } from "../board/board";
import { hintMarks, type Mark, type Marks, nextMark, pressMarks } from "../board/marks";
import { unlaid } from "../board/pieces";
import { Check, type Saying } from "../controls";
import { change, type Page, press } from "../page";
import { due, type Run, split, type Step, total } from "../runs";
import { withPresses } from "../session";
import { capital, directionName, isMechanism, order, siteName, times } from "../words";
import type { Pane } from "./frame";
import { amount, finished, obstacle, verdict, wayWords } from "./verdict";

const stepsListed = 60;

/** The board as it stands, on which a tap presses as it does in the game. */
export function PressBoard({ page, marks = {}, frozen }: { page: Page; marks?: Marks; frozen?: boolean }) {
  const { layout, position, pressed } = page;
  const says =
    isMechanism(page) && layout.reversible && page.buttons.length === 0
      ? "An arrow moves it, as in the game"
      : "A tap presses, as in the game";
  const pressOnce = frozen ? undefined : (move: number) => press(page, [{ move, count: 1 }]);
  const taps = { says, press: pressOnce, barred: position.barred, unlaid: unlaid(layout, pressed) };
  return <Board scene={page} name="The board" cells={position.cells} {...{ taps, marks }} />;
}

function Steps({ page, steps }: { page: Page; steps: Step[] }) {
  const { layout, pressed } = page;
  const place = steps.findIndex(({ left }) => left > 0);
  // A long list goes a page at a time, so that it does not move at each step.
  const first = stepsListed * Math.floor((place < 0 ? steps.length - 1 : place) / stepsListed);
  const untick = (step: Step, index: number) => {
    const undone = layout.ordered ? steps.slice(index) : steps;
    const [earlier, since] = split(pressed, total(pressed) - total(undone) + total(due(undone)));
    const others = layout.ordered ? [] : since.filter(({ move }) => move !== step.move);
    change(page, () => withPresses(page, [...earlier, ...others]));
  };
  return (
    <ol class={`card steps of-${page.style}`} aria-label="Steps">
      {steps.slice(first, first + stepsListed).map((step, shown) => {
        const index = first + shown;
        const toggle = (done: boolean) =>
          done ? press(page, due(steps.slice(layout.ordered ? 0 : index, index + 1))) : untick(step, index);
        return (
          <li key={index} aria-current={index === place ? "step" : undefined}>
            <Check checked={step.left === 0} onChange={toggle}>
              {!layout.pieces && <small>{index + 1}.</small>} {capital(siteName(page, step.move))}{" "}
              <b>{directionName(page, step.move)}</b>
              {step.count > 1 && ` ×${step.count}`}
            </Check>
          </li>
        );
      })}
    </ol>
  );
}

/** What is left to do, for reading aloud. */
export const spoken = (page: Page, steps: Step[]) =>
  due(steps)
    .slice(0, stepsListed)
    .map(({ move, count }) => `${order(page, move)}, ${times(count)}.`);

const onlyMark = (next: Run | undefined) => new Map<number, Mark>(next && [[next.move, nextMark(next.count)]]);
const doneWords = ({ layout }: Page) => (layout.pieces ? "Laid it" : "Pressed it");

/** `onwards` is the action once there is nothing left to press. */
export function answerPane(page: Page, answer: Answer, onwards: Pane["action"]): Pane {
  const { desk, layout, pressed, labels, buttons } = page;
  const { steps = [] } = answer;
  const [next] = due(steps);
  const over = answer.steps !== undefined && !next;
  const status = (): Saying => {
    if (pressed.length === 0 || !answer.steps) return verdict(page, answer);
    return over ? finished(page) : { headline: `${amount(page, due(steps))} to go`, detail: wayWords(page, answer) };
  };
  // A lock's arrows come round many times and pieces overlap, so only the list can show them all.
  const moves = layout.pieces || (isMechanism(page) && layout.ordered) ? onlyMark(next) : pressMarks(page, steps);
  const isListed = labels !== undefined || buttons.length > 0 || layout.pieces !== null;
  return {
    status: status(),
    stage: <PressBoard page={page} marks={{ moves }} />,
    action: over ? onwards : { name: "Go step by step", run: next && (() => desk.setMode("steps")) },
    below: steps.length > 0 && isListed && <Steps page={page} steps={steps} />,
  };
}

export function stepsPane(page: Page, answer: Answer, onwards: Pane["action"]): Pane {
  const { steps = [] } = answer;
  const [next] = due(steps);
  const later = page.layout.ordered ? [] : pressMarks(page, steps, "later");
  const status = (): Saying => {
    if (!next) return answer.steps ? finished(page) : obstacle(answer);
    const detail = `${amount(page, due(steps))} to go. ${wayWords(page, answer)}`;
    return { headline: order(page, next.move, next.count), detail, large: isMechanism(page) };
  };
  return {
    status: status(),
    stage: <PressBoard page={page} marks={{ moves: new Map([...later, ...onlyMark(next)]) }} />,
    action:
      answer.steps && !next ? onwards : { name: `${doneWords(page)}, next`, run: next && (() => press(page, [next])) },
    below: steps.length > 0 && <Steps page={page} steps={steps} />,
  };
}

/** The next press, once the player has asked for it. One press of a counter's hundreds would be no help. */
export function hint(page: Page, answer: Answer): { run?: Run; status?: Saying } {
  if (!page.hinted) return {};
  if (!answer.steps) return { status: obstacle(answer) };
  const [next] = due(answer.steps);
  if (!next) return { status: finished(page) };
  const run = page.layout.counters || page.puzzle.fewest === "runs" ? next : { ...next, count: 1 };
  const detail = `It is part of ${answer.result?.status === "optimal" ? "a best answer" : "the best answer found"}.`;
  return { run, status: { headline: order(page, run.move, run.count), detail, large: isMechanism(page) } };
}

export function hintPane(page: Page, answer: Answer, onwards: Pane["action"]): Pane {
  const { run, status } = hint(page, answer);
  const over = answer.steps !== undefined && due(answer.steps).length === 0;
  const hidden = { headline: "The answer is hidden", detail: "Tap what you press in your game, or ask for a hint." };
  const action = run
    ? { name: doneWords(page), run: () => press(page, [run]) }
    : { name: "Give me a hint", run: () => page.desk.showHint() };
  return {
    status: status ?? (over ? finished(page) : hidden),
    stage: <PressBoard page={page} marks={hintMarks(run)} />,
    action: over ? onwards : action,
  };
}
