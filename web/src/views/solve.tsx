import { useState } from "preact/hooks";
import { type Mode, startOf } from "../address";
import { type Answer, useAnswer } from "../answer";
import { isShaped } from "../board/scene";
import { Button, Check, Choice } from "../controls";
import { change, type Page, show } from "../page";
import { due } from "../runs";
import { withPresses } from "../session";
import { canSpeak, useSpeech } from "../speech";
import { isMechanism, runNoun } from "../words";
import { useAnotherBoard } from "./another";
import { editing } from "./editors";
import { answerPane, hint, hintPane, spoken, stepsPane } from "./follow";
import { Frame, GoalCard, type Pane, PuzzleCard, Searching } from "./frame";
import { PictureButton } from "./picture/picture";
import { Rules } from "./rules";
import { Mend } from "./teach/mend";
import { BoardTools, PuzzleTools } from "./tools";
import { Closest, unsolvablePane } from "./unsolvable";

function leaveEditor(page: Page, mode: Mode) {
  page.desk.setMode(mode);
  if (page.screen.edit) show(page, { edit: undefined });
}

function editPane(page: Page): Pane {
  const { mode } = page.desk;
  const { choice, ...pane } = editing(page);
  const offersPicture = isShaped(page.layout) && !page.layout.counters;
  const solve = { name: mode === "hint" ? "Done: hints only" : "Solve it", run: () => leaveEditor(page, mode) };
  return {
    ...pane,
    action: pane.action ?? solve,
    below: [offersPicture && <PictureButton key="picture" desk={page.desk} />, choice, pane.below],
  };
}

const panes = { answer: answerPane, steps: stepsPane, hint: hintPane };

/** What there is to read aloud: the whole answer, the next step, or the hint. */
function speech(page: Page, { steps }: Answer, { status }: Pane): string[] {
  const { mode } = page.desk;
  const sentences = spoken(page, steps ?? []);
  if (sentences.length === 0) return steps ? [status.headline] : [];
  if (mode === "hint") return page.hinted ? [status.headline] : [];
  return mode === "steps" ? sentences.slice(0, 1) : sentences;
}

function Retreat(page: Page) {
  const { puzzle, pressed } = page;
  return (
    <div class="tools pairs">
      <Button
        disabled={pressed.length === 0}
        onClick={() => change(page, () => withPresses(page, pressed.slice(0, -1)))}
      >
        Previous
      </Button>
      <Button disabled={pressed.length === 0 && !puzzle.start} onClick={() => change(page, () => startOf(puzzle))}>
        Start again
      </Button>
    </div>
  );
}

function Fewest(page: Page) {
  return (
    <Choice
      name="What to have the fewest of"
      hideName
      value={page.puzzle.fewest === "runs"}
      options={[
        [false, "Fewest steps"],
        [true, `Fewest ${runNoun(page)}s`],
      ]}
      onChange={(runs) => change(page, () => ({ ...page.puzzle, fewest: runs ? "runs" : undefined }))}
    />
  );
}

export function Solve(given: Page) {
  // There is no verdict before there is a piece.
  const lacksPieces = given.layout.pieces?.length === 0 && !given.screen.edit;
  const page: Page = lacksPieces ? { ...given, screen: { ...given.screen, edit: "pieces" } } : given;
  const { desk, puzzle, pressed } = page;
  const { mode } = desk;
  const edited = page.screen.edit !== undefined;
  const answer = useAnswer(page, pressed, !edited);
  const [another, anotherDialog] = useAnotherBoard(page);
  const unsolvable = answer.result?.status === "unsolvable" ? answer.result : undefined;
  const following = !edited && !unsolvable;
  const pane = edited
    ? editPane(page)
    : unsolvable
      ? unsolvablePane(page, unsolvable)
      : panes[mode](page, answer, another);

  const [aloud, setAloud] = useState(false);
  useSpeech(aloud && !edited ? speech(page, answer, pane) : []);

  const edit = () => show(page, { edit: "board" });
  const top = (
    <>
      <PuzzleCard {...page} />
      <Choice<Mode | "edit">
        name="Edit the board, or follow the answer"
        hideName
        value={edited ? "edit" : mode}
        options={[
          ["edit", "Edit"],
          ["answer", "Answer"],
          ["steps", "Step by step"],
          ["hint", "Hints only"],
        ]}
        onChange={(choice) => (choice === "edit" ? edit() : leaveEditor(page, choice))}
      />
    </>
  );
  const shown = mode === "hint" ? hint(page, answer).run : due(answer.steps ?? [])[0];
  const below = (
    <>
      {!edited && (following || pressed.length > 0) && <Retreat {...page} />}
      {following && !puzzle.closest && (isMechanism(page) || puzzle.fewest) && <Fewest {...page} />}
      <Searching search={answer.search} />
      {following && (
        <div class="row">
          {canSpeak && (isMechanism(page) || mode !== "answer") && (
            <Check checked={aloud} onChange={setAloud}>
              Read it aloud
            </Check>
          )}
          <Mend page={page} shown={shown} />
        </div>
      )}
      {pane.below}
    </>
  );
  return (
    <Frame page={page} top={top} pane={{ ...pane, below }}>
      {mode === "answer" && !!answer.result?.misses && answer.steps && <Closest page={page} steps={answer.steps} />}
      {edited && <BoardTools {...page} />}
      {edited && <Rules {...page} />}
      <GoalCard {...page} />
      {!following && <Mend page={page} />}
      <div class="row">
        {!edited && (
          <Button once onClick={edit}>
            Size and rules
          </Button>
        )}
        {page.photo && <PictureButton desk={desk} />}
        {pane.action !== another && (
          <Button once onClick={another.run}>
            {another.name}
          </Button>
        )}
      </div>
      <PuzzleTools {...page} />
      {anotherDialog}
    </Frame>
  );
}
