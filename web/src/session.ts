// A puzzle as the core reads it, and the small changes to one that many screens make.
import { noPieces, type Puzzle, puzzleOf, rulesOf } from "./address";
import { formatPieces, unlaid } from "./board/pieces";
import { type Scene, sceneOf } from "./board/scene";
import { NotLoaded } from "./core/early";
import { messageOf } from "./core/message";
import { core } from "./core/solver";
import { HOLE, type Layout, type Position } from "./core/types";
import { formatPressed, joined, parsePressed, type Run, total } from "./runs";

export interface Session extends Scene {
  puzzle: Puzzle;
  /** Less any that jam under the rules as they now are. The puzzle keeps those, as a mend may not be finished. */
  pressed: Run[];
  /** The board after those presses. */
  position: Position;
}

/** Throws if the core refuses it. A game ID becomes rules and a board, so that it can be edited. */
export function open(given: Puzzle): Session {
  const read = core("open", { address: given });
  const puzzle = puzzleOf({ ...given, board: read.given ? read.board : undefined });
  if (read.rules) return open({ rules: read.rules, board: puzzle.board, pressed: puzzle.pressed });
  if (puzzle.start) core("open", { address: { ...puzzle, board: puzzle.start } });
  const layout = puzzle.pieces === noPieces ? { ...read, pieces: [], moves: [] } : read;
  const position = core("press", { address: puzzle, runs: parsePressed(puzzle.pressed) });
  return { ...sceneOf(layout, puzzle), puzzle, pressed: joined(position.made), position };
}

/** For a puzzle from outside, whose presses must all be possible. */
export function openStrictly(puzzle: Puzzle): Session {
  const session = open(puzzle);
  const asked = parsePressed(puzzle.pressed);
  if (total(asked) === total(session.pressed)) return session;
  const jammed = asked.find(({ move, count }, index) => {
    const made = session.position.made[index];
    return made?.move !== move || made.count !== count;
  });
  throw new Error(`move ${(jammed?.move ?? 0) + 1} cannot be pressed on this board`);
}

/** Keeps as much of a broken puzzle as still makes sense, and tells what was wrong first. */
export function salvage(puzzle: Puzzle, read = open): { session: Session; problem?: string | undefined } {
  let problem: string | undefined;
  const unplayed = { ...puzzle, pressed: undefined, start: undefined };
  for (const candidate of [puzzle, unplayed, rulesOf(puzzle), { puzzle: puzzle.puzzle }]) {
    try {
      return { session: read(candidate), problem };
    } catch (error) {
      if (error instanceof NotLoaded) throw error;
      problem ??= messageOf(error);
    }
  }
  return { session: open({}), problem };
}

/** The cells as the text of a board, a mask or a goal. */
export function write({ puzzle, layout }: Session, cells: number[]): string {
  return core("write", { address: puzzle, rowLengths: layout.rowLengths, cells });
}

/** One state, as a goal for every cell. */
export const writeState = (rules: Puzzle, state: number) =>
  core("write", { address: rules, rowLengths: [1], cells: [state] });

/** The rules, with the board as it stands now as their start. Pieces that are laid are part of that board. */
export function here(session: Session): Puzzle {
  const { puzzle, layout, pressed, position } = session;
  if (pressed.length === 0) return { ...rulesOf(puzzle), board: puzzle.board };
  const left = unlaid(layout, pressed).flatMap((piece) => layout.pieces?.[piece] ?? []);
  const pieces = layout.pieces ? formatPieces(left, layout.states) : undefined;
  return { ...rulesOf(puzzle), pieces, board: write(session, position.cells) };
}

export const maskOf = (cells: number[]) => cells.map((state) => (state === HOLE ? HOLE : 0));

/** A goal has no holes of its own, so that it still fits when they change. */
export const withoutHoles = (cells: number[]) => cells.map((state) => (state === HOLE ? 0 : state));

/** The rules with no board, but with the size and holes that the board brought. */
export function shapeOf(session: Session): Puzzle {
  const { puzzle, layout } = session;
  const rules = rulesOf(puzzle);
  const outline = ({ rowLengths, cells }: Layout) => JSON.stringify([rowLengths, maskOf(cells)]);
  try {
    if (outline(core("open", { address: rules })) === outline(layout)) return rules;
  } catch {
    // These rules do not fit the default size.
  }
  const size = layout.cells.includes(HOLE) ? undefined : layout.size;
  return size ? { ...rules, size } : { ...rules, mask: write(session, maskOf(layout.cells)) };
}

export const withPresses = ({ puzzle, layout }: Session, pressed: Run[]): Puzzle => ({
  ...puzzle,
  board: layout.board,
  pressed: formatPressed(pressed),
});
