// Following an answer in the real game: whole, step by step, or one hint at a time. In each, a tap is a press.
import { formatPressed } from "../address";
import type { Answer } from "../answer";
import { Board } from "../board/board";
import { hintMarks, type Mark, type Marks, nextMark, pressMarks } from "../board/marks";
import { Check, type Saying } from "../controls";
import { pressesLeft, type Run } from "../runs";
import { maskOf, type Page, press, shapeOf, write } from "../session";
import { capital, directionName, isMechanism, order, presses, siteName, times } from "../words";
import type { Pane } from "./frame";
import { finished, obstacle, verdict, wayWords } from "./verdict";

const stepsListed = 60;
const maxPressesAtOnce = 1000; // each goes into the address

/** The board as it stands, on which a tap presses as it does in the game. */
export function PressBoard({ page, marks = {}, frozen }: { page: Page; marks?: Marks; frozen?: boolean }) {
  const { position } = page;
  const says =
    isMechanism(page) && page.layout.reversible && page.buttons.length === 0
      ? "An arrow moves it, as in the game"
      : "A tap presses, as in the game";
  const taps = { says, press: frozen ? undefined : (move: number) => press(page, [move]), barred: position.barred };
  return <Board scene={page} name="The board" cells={position.cells} {...{ taps, marks }} />;
}

const tick = (page: Page, due: Run[]) =>
  press(
    page,
    due
      .flatMap(({ move, left }) => Array<number>(Math.min(left, maxPressesAtOnce)).fill(move))
      .slice(0, maxPressesAtOnce),
  );

function Steps({ page, runs }: { page: Page; runs: Run[] }) {
  const { address, layout, pressed, go } = page;
  const place = runs.findIndex(({ left }) => left > 0);
  // A long list goes a page at a time, so that it does not move at each step.
  const first = stepsListed * Math.floor((place < 0 ? runs.length - 1 : place) / stepsListed);
  const untick = (run: Run, index: number) => {
    const made = (some: Run[]) => some.reduce((sum, { count, left }) => sum + count - left, 0);
    const start = pressed.length - made(layout.ordered ? runs.slice(index) : runs);
    const kept = pressed.filter((move, at) => at < start || (!layout.ordered && move !== run.move));
    go({ ...address, pressed: formatPressed(kept) }, "tap");
  };
  return (
    <ol class={`card steps of-${page.style}`} aria-label="Steps">
      {runs.slice(first, first + stepsListed).map((run, shown) => {
        const index = first + shown;
        const toggle = (done: boolean) =>
          done ? tick(page, runs.slice(layout.ordered ? 0 : index, index + 1)) : untick(run, index);
        return (
          <li key={index} aria-current={index === place ? "step" : undefined}>
            <Check checked={run.left === 0} onChange={toggle}>
              <small>{index + 1}.</small> {capital(siteName(page, run.move))} <b>{directionName(page, run.move)}</b>
              {run.count > 1 && ` ×${run.count}`}
            </Check>
          </li>
        );
      })}
    </ol>
  );
}

/** What is left to do, for reading aloud. */
export const spoken = (page: Page, runs: Run[]) =>
  runs
    .filter(({ left }) => left > 0)
    .slice(0, stepsListed)
    .map(({ move, left }) => `${order(page, move)}, ${times(left)}.`);

function nextBoard(page: Page): Pane["action"] {
  const { address, layout, go } = page;
  const cells = isMechanism(page) ? page.position.cells : maskOf(layout.cells);
  const blank = { ...shapeOf(page), board: write(page, cells), edit: "board" };
  return { name: "Copy another board", run: () => go({ ...blank, view: address.view }) };
}

export function answerPane(page: Page, answer: Answer): Pane {
  const { address, layout, pressed, labels, buttons, go } = page;
  const { runs = [] } = answer;
  const next = runs.find(({ left }) => left > 0);
  const over = answer.runs !== undefined && !next;
  const status = (): Saying => {
    if (pressed.length === 0 || !answer.runs) return verdict(page, answer);
    return over ? finished(page) : { headline: `${presses(pressesLeft(runs))} to go`, detail: wayWords(answer) };
  };
  // A lock's arrows come round many times, so only the list can show the order.
  const moves =
    isMechanism(page) && layout.ordered ? new Map(next && [[next.move, nextMark(next.left)]]) : pressMarks(page, runs);
  return {
    status: status(),
    stage: <PressBoard page={page} marks={{ moves }} />,
    action: over
      ? nextBoard(page)
      : { name: "Go step by step", run: next && (() => go({ ...address, view: "steps" })) },
    below: runs.length > 0 && (labels ?? buttons[0]) !== undefined && <Steps page={page} runs={runs} />,
  };
}

export function stepsPane(page: Page, answer: Answer): Pane {
  const { runs = [] } = answer;
  const next = runs.find(({ left }) => left > 0);
  const moves = page.layout.ordered ? new Map<number, Mark>() : pressMarks(page, runs, "later");
  if (next) moves.set(next.move, nextMark(next.left));
  const status = (): Saying => {
    if (!next) return answer.runs ? finished(page) : obstacle(answer);
    const detail = `${presses(pressesLeft(runs))} to go. ${wayWords(answer)}`;
    return { headline: order(page, next.move, next.left), detail, large: isMechanism(page) };
  };
  return {
    status: status(),
    stage: <PressBoard page={page} marks={{ moves }} />,
    action:
      answer.runs && !next ? nextBoard(page) : { name: "Pressed it, next", run: next && (() => tick(page, [next])) },
    below: runs.length > 0 && <Steps page={page} runs={runs} />,
  };
}

/** The next press, once the player has asked for it. */
export function hint(page: Page, answer: Answer): { move?: number; status?: Saying } {
  if (!page.address.hint) return {};
  if (!answer.runs) return { status: obstacle(answer) };
  const move = answer.runs.find(({ left }) => left > 0)?.move;
  if (move === undefined) return { status: finished(page) };
  const detail = `It is part of ${answer.result?.status === "optimal" ? "a best answer" : "the best answer found"}.`;
  return { move, status: { headline: order(page, move), detail, large: isMechanism(page) } };
}

export function hintPane(page: Page, answer: Answer): Pane {
  const { address, go } = page;
  const { move, status } = hint(page, answer);
  const over = answer.runs !== undefined && pressesLeft(answer.runs) === 0;
  const hidden = { headline: "The answer is hidden", detail: "Tap what you press in your game, or ask for a hint." };
  const action =
    move === undefined
      ? { name: "Give me a hint", run: () => go({ ...address, hint: "1" }, "tap") }
      : { name: "Pressed it", run: () => press(page, [move]) };
  return {
    status: status ?? (over ? finished(page) : hidden),
    stage: <PressBoard page={page} marks={hintMarks(move)} />,
    action: over ? nextBoard(page) : action,
  };
}
