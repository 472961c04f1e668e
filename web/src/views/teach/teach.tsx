// My puzzle: the steps from what the player sees in the game to its rules, in any order, and a test of them.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatFragment, type Puzzle } from "../../address";
import { isTiled } from "../../board/scene";
import { Button } from "../../controls";
import { core } from "../../core/solver";
import type { Draft } from "../../core/types";
import { Dialog } from "../../dialogs";
import { withNewStep } from "../../old-addresses";
import { beforeResizing, commit, type Page, show } from "../../page";
import { here, write } from "../../session";
import { timelineOf } from "../../store/timeline";
import { askToKeep } from "../../store/records";
import { siteName } from "../../words";
import { editing, piecesPane } from "../editors";
import { PressBoard } from "../follow";
import { Frame, type Pane } from "../frame";
import { Start } from "../gallery";
import { Rules } from "../rules";
import { KeepingNote, Save } from "../saving";
import { counterSteps } from "./counters";
import { buttonStep, retaught, taughtDraft } from "./draft";
import { isSeen, type Lesson, markSeen, markUnseen, showStep, type Step } from "./lesson";
import { lockSteps } from "./lock";
import { thingSteps } from "./things";

function migrated(page: Page, draft: Draft) {
  const { puzzle, layout, screen } = page;
  const boardAfter = (tried: number) => {
    const runs = Array.from({ length: layout.ordered ? 0 : tried }, (_, move) => ({ move, count: 1 }));
    return write(page, core("press", { address: puzzle, runs }).cells);
  };
  return withNewStep({ step: screen.step }, { buttons: draft.moves.length, buttonStep, boardAfter });
}

function tileSteps(page: Page): Step[] {
  const pane = () => {
    const { choice, ...editor } = editing(page);
    return { ...editor, below: [choice, editor.below, <Rules key="rules" {...page} />] };
  };
  const pieces = page.layout.pieces ? [{ id: "pieces", tab: "Pieces", pane: () => piecesPane(page) }] : [];
  return [{ id: "board", tab: "Board and rules", pane }, ...pieces];
}

function testStep(page: Page, draft: Draft | undefined): Step {
  const last = page.pressed.at(-1)?.move;
  const move = draft && last !== undefined ? last % draft.moves.length : undefined;
  const pane = () => ({
    status: { headline: "Does this match your game?", detail: "To test the rules, make the same moves in both." },
    stage: <PressBoard page={page} />,
    below: (
      <section class="card slips">
        <h2>If they differ</h2>
        {move !== undefined && (
          <Button once onClick={() => showStep(page, buttonStep(move))}>
            Mend {siteName(page, move)}, the last one pressed
          </Button>
        )}
        <Button once onClick={() => showStep(page, "board")}>
          Copy the board again
        </Button>
        {draft && <small>Or tap the number at the top of whichever moved wrongly or jammed, and mend it alone.</small>}
      </section>
    ),
  });
  return { id: "test", tab: "Test", pane };
}

function StepTabs({ page, steps, current }: { page: Page; steps: Step[]; current: Step }) {
  const row = useRef<HTMLDivElement>(null);
  const tapped = useRef(false);
  // The row follows Next, but stays under a finger that is on it.
  useEffect(() => {
    const tab = row.current?.querySelector<HTMLElement>("[aria-current]");
    if (tab && !tapped.current)
      row.current?.scrollTo(tab.offsetLeft - (row.current.clientWidth - tab.clientWidth) / 2, 0);
    tapped.current = false;
  }, [current.id]);
  const choose = (step: Step) => {
    tapped.current = step !== current;
    if (step !== current) showStep(page, step.id);
  };
  return (
    <div ref={row} class="step-tabs" role="group" aria-label="Steps">
      {steps.map((step) => (
        <button
          key={step.id}
          type="button"
          aria-label={step.name && `The rule of ${step.name}`}
          aria-current={step === current ? "step" : undefined}
          onClick={() => choose(step)}
        >
          {step.tab}
        </button>
      ))}
    </div>
  );
}

const taughtCount = ({ moves }: Draft, lock: boolean) =>
  moves.flatMap(({ steps }) => steps.filter(Boolean)).length - (lock ? moves.length : 0);

/** Also gives the question that a change is waiting on. */
function useLesson(page: Page, draft: Draft | undefined) {
  const [doomed, setDoomed] = useState<Puzzle>();
  const lock = page.style === "plates";
  const lesson: Lesson | undefined = draft && {
    page,
    draft,
    mending: !page.document.lesson,
    reshape: (make, goal) =>
      page.desk.attempt(() => {
        const earlier = beforeResizing(page);
        const from = taughtDraft(earlier) ? earlier : page;
        const base = taughtDraft(from) ?? draft;
        const next = make(base);
        const isAsItWas = JSON.stringify(next) === JSON.stringify(base);
        const puzzle = isAsItWas ? from.puzzle : retaught(from, next, { goal });
        const grows = next.states.some((count, cell) => count > (draft.states[cell] ?? count));
        if (!grows && taughtCount(next, lock) < taughtCount(draft, lock)) setDoomed(puzzle);
        else commit(page, puzzle, true);
      }),
  };
  const question = doomed && (
    <Dialog
      title="Forget part of what you taught?"
      action={{ name: "Forget it", run: () => commit(page, doomed, true) }}
      onClose={() => setDoomed(undefined)}
    >
      <p>Some of it does not fit after this change. Undo brings it back, and so does changing back at once.</p>
    </Dialog>
  );
  return [lesson, question] as const;
}

