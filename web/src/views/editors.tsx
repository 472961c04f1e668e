// Editing on the board: its cells, its holes, its locks and its goal. In each, a tap changes one cell.
import type { ComponentChildren } from "preact";
import { type Edit, editOf } from "../address";
import { Board } from "../board/board";
import type { Marks } from "../board/marks";
import { isShaped } from "../board/scene";
import { type Turn, turned } from "../board/taps";
import { Choice, type Saying } from "../controls";
import { ANY, HOLE } from "../core/types";
import { maskOf, type Page, settled, withCell, write } from "../session";
import { goalName, isMechanism, pieceNoun } from "../words";

/** A goal has no holes of its own, so that it still fits when they change. */
export const withoutHoles = (cells: number[]) => cells.map((state) => (state === HOLE ? 0 : state));

/** Whether the rules hold on a board of any size and outline. */
export const isSizable = ({ layout }: Page) =>
  isShaped(layout) && layout.moves.every((move) => move?.kind !== "listed");

/** The value of `locked`. Only a puzzle file can have locks of its own to override with none. */
export const writeLocks = ({ core, address }: Page, rowLengths: number[], cells: number[]) =>
  cells.includes(1) || address.rules ? core("write", { address: {}, rowLengths, cells }) : undefined;

interface Props {
  page: Page;
  marks?: Marks;
  foot?: ComponentChildren;
}

export function CellEditor({ page, marks = {}, foot }: Props) {
  const says = page.style === "plates" ? "A tap puts one pin in a hole" : `A tap changes one ${pieceNoun(page)}`;
  const edit = (cell: number, turn: Turn) => page.go(withCell(page, cell, turn), "tap");
  return (
    <Board scene={page} name="Your board" cells={page.position.cells} taps={{ says, edit }} {...{ marks, foot }} />
  );
}

export function GoalEditor({ page, foot }: Props) {
  const { goalCells, cellStates } = page.layout;
  const edit = (cell: number, turn: Turn) => {
    // "Anything" comes after the last state.
    const [state = 0, count = 2] = [goalCells[cell], cellStates[cell]];
    const next =
      page.style === "plates" && "to" in turn && turn.to === state
        ? count
        : turned(state === ANY ? count : state, count + 1, turn);
    const goal = write(page, withoutHoles(goalCells.with(cell, next === count ? ANY : next)));
    page.go({ ...settled(page), goal }, "tap");
  };
  return (
    <Board scene={page} name="The goal" cells={goalCells} taps={{ says: "A tap changes the goal", edit }} foot={foot} />
  );
}

function HoleEditor({ page }: Props) {
  const { address, layout, position, go } = page;
  const edit = (cell: number) => {
    const cells = position.cells.with(cell, position.cells[cell] === HOLE ? 0 : HOLE);
    if (cells.every((state) => state === HOLE)) return;
    const goal = layout.goal === "board" ? write(page, withoutHoles(layout.goalCells)) : address.goal;
    go({ ...settled(page), mask: write(page, maskOf(cells)), goal, board: write(page, cells) }, "tap");
  };
  const taps = { says: "A tap makes a hole, or fills it", edit };
  return <Board scene={page} name="Cells and holes" cells={position.cells} taps={taps} showHoles />;
}

function LockEditor({ page }: Props) {
  const { layout, position, go } = page;
  const edit = (tapped: number) => {
    const locks = layout.cells.map((_, cell) => (layout.locked[cell] ?? 0) ^ Number(cell === tapped));
    go({ ...settled(page), locked: writeLocks(page, layout.rowLengths, locks) }, "tap");
  };
  return (
    <Board scene={page} name="Locked cells" cells={position.cells} taps={{ says: "A tap locks or unlocks", edit }} />
  );
}

const editors = { board: CellEditor, holes: HoleEditor, locked: LockEditor, goal: GoalEditor };

function editsOf(page: Page): [Edit, string][] {
  const all: ([Edit, string] | false)[] = [
    ["board", "The board"],
    isSizable(page) && ["holes", "Holes"],
    isShaped(page.layout) &&
      (page.layout.locked.includes(1) || page.movesAt.some((moves) => moves.length > 0)) && ["locked", "Locks"],
    ["goal", "The goal"],
  ];
  return all.filter((entry) => entry !== false);
}

/** The editor that the address names, or else that of the board. */
export function editing(page: Page): { status: Saying; stage: ComponentChildren; choice: ComponentChildren } {
  const options = editsOf(page);
  const edit = options.find(([edit]) => edit === editOf(page.address))?.[0] ?? "board";
  const statuses = {
    board: {
      headline: "Copy your board",
      detail:
        page.address.puzzle && isMechanism(page)
          ? "These links are an example. Set up your game’s in My puzzle."
          : "Tap until it matches your game.",
    },
    holes: { headline: "Shape the board", detail: "Take out the cells that your game lacks." },
    locked: { headline: "Lock some cells", detail: "A locked cell changes with the others, but cannot be pressed." },
    goal: { headline: "Draw the goal", detail: `It is ${goalName(page)} now. A ? means that it does not matter.` },
  };
  const Editor = editors[edit];
  return {
    status: statuses[edit],
    stage: <Editor page={page} />,
    choice: (
      <Choice
        name="What a tap edits"
        hideName
        value={edit}
        options={options}
        onChange={(edit) => page.go({ ...page.address, edit }, "tap")}
      />
    ),
  };
}
