// The names of cells, states and moves, as shown and as spoken.
import type { Puzzle } from "./address";
import { goalState, isRectangle, isUnequal, type Scene } from "./board/scene";
import { ANY, HOLE, type Layout } from "./core/types";

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const presses = (count: number) => counted(count, "press", "presses");
export const times = (count: number) =>
  ["once", "twice", "three times", "four times", "five times"][count - 1] ?? `${count} times`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The core's messages start in lower case and have no full stop. */
export const sentence = (text: string) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

export const listed = (words: string[]) => new Intl.ListFormat("en-GB").format(words);

export const shapeNames: Record<string, string> = {
  cross: "Cross",
  neighbours: "Only the four beside",
  x: "X",
  square: "Square",
  knight: "Knight",
  "row-and-column": "Row and column",
  rows: "Each row",
  columns: "Each column",
  diagonals: "Each diagonal",
};

const shortTitles = new Map([
  ["turning-cubes", "Turning cubes"],
  ["plate-lock", "Example lock"],
  ["dials", "Example dials"],
  ["rings", "Example rings"],
  ["hexagon", "Hex Lights Out"],
  ["counters", "Example counters"],
  ["shapeshifter", "Shapeshifter"],
]);

/** A built-in puzzle's title is cut down to what a player would call it. */
export function titleOf(
  { title, tiling }: Layout,
  { puzzle = "", rules, moves, pieces }: Puzzle,
  name?: string,
): string {
  if (name) return name;
  if (rules || moves) return title || "Your puzzle";
  if (pieces) return "Pieces to lay";
  if (!puzzle && tiling !== "squares") return "Hexagons";
  return shortTitles.get(puzzle) ?? title.replace(/ \(.*\)$| switching game$/, "");
}

/** Whether the board is a mechanism, whose answer is read as a list and not off the board. */
export const isMechanism = ({ style }: Scene) => style === "plates" || style === "dials";
const nouns: Partial<Record<Scene["style"], string>> = { plates: "plate", dials: "dial", counters: "counter" };
export const cellNoun = ({ style, labels }: Scene) => nouns[style] ?? (labels ? "thing" : "cell");
/** One run of a move, however long. */
export const runNoun = ({ style }: Scene) => (style === "plates" ? "slide" : style === "dials" ? "turn" : "run");

export function cellName(scene: Scene, cell: number): string {
  const label = scene.labels?.[cell];
  if (label) return /^\d+$/.test(label) ? `${nouns[scene.style] ?? "number"} ${label}` : label;
  const [row = 0, column = 0] = scene.places[cell] ?? [];
  if (!scene.lines.includes("row")) return `column ${column + 1}, cell ${row + 1}`;
  return `row ${row + 1}, ${scene.lines.includes("column") ? "column" : "cell"} ${column + 1}`;
}

export function stateName(scene: Scene, cell: number, state: number): string {
  if (state === HOLE) return "hole";
  if (state === ANY) return "anything";
  return scene.face(cell, state)?.name ?? "";
}

const turnName = ({ mirrored }: Scene, by: number) => (by > 0 === mirrored ? "anticlockwise" : "clockwise");

/** Of an arrow that moves one piece alone. */
export const nudgeName = (scene: Scene, cell: number, by: number) =>
  `${cellName(scene, cell)} alone, ${scene.style === "plates" ? `pin ${by > 0 ? "right" : "left"}` : turnName(scene, by)}`;

/** Which way a move goes, if it has two. Where the puzzle has no words for that, the drawing has. */
export function directionName(scene: Scene, move: number): string | undefined {
  const { direction, backward } = scene.layout.moves[move] ?? {};
  if (direction !== "forwards" && direction !== "backwards") return direction;
  return scene.style === "plates" ? (backward ? "left" : "right") : direction;
}

/** What tells a move from the others on its cell: in words, and short enough for a badge. */
export function kindName(scene: Scene, move: number): { name: string; short: string } {
  const { moves, shapes } = scene.layout;
  const { name = "", direction, backward, kind } = moves[move] ?? {};
  const shape = kind === "cell" && (shapes.length > 1 || !direction) ? name : "";
  if (scene.layout.counters)
    return { name: `${shape} ${direction ?? ""}`.trim(), short: `${shape} ${backward ? "back" : ""}`.trim() };
  const arrow = direction && (turnName(scene, backward ? -1 : 1) === "clockwise" ? "↻" : "↺");
  return { name: `${shape} ${direction ?? ""}`.trim(), short: `${shape} ${arrow ?? ""}`.trim() };
}

/** Where a move is pressed, whichever way it goes. */
export function siteName(scene: Scene, number: number): string {
  const { moves } = scene.layout;
  const move = moves[number];
  if (!move) return "";
  if (move.kind === "piece") return `piece ${move.index + 1} at ${cellName(scene, move.cell ?? 0)}`;
  if (move.cell !== undefined) {
    const shared = scene.movesAt[move.cell]?.some((other) => moves[other]?.name !== move.name);
    return cellName(scene, move.cell) + (shared ? ` (${move.name})` : "");
  }
  if (move.kind === "listed") return `button ${move.name}`;
  if (move.kind === "diagonal") return `the switch for the ${move.index === 0 ? "falling" : "rising"} diagonal`;
  return `the switch for ${move.kind} ${move.index + 1}`;
}

export const moveName = (scene: Scene, move: number) =>
  [siteName(scene, move), directionName(scene, move)].filter(Boolean).join(" ");

/** Presses of one move, as an order: "Plate 3 left ×2", or "Press row 1, column 2 twice". */
export function order(scene: Scene, move: number, count = 1): string {
  if (isMechanism(scene)) return capital(moveName(scene, move)) + (count > 1 ? ` ×${count}` : "");
  if (scene.layout.pieces) return `Lay ${siteName(scene, move)}`;
  return `Press ${moveName(scene, move)}${count > 1 ? ` ${times(count)}` : ""}`;
}

export function goalName(scene: Scene, goal: Layout["goal"] | number = scene.layout.goal): string {
  const { states } = scene.layout;
  if (goal === "board") return scene.layout.counters ? "a number each" : "a pattern";
  if (goal === "uniform") return "all alike";
  if (goal === "on" && isUnequal(scene.layout)) return "all at the end";
  const state = typeof goal === "number" ? goal : { off: 0, on: states - 1, state: goalState(scene.layout) }[goal];
  return scene.style === "plates" && 2 * state + 1 === states
    ? "all in the middle"
    : `all ${stateName(scene, 0, state)}`;
}

export function summary(scene: Scene): string {
  const { grid, rowLengths, cells, locked, wrap, states, pieces } = scene.layout;
  const square = grid && rowLengths.length > 1 && isRectangle(rowLengths);
  const locks = locked.filter(Boolean).length;
  return [
    square ? `${rowLengths.length}×${rowLengths[0] ?? 0}` : counted(cells.length, cellNoun(scene)),
    states > 2 && !scene.labels && `${states} states`,
    pieces && counted(pieces.length, "piece"),
    locks > 0 && `${locks} locked`,
    wrap && "edges join",
    isMechanism(scene) ? goalName(scene) : `goal: ${goalName(scene)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
