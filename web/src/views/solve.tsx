import { useState } from "preact/hooks";
import { type Address, type View, viewOf } from "../address";
import { type Answer, useAnswer } from "../answer";
import { Button, Check, Choice } from "../controls";
import type { Page } from "../session";
import { canSpeak, useSpeech } from "../speech";
import { isMechanism } from "../words";
import { editing } from "./editors";
import { answerPane, hintPane, spoken, stepsPane } from "./follow";
import { Frame, GoalCard, type Pane, PuzzleCard, Searching } from "./frame";
import { Rules } from "./rules";
import { Mend } from "./teach/mend";
import { BoardTools, PuzzleTools } from "./tools";
import { Closest, unsolvablePane } from "./unsolvable";

/** Leaves the editor. A blank board that the player has seen is a board like any other. */
const shown = ({ address, layout }: Page, view: View): Address => ({
  ...address,
  board: layout.board,
  view: view === "answer" && !address.pressed ? undefined : view,
  edit: undefined,
  hint: undefined,
});

function editPane(page: Page): Pane {
  const view = viewOf(page.address);
  const { status, stage, choice } = editing(page);
  return {
    status,
    stage,
    action: { name: view === "hint" ? "Done: hints only" : "Solve it", run: () => page.go(shown(page, view)) },
    below: choice,
  };
}

function pressPane(page: Page, answer: Answer): Pane {
  const view = viewOf(page.address);
  if (answer.result?.status === "unsolvable") return unsolvablePane(page, answer.result);
  return (view === "steps" ? stepsPane : view === "hint" ? hintPane : answerPane)(page, answer);
}

/** What there is to read aloud: the whole answer, the next step, or the hint. */
function speech(page: Page, { runs }: Answer, { status }: Pane): string[] {
  const view = viewOf(page.address);
  const steps = spoken(page, runs ?? []);
  if (steps.length === 0) return runs ? [status.headline] : [];
  if (view === "hint") return page.address.hint ? [status.headline] : [];
  return view === "steps" ? steps.slice(0, 1) : steps;
}

export function Solve(given: Page) {
  const { layout, position, problems, go } = given;
  // There is no verdict before there is a board.
  const blank = !layout.given && !given.address.pressed && (position.wrong.length === 0 || problems.length > 0);
  const page = blank ? { ...given, address: { edit: "board", ...given.address } } : given;
  const { address, pressed } = page;
  const view = viewOf(address);
  const edited = address.edit !== undefined;
  const answer = useAnswer(page, pressed, !edited);
  const following = !edited && answer.result?.status !== "unsolvable";
  const pane = edited ? editPane(page) : pressPane(page, answer);

  const [aloud, setAloud] = useState(false);
  useSpeech(aloud && !edited ? speech(page, answer, pane) : []);

  const edit = () => go({ ...address, edit: "board", hint: undefined });
  const top = (
    <>
      <PuzzleCard {...page} />
      <Choice<View | "edit">
        name="Edit the board, or follow the answer"
        hideName
        value={edited ? "edit" : view}
        options={[
          ["edit", "Edit"],
          ["answer", "Answer"],
          ["steps", "Step by step"],
          ["hint", "Hints only"],
        ]}
        onChange={(mode) => (mode === "edit" ? edit() : go(shown(page, mode)))}
      />
    </>
  );
  const below = (
    <>
      <Searching search={answer.search} />
      {following && (
        <div class="row">
          {canSpeak && (isMechanism(page) || view !== "answer") && (
            <Check checked={aloud} onChange={setAloud}>
              Read it aloud
            </Check>
          )}
          <Mend {...page} />
        </div>
      )}
      {pane.below}
    </>
  );
  return (
    <Frame page={page} top={top} pane={{ ...pane, below }}>
      {view === "answer" && !!answer.result?.misses && answer.runs && <Closest page={page} runs={answer.runs} />}
      {edited && <BoardTools {...page} />}
      {edited && <Rules {...page} />}
      <GoalCard {...page} />
      {!following && <Mend {...page} />}
      {!edited && (
        <Button once onClick={edit}>
          Size and rules
        </Button>
      )}
      <PuzzleTools {...page} />
    </Frame>
  );
}
