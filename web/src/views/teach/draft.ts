// The rules as My puzzle holds them: for each button, how far it moves each thing. No button's rule rests on another's,
// or on the board, so any one can be mended alone.
import type { Puzzle } from "../../address";
import { goalState, isTiled, isUnequal } from "../../board/scene";
import { core } from "../../core/solver";
import { type Draft, HOLE } from "../../core/types";
import { type Session, writeState } from "../../session";

export const maxThings = 36;
export const maxPlates = 12;
export const maxHoles = 9;

export const buttonStep = (move: number) => `button-${move + 1}`;
export const turnWords = ["clockwise", "anticlockwise"];
/** For a lock whose pins slide, and for one whose plates slide under the pins. */
export const pinsSlide = ["right", "left"];
export const platesSlide = ["left", "right"];

export const counterWays = ["forwards", "backwards"];

/** The rules of the listed moves, whether or not the steps of My puzzle can show them. */
export function wiringOf({ puzzle, layout, style }: Session): Draft {
  const { cellStates, rowLengths, moves, names, symbols, reversible, endStops, counters } = layout;
  const forward = moves.slice(0, reversible ? moves.length / 2 : moves.length);
  const ways = [forward[0], moves[forward.length]].map((move, way) => move?.direction ?? turnWords[way] ?? "");
  const plainWays = counters ? counterWays : style === "plates" ? pinsSlide : turnWords;
  return {
    title: layout.title,
    rows: rowLengths.length,
    states: cellStates,
    names,
    symbols: symbols.join(","),
    directions: !reversible ? [] : ways[0] !== "forwards" ? ways : plainWays,
    ends: counters ? "none" : endStops ? "stop" : "wrap",
    moves: forward.map((site, move) => ({ name: site?.name ?? "", steps: core("steps", { address: puzzle, move }) })),
  };
}

function readDraft(session: Session): Draft | undefined {
  const { puzzle, layout, style, buttons, movesAt } = session;
  const { cells, moves, reversible, states } = layout;
  const forward = moves.slice(0, reversible ? moves.length / 2 : moves.length);
  const plain = !isTiled(layout) && layout.unitCosts && !cells.includes(HOLE) && !layout.locked.includes(1);
  if (!plain || cells.length < (layout.counters ? 1 : 2) || cells.length > maxThings) return undefined;
  if (forward.length === 0 || forward.length > maxThings) return undefined;
  if (buttons.length === 0 && movesAt.some((at, cell) => at[0] !== cell)) return undefined;
  if (new Set(forward.map((move) => move?.direction)).size > 1) return undefined;
  if (layout.ordered && core("open", { address: { ...puzzle, ends: "wrap" } }).ordered) return undefined;

  const draft = wiringOf(session);
  if (style !== "plates") return draft;
  const drags = draft.moves.every(
    ({ steps }, plate) => steps[plate] === 1 && steps.every((step) => Math.abs(step) <= 1),
  );
  return drags && states <= maxHoles && cells.length <= maxPlates && !isUnequal(layout) ? draft : undefined;
}

const drafts = new WeakMap<Session["layout"], Draft | undefined>();

/** Nothing unless the steps of My puzzle can change these rules and lose none of them. */
export function taughtDraft(session: Session): Draft | undefined {
  if (!drafts.has(session.layout)) drafts.set(session.layout, readDraft(session));
  return drafts.get(session.layout);
}

const letters = (index: number) => String.fromCharCode(65 + (index % 26)).repeat(1 + Math.floor(index / 26));

/** With these things, and so many separate buttons or else 0. What was taught stays, as far as it fits. */
export function resized(draft: Draft, states: number[], buttons: number): Draft {
  const fresh = (cell: number) =>
    draft.names.includes(`thing ${cell + 1}`) ? `thing ${letters(cell)}` : `thing ${cell + 1}`;
  const names = draft.names.length > 0 ? states.map((_, cell) => draft.names[cell] ?? fresh(cell)) : [];
  const own = (move: number) => names[move] ?? String(move + 1);
  const separate = (move: number) => {
    const name = draft.moves[move]?.name;
    return name === undefined || name === own(move) ? letters(move) + (names.includes(letters(move)) ? "′" : "") : name;
  };
  return {
    ...draft,
    states,
    names,
    rows: states.length % draft.rows === 0 && states.length > draft.rows ? draft.rows : 1,
    symbols: Math.max(...states) === Math.max(...draft.states) ? draft.symbols : "",
    moves: Array.from({ length: buttons || states.length }, (_, move) => ({
      name: buttons ? separate(move) : own(move),
      steps: states.map((count, cell) => (draft.moves[move]?.steps[cell] ?? 0) % (count || Infinity)),
    })),
  };
}

/** A lock of this size, with as many of the draft's links as fit. */
export function lockOf(draft: Draft, plates: number, holes: number): Draft {
  const names = Array.from({ length: plates }, (_, plate) => `plate ${plate + 1}`);
  return {
    ...draft,
    states: names.map(() => holes),
    names,
    symbols: "123456789".slice(0, holes),
    moves: names.map((name, move) => ({
      name,
      steps: names.map((_, plate) => (plate === move ? 1 : (draft.moves[move]?.steps[plate] ?? 0))),
    })),
  };
}

export const withStep = (draft: Draft, move: number, cell: number, step: number): Draft => ({
  ...draft,
  moves: draft.moves.map((old, index) => (index === move ? { ...old, steps: old.steps.with(cell, step) } : old)),
});

/** The same board and goal under other rules. New cells start at the goal. */
export function retaught(
  from: Session,
  draft: Draft,
  { cells, goal }: { cells?: number[]; goal?: number } = {},
): Puzzle {
  const { puzzle, layout, position } = from;
  const rules = { rules: core("compose", draft), colours: puzzle.colours, fewest: puzzle.fewest };
  const rowLengths = Array<number>(draft.rows).fill(draft.states.length / draft.rows);
  const common = goal ?? (layout.goal === "state" ? goalState(layout) : undefined);
  const fitting = (state: number, count: number) => (layout.counters ? state : Math.min(state, count - 1));
  const write = (old: number[]) =>
    core("write", {
      address: rules,
      rowLengths,
      cells: draft.states.map((count, cell) => fitting(old[cell] ?? common ?? 0, count)),
    });
  const goalText = () => {
    if (common === undefined) return layout.goal === "board" ? write(layout.goalCells) : layout.goal;
    return writeState(rules, fitting(common, Math.min(...draft.states)));
  };
  const next = { ...rules, goal: goalText() };
  if (cells) return { ...next, board: write(cells) };
  const moves = draft.moves.length * (draft.directions.length || 1);
  if (draft.states.join() !== layout.cellStates.join() || moves !== layout.moves.length)
    return { ...next, board: layout.given ? write(position.cells) : undefined };
  // The game has had these presses, so the mended rules bring the board to where the game is.
  const start = puzzle.start && write(core("open", { address: { ...puzzle, board: puzzle.start } }).cells);
  return { ...next, board: layout.given ? write(layout.cells) : undefined, start, pressed: puzzle.pressed };
}