function stepsOf(page: Page, lesson: Lesson | undefined): Step[] {
  if (!lesson) return tileSteps(page);
  if (page.layout.counters) return counterSteps(lesson);
  return page.style === "plates" ? lockSteps(lesson) : thingSteps(lesson);
}

function finish(page: Page) {
  const { desk, document, pressed } = page;
  // The presses of a first test were made in the game too, so the answer starts from where they led.
  if (document.lesson && pressed.length > 0 && !commit(page, here(page))) return;
  if (!desk.update((stored) => ({ ...stored, lesson: undefined }))) return;
  askToKeep();
  desk.solve(document.id);
}

/** The steps in order. None is passed over, and the board comes last, as each try in the game has moved it. */
function actionOn(page: Page, steps: Step[], current: Step): Pane["action"] {
  const isTest = current.id === "test";
  const solve = {
    name: isTest ? "It matches: solve it" : "Solve it",
    run: () => page.desk.attempt(() => finish(page)),
  };
  // A wrong rule has usually left the board out of step with the game, so a mend ends with a look at it.
  if (!page.document.lesson)
    return isTest || current.id === "board"
      ? solve
      : { name: "Done: check the board", run: () => showStep(page, "test") };
  const following = isTest ? undefined : steps[steps.indexOf(current) + 1];
  const missed = steps.find((step) => step !== current && !isSeen(page, step.id));
  // After a plate that was put off, those that came before it are not asked for again.
  const wasPutOff = page.style === "plates" && missed?.id === "board";
  const isDue = following && following !== steps.at(-1) && !(wasPutOff && isSeen(page, following.id));
  const next = isDue ? following : (missed ?? following);
  if (!next) return solve;
  return { name: next === following ? "Next" : `Next: ${next.name ?? next.tab}`, run: () => showStep(page, next.id) };
}

export function Teach(page: Page) {
  const { desk, document, layout, screen, style } = page;
  const draft = taughtDraft(page);
  const [lesson, question] = useLesson(page, draft);
  const moved = draft && migrated(page, draft);
  const teachable = draft !== undefined || isTiled(layout);
  const steps = teachable ? stepsOf(page, lesson) : [];
  const test = testStep(page, draft);
  const all = [...steps, test];
  const current = all.find(({ id }) => id === screen.step) ?? all[0] ?? test;
  const ids = steps.map(({ id }) => id);

  useLayoutEffect(() => {
    if (moved) {
      const puzzle = formatFragment({ ...page.puzzle, board: moved.board });
      desk.update((stored) => ({ ...stored, puzzle: timelineOf(puzzle) }));
      show(page, { step: moved.step }, "replace");
    } else if (!current.asks && !isSeen(page, current.id)) {
      markSeen(desk, current.id);
    }
  });
  // Each try of a button moves the game, so its board has to be looked at again.
  const movesTheGame = document.lesson !== undefined && current.name !== undefined && isSeen(page, "board");
  useLayoutEffect(() => {
    if (movesTheGame && !moved) markUnseen(desk, "board", ids);
  });
  if (moved) return null;
  if (!teachable) return <Start desk={desk} />;

  const top = (
    <>
      <div class="heading">
        <h2>{document.name ?? (style === "plates" ? "My lock" : "My puzzle")}</h2>
        <a class="change" href="#view=teach">
          Start another
        </a>
      </div>
      <StepTabs page={page} steps={all} current={current} />
    </>
  );
  const pane = current.pane();
  const [previous, following] = [all[all.indexOf(current) - 1], all[all.indexOf(current) + 1]];
  const skip = (to: Step) => {
    showStep(page, to.id);
    markUnseen(desk, current.id, ids);
  };
  const canWait = style === "plates" && document.lesson && current.name !== undefined && following?.name !== undefined;
  const below = (
    <>
      <div class="tools pairs">
        <Button once disabled={!previous} onClick={() => previous && showStep(page, previous.id)}>
          Previous
        </Button>
        {canWait ? (
          <Button once onClick={() => skip(following)}>
            It is stuck: ask later
          </Button>
        ) : (
          <Button once disabled={current === test} onClick={() => showStep(page, test.id)}>
            Test the rules
          </Button>
        )}
      </div>
      {pane.below}
    </>
  );
  return (
    <Frame page={page} top={top} pane={{ ...pane, action: pane.action ?? actionOn(page, steps, current), below }}>
      <Save {...page} />
      <KeepingNote />
      {question}
    </Frame>
  );
}
