// The rules as My puzzle holds them: for each button, how far it moves each thing. No button's rule rests on another's,
// or on the board, so any one can be mended alone.
import { type Address, puzzleOf, screenOf } from "../../address";
import { goalState, isShaped, isUnequal } from "../../board/scene";
import { type Draft, HOLE } from "../../core/types";
import { open, type Page, writeState } from "../../session";

export const maxThings = 36;
export const maxPlates = 12;
export const maxHoles = 9;

export const buttonStep = (move: number) => `button-${move + 1}`;
export const turnWords = ["clockwise", "anticlockwise"];
/** For a lock whose pins slide, and for one whose plates slide under the pins. */
export const pinsSlide = ["right", "left"];
export const platesSlide = ["left", "right"];

export const showStep = ({ address, go }: Page, step: string | undefined) => go({ ...address, step, edit: undefined });

export const inTeach = ({ address }: Page, step: string): Address => ({
  ...puzzleOf(address),
  pressed: address.pressed,
  view: "teach",
  mend: "1",
  step,
});

/** Nothing unless the steps of My puzzle can change these rules and lose none of them. */
export function taughtDraft({ core, address, layout, style, buttons, movesAt }: Page): Draft | undefined {
  const { cells, cellStates, rowLengths, moves, names, symbols, reversible, endStops, states } = layout;
  const forward = moves.slice(0, reversible ? moves.length / 2 : moves.length);
  const plain = !isShaped(layout) && layout.unitCosts && !cells.includes(HOLE) && !layout.locked.includes(1);
  if (!plain || cells.length < 2 || cells.length > maxThings || forward.length === 0 || forward.length > maxThings)
    return undefined;
  if (buttons.length === 0 && movesAt.some((at, cell) => at[0] !== cell)) return undefined;
  if (new Set(forward.map((move) => move?.direction)).size > 1) return undefined;
  if (layout.ordered && core("open", { address: { ...puzzleOf(address), ends: "wrap" } }).ordered) return undefined;

  const ways = [forward[0], moves[forward.length]].map((move, way) => move?.direction ?? turnWords[way] ?? "");
  const draft = {
    title: layout.title,
    rows: rowLengths.length,
    states: cellStates,
    names,
    symbols: symbols.join(","),
    directions: !reversible ? [] : ways[0] !== "forwards" ? ways : style === "plates" ? pinsSlide : turnWords,
    endStops,
    moves: forward.map((site, move) => ({
      name: site?.name ?? "",
      steps: core("steps", { address: puzzleOf(address), move }),
    })),
  };
  if (style !== "plates") return draft;
  const drags = draft.moves.every(
    ({ steps }, plate) => steps[plate] === 1 && steps.every((step) => Math.abs(step) <= 1),
  );
  return drags && states <= maxHoles && cells.length <= maxPlates && !isUnequal(layout) ? draft : undefined;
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
      steps: states.map((count, cell) => (draft.moves[move]?.steps[cell] ?? 0) % count),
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

/** The same screen, board and goal under other rules. New cells start at the goal. */
export function retaught(page: Page, draft: Draft, { cells, goal }: { cells?: number[]; goal?: number } = {}): Address {
  const { core, address, layout, position } = page;
  const rules = { rules: core("compose", draft), name: address.name };
  const rowLengths = Array<number>(draft.rows).fill(draft.states.length / draft.rows);
  const common = goal ?? (layout.goal === "state" ? goalState(layout) : undefined);
  const write = (old: number[]) =>
    core("write", {
      address: rules,
      rowLengths,
      cells: draft.states.map((count, cell) => Math.min(old[cell] ?? common ?? 0, count - 1)),
    });
  const goalText = () => {
    if (common === undefined) return layout.goal === "board" ? write(layout.goalCells) : layout.goal;
    return writeState(core, rules, Math.min(common, Math.min(...draft.states) - 1));
  };
  const next = {
    ...screenOf(address),
    ...rules,
    goal: goalText(),
    board: cells || layout.given || address.pressed ? write(cells ?? position.cells) : undefined,
  };
  const moves = draft.moves.length * (draft.directions.length || 1);
  if (cells || !address.pressed || draft.states.join() !== layout.cellStates.join() || moves !== layout.moves.length)
    return next;
  // The game has had these presses, so the mended rules should bring the board to where the game is.
  try {
    return open(core, { ...next, board: write(layout.cells), pressed: address.pressed }).address;
  } catch {
    return next; // one of them would now run into an end
  }
}
