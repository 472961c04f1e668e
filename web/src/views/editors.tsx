// Editing on the board: its cells, its holes, its locks and its goal. In each, a tap changes one cell.
import type { ComponentChildren } from "preact";
import type { Edit, Puzzle } from "../address";
import { Board } from "../board/board";
import type { Marks } from "../board/marks";
import { isShaped } from "../board/scene";
import { type Turn, turned } from "../board/taps";
import { Choice } from "../controls";
import { ANY, HOLE } from "../core/types";
import { change, type Page, settled, show } from "../page";
import { maskOf, withoutHoles, write } from "../session";
import { cellNoun, goalName, isMechanism } from "../words";
import { facesPane, hasFaces, orderPane } from "./faces";
import type { Pane } from "./frame";
import { PiecePad } from "./piece-pad";
import { isSizable, writeLocks } from "./refit";

interface Props {
  page: Page;
  marks?: Marks;
  foot?: ComponentChildren;
}

function painted(cells: number[], stroke: number[], state: number): number[] {
  const all = [...cells];
  for (const cell of stroke) all[cell] = state;
  return all;
}

/** Sets cells of the board as it stands, and nothing else. */
export function setCells(page: Page, stroke: number[], state: number) {
  const { cells } = page.position;
  if (stroke.some((cell) => cells[cell] !== state))
    change(page, () => ({ ...settled(page), board: write(page, painted(cells, stroke, state)) }));
}

export const withGoal = ({ puzzle }: Page, goal: string): Puzzle => ({ ...puzzle, closest: undefined, goal });

const editingWords: Partial<Record<Page["style"], string>> = {
  plates: "A tap puts one pin in a hole",
  counters: "Type each number",
};

export function CellEditor({ page, marks = {}, foot }: Props) {
  const { layout, position, style } = page;
  const says = editingWords[style] ?? `A tap changes one ${cellNoun(page)}`;
  const paint = (stroke: number[], state: number) => setCells(page, stroke, state);
  const edit = (cell: number, turn: Turn) =>
    paint([cell], turned(position.cells[cell] ?? 0, layout.cellStates[cell] ?? 2, turn));
  return (
    <Board scene={page} name="Your board" cells={position.cells} taps={{ says, edit, paint }} {...{ marks, foot }} />
  );
}

export function GoalEditor({ page, foot }: Props) {
  const { goalCells, cellStates } = page.layout;
  const paint = (stroke: number[], state: number) =>
    change(page, () => withGoal(page, write(page, withoutHoles(painted(goalCells, stroke, state)))));
  const edit = (cell: number, turn: Turn) => {
    const [state = 0, count = 2] = [goalCells[cell], cellStates[cell]];
    if ("to" in turn) {
      paint([cell], page.style === "plates" && turn.to === state ? ANY : turn.to);
      return;
    }
    // "Anything" comes after the last state.
    const next = turned(state === ANY ? count : state, count + 1, turn);
    paint([cell], next === count ? ANY : next);
  };
  const says = page.style === "counters" ? "Type each goal, or leave it empty" : "A tap changes the goal";
  return <Board scene={page} name="The goal" cells={goalCells} taps={{ says, edit, paint, any: true }} foot={foot} />;
}

function HoleEditor({ page }: Props) {
  const { puzzle, layout, position } = page;
  const edit = (cell: number) => {
    const cells = position.cells.with(cell, position.cells[cell] === HOLE ? 0 : HOLE);
    if (cells.every((state) => state === HOLE)) return;
    change(page, () => {
      const goal = layout.goal === "board" ? write(page, withoutHoles(layout.goalCells)) : puzzle.goal;
      return { ...settled(page), mask: write(page, maskOf(cells)), goal, board: write(page, cells) };
    });
  };
  const taps = { says: "A tap makes a hole, or fills it", edit };
  return <Board scene={page} name="Cells and holes" cells={position.cells} taps={taps} showHoles />;
}

function LockEditor({ page }: Props) {
  const { layout, position } = page;
  const edit = (tapped: number) => {
    const locks = layout.cells.map((_, cell) => (layout.locked[cell] ?? 0) ^ Number(cell === tapped));
    change(page, () => ({ ...settled(page), locked: writeLocks(page, layout.rowLengths, locks) }));
  };
  return (
    <Board scene={page} name="Locked cells" cells={position.cells} taps={{ says: "A tap locks or unlocks", edit }} />
  );
}

/** Without an action of its own, it has that of the screen that it is on. */
export type EditorPane = Omit<Pane, "action"> & Partial<Pane>;

export const piecesPane = (page: Page): EditorPane => ({
  status: {
    headline: "Draw each piece",
    detail: "Tap the cells that it covers, turned as in your game. Then add the next.",
  },
  stage: <PiecePad page={page} />,
  action: page.layout.pieces?.length === 0 ? { name: "Draw a piece first", run: undefined } : undefined,
});

function boardAdvice(page: Page): string {
  if (page.puzzle.puzzle && (isMechanism(page) || page.layout.counters))
    return "These rules are an example. Set up your game’s in My puzzle.";
  if (page.style === "plates") return "For another lock, tap Copy another board, as its links will differ.";
  return page.style === "counters" ? "Type what they show now." : "Tap until it matches your game.";
}

const setEdit = (page: Page, edit: Edit) => show(page, { edit }, "replace");

const panes: Record<Edit, (page: Page) => EditorPane> = {
  board: (page) => ({
    status: { headline: "Copy your board", detail: boardAdvice(page) },
    stage: <CellEditor page={page} />,
  }),
  pieces: piecesPane,
  holes: (page) => ({
    status: { headline: "Shape the board", detail: "Take out the cells that your game lacks." },
    stage: <HoleEditor page={page} />,
  }),
  locked: (page) => ({
    status: { headline: "Lock some cells", detail: "A locked cell changes with the others, but cannot be pressed." },
    stage: <LockEditor page={page} />,
  }),
  faces: facesPane,
  order: (page) => orderPane(page, () => setEdit(page, "board")),
  goal: (page) => ({
    status: { headline: "Draw the goal", detail: `It is ${goalName(page)} now. A ? means that it does not matter.` },
    stage: <GoalEditor page={page} />,
  }),
};

function editsOf(page: Page): [Edit, string][] {
  const { layout, movesAt, screen } = page;
  const all: ([Edit, string] | false)[] = [
    ["board", "The board"],
    layout.pieces !== null && screen.part === "solve" && ["pieces", "Pieces"],
    isSizable(page) && ["holes", "Holes"],
    isShaped(layout) && (layout.locked.includes(1) || movesAt.some((moves) => moves.length > 0)) && ["locked", "Locks"],
    hasFaces(page) && ["faces", "Faces"],
    ["goal", "The goal"],
  ];
  return all.filter((entry) => entry !== false);
}

/** The editor that the screen names, or else that of the board. */
export function editing(page: Page): EditorPane & { choice: ComponentChildren } {
  const { layout, screen } = page;
  const options = editsOf(page);
  const chosen = options.find(([edit]) => edit === (screen.edit === "order" ? "faces" : screen.edit))?.[0] ?? "board";
  const pane = panes[chosen === "faces" && screen.edit === "order" && layout.states > 2 ? "order" : chosen](page);
  const lacksPieces = layout.pieces?.length === 0 && screen.part === "solve";
  return {
    ...pane,
    action: pane.action ?? (lacksPieces ? { name: "Next: the pieces", run: () => setEdit(page, "pieces") } : undefined),
    choice: (
      <Choice
        name="What a tap edits"
        hideName
        value={chosen}
        options={options}
        onChange={(edit) => setEdit(page, edit)}
      />
    ),
  };
}
