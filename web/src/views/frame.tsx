import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Picture, sample } from "../board/picture";
import { Button, type Saying, Status } from "../controls";
import type { Search } from "../core/search";
import { type Page, stepper } from "../page";
import { summary, titleOf } from "../words";

/** What one screen puts in the frame. Screens share it, so that the focus and the controls stay where they are. */
export interface Pane {
  status: Saying;
  stage: ComponentChildren;
  /** The main thing to do next; with no `run` it cannot be done now. */
  action: { name: string; run: (() => void) | undefined };
  below?: ComponentChildren;
}

function useUndoKeys(undo: (() => void) | undefined, redo: (() => void) | undefined) {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).closest("dialog, input:not([type=radio], [type=checkbox])");
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [undo, redo]);
}

/** One column on a phone. On a wide screen the board has a column of its own. Down to `below`, nothing changes size. */
export function Frame({
  page,
  top,
  pane,
  children,
}: {
  page: Page;
  top: ComponentChildren;
  pane: Pane;
  children?: ComponentChildren;
}) {
  const { status, stage, action, below } = pane;
  const [undo, redo] = [stepper(page, "undo"), stepper(page, "redo")];
  useUndoKeys(undo, redo);
  return (
    <div class="frame">
      <div class="top">
        {top}
        <Status {...status} />
      </div>
      <div class="stage" key={page.screen.step}>
        {stage}
      </div>
      <div class="rest">
        <div class="actions">
          <Button kind="primary" disabled={!action.run} onClick={() => action.run?.()}>
            {action.name}
          </Button>
          <Button disabled={!undo} onClick={() => undo?.()}>
            Undo
          </Button>
          <Button disabled={!redo} onClick={() => redo?.()}>
            Redo
          </Button>
        </div>
        {below}
        {children}
      </div>
    </div>
  );
}

export function PuzzleCard(page: Page) {
  const { puzzle, layout, document } = page;
  return (
    <a class="puzzle-card" href="#view=puzzles">
      {layout.cells.length <= 400 && <Picture scene={page} cells={sample(puzzle, layout)} />}
      <span>
        <strong>{titleOf(layout, puzzle, document.name)}</strong>
        <small>{summary(page)}</small>
      </span>
      <span class="change">
        Change<span class="unseen"> the puzzle</span>
      </span>
    </a>
  );
}

/** Where the goal is a pattern, the player needs to see it. */
export function GoalCard(page: Page) {
  return page.layout.goal === "board" && page.style !== "counters" ? (
    <div class="card pictured">
      <Picture scene={page} cells={page.layout.goalCells} name="The goal pattern" />
      <p>The goal is this pattern.</p>
    </div>
  ) : null;
}

function timeLeft(seconds: number): string {
  if (seconds < 90) return `About ${Math.ceil(seconds)} s left`;
  if (seconds < 5400) return `About ${Math.round(seconds / 60)} min left`;
  return seconds < 172800 ? `About ${Math.round(seconds / 3600)} hours left` : "Days left, or far more";
}

/** Shown once a search has run long enough to report. */
export function Searching({ search }: { search: Search<unknown> }) {
  const { state } = search;
  const progress = search.live.current;
  const [, redraw] = useState(0);
  useEffect(() => {
    if (state !== "running") return;
    const timer = setInterval(() => redraw((count) => count + 1), 250);
    return () => clearInterval(timer);
  }, [state]);
  if (state !== "stopped" && !(state === "running" && progress)) return null;
  const running = state === "running";
  return (
    <div class="card searching">
      <div>
        {running && <progress aria-label="Search" {...(progress?.fraction != null && { value: progress.fraction })} />}
        <small>
          {!running ? "Stopped." : progress?.seconds_left != null ? timeLeft(progress.seconds_left) : "Searching…"}
        </small>
      </div>
      <Button once onClick={running ? search.stop : search.restart}>
        {running ? "Stop" : "Search again"}
      </Button>
    </div>
  );
}
