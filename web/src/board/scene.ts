// Where a puzzle's cells and switches are drawn, in units of one cell.
import type { Puzzle } from "../address";
import { ANY, HOLE, type Layout } from "../core/types";
import type { Photo } from "../store/photos";
import { parseColours } from "./colours";
import { counterFace, dialFace, type Face, facesOf, maxArrows } from "./faces";

export type Point = [x: number, y: number];

/** An arrow beside the board: for a whole line, or to turn one dial. */
export interface Switch {
  at: Point;
  face: Face;
  move: number | undefined;
  /** What it does while the board is edited. */
  nudge?: { cell: number; by: 1 | -1 };
}

export interface Scene {
  layout: Layout;
  style: "squares" | "round" | "polygons" | "dials" | "plates" | "counters";
  /** Nothing for a hole or a `?`. */
  face: (cell: number, state: number) => Face | undefined;
  width: number;
  height: number;
  points: Point[];
  /** Of each cell, as a player counts them. In a hexagon, one of the two is its place along its line. */
  places: [row: number, column: number][];
  /** Which lines of cells are straight, and so have numbers. */
  lines: ("row" | "column")[];
  /** Written on the cells, unless they go by row and column. */
  labels: string[] | undefined;
  /** Whether a step on goes to the left, or anticlockwise. */
  mirrored: boolean;
  movesAt: number[][];
  switches: Switch[];
  /** The moves with no place on the board. */
  buttons: number[];
  /** The player's own picture of this board. */
  photo?: Photo | undefined;
}

// The cube's faces, unfolded: up; then left, front, right and back; then down.
function cubeNet(cell: number): Point {
  const side = Math.floor(cell / 9);
  const [x, y] = side === 0 ? [1, 0] : side === 5 ? [1, 2] : [side - 1, 1];
  return [x * 3.2 + (cell % 3), y * 3.2 + Math.floor((cell % 9) / 3)];
}

// The ball from above: its pole, two rings of five, and the far pole in a corner.
function ball(cell: number): Point {
  if (cell === 11) return [4.1, 4.1];
  const [radius, turn] = cell === 0 ? [0, 0] : cell < 6 ? [1.15, (cell - 1) / 5] : [2, (cell - 6.5) / 5];
  return [2 + radius * Math.sin(2 * Math.PI * turn), 1.75 - radius * Math.cos(2 * Math.PI * turn)];
}

const solids = new Map([
  ["lights-out-cube", cubeNet],
  ["orbix", ball],
  ["orbix-2", ball],
]);

export const isRectangle = (rowLengths: number[]) => new Set(rowLengths).size === 1;
export const placesOf = (rowLengths: number[]): Scene["places"] =>
  rowLengths.flatMap((length, row) => Array.from({ length }, (_, column): [number, number] => [row, column]));

/** The width and height of a tile that has corners. */
export function tileSize({ corners }: Layout): Point {
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  return [span(corners.map(([x]) => x)), span(corners.map(([, y]) => y))];
}

/** Whether a press has a shape, as opposed to a list of what it changes. */
export const isShaped = ({ grid, shapes, stencil }: Layout) => grid && (shapes.length > 0 || stencil);

/** Whether its cells are tiles that the board may have more or fewer of. */
export const isTiled = (layout: Layout) => isShaped(layout) || layout.pieces !== null;

/** How many states each cell has. A hole has none. */
export const countsOf = ({ cellStates, cells }: Layout) => cellStates.filter((_, cell) => cells[cell] !== HOLE);

export const isUnequal = (layout: Layout) => new Set(countsOf(layout)).size > 1;

/** The state that every cell must reach, where the goal is one state. */
export const goalState = ({ goalCells }: Layout) => goalCells.find((state) => state !== HOLE && state !== ANY) ?? 0;

const maxThings = 36;

function styleOf(layout: Layout, movesAt: number[][]): Scene["style"] {
  const { corners, cells, moves, states, endStops, reversible, grid, symbols } = layout;
  if (corners.length > 0) return "polygons";
  if (isTiled(layout) || cells.length > maxThings) return symbols.join("") === "HT" ? "round" : "squares";
  if (layout.counters) return "counters";
  const slides = (at: number[]) => at.length === 2 && !moves[at[0] ?? 0]?.direction?.includes("clockwise");
  if (endStops && !grid && states <= maxArrows && movesAt.every(slides)) return "plates";
  return states > 2 && (reversible || endStops || isUnequal(layout)) ? "dials" : "squares";
}

const arrow = (angle: number): Face => ({ name: "", colour: "transparent", dark: true, angle });

/** Hexagons that stand in columns are counted down each column, and not along the zigzag lines that they are typed in. */
function placesInColumns({ centres }: Layout): Scene["places"] {
  const xs = centres.map(([x]) => Math.round(100 * x));
  const columns = [...new Set(xs)].sort((a, b) => a - b);
  const counts = columns.map(() => 0);
  return xs.map((x) => {
    const column = columns.indexOf(x);
    const row = counts[column] ?? 0;
    counts[column] = row + 1;
    return [row, column];
  });
}

const straightLines: Record<string, Scene["lines"]> = { hex: ["row"], "hex-columns": ["column"] };

export function sceneOf(layout: Layout, puzzle: Puzzle = {}): Scene {
  const { moves, cells, rowLengths } = layout;
  const has = (kind: string) => moves.some((move) => move?.kind === kind);
  const left = has("row") || has("diagonal") ? 1 : 0;
  const top = has("column") || has("diagonal") ? 1 : 0;
  const [rows, columns] = [rowLengths.length, Math.max(...rowLengths)];

  const movesAt = cells.map((): number[] => []);
  const switches: Switch[] = [];
  const buttons: number[] = [];
  // A line's backward switch is at its far end.
  const line = (move: number, near: Point, far: Point, angle: number) => {
    const back = moves[move]?.backward;
    switches.push({ move, at: back ? far : near, face: arrow(back ? angle + 180 : angle) });
  };
  moves.forEach((site, move) => {
    if (!site || site.kind === "piece") return;
    const { cell, kind, index } = site;
    if (cell !== undefined) movesAt[cell]?.push(move);
    else if (kind === "listed") buttons.push(move);
    else if (kind === "row") line(move, [0, top + index], [left + columns, top + index], 90);
    else if (kind === "column") line(move, [left + index, 0], [left + index, top + rows], 180);
    else line(move, [index * (columns + 1), 0], [(1 - index) * (columns + 1), rows + 1], index ? 225 : 135);
  });

  const solid = solids.get(puzzle.puzzle ?? "");
  const style = solid === ball ? "round" : styleOf(layout, movesAt);
  const places = layout.tiling === "hex-columns" ? placesInColumns(layout) : placesOf(rowLengths);
  const most = style === "dials" ? 6 : 7;
  const across = columns <= most ? columns : Math.ceil(Math.sqrt(columns * 2));
  const points = layout.centres.map((centre, cell): Point => {
    const wrapped: Point = [cell % across, Math.floor(cell / across)];
    const [x, y] = layout.grid ? centre : wrapped;
    return style === "dials" ? [x, 3.1 * y + 1] : (solid?.(cell) ?? [left + x, top + y]);
  });

  const mirrored = /^(left|anti|counter)/i.test(moves.find((move) => move?.direction)?.direction ?? "");
  if (style === "dials")
    points.forEach(([x, y], cell) => {
      for (const by of [1, -1] as const) {
        const move = movesAt[cell]?.find((move) => (moves[move]?.backward ? -1 : 1) === by);
        const face = { ...arrow(0), turn: mirrored ? -by : by };
        switches.push({ move, at: [x, y - by], face, nudge: { cell, by } });
      }
    });

  const all = [...points, ...switches.map(({ at }) => at)];
  const extent = (axis: 0 | 1) => all.reduce((most, point) => Math.max(most, point[axis]), 0) + 1;
  const isSmallList = !isTiled(layout) && (rows === 1 || cells.length <= 16);
  const numbered = !layout.grid || style === "dials" || style === "counters" || isSmallList;
  const colours = parseColours(puzzle.colours);
  const faces = facesOf(layout, style === "plates", colours);
  const face = (cell: number, state: number) => {
    if (state === HOLE || state === ANY) return undefined;
    if (layout.counters) return counterFace(layout, cell, state);
    return style === "dials" ? dialFace(layout, cell, state, mirrored, colours[state]) : faces[state];
  };
  return {
    layout,
    style,
    face,
    width: extent(0),
    height: extent(1),
    points,
    places,
    lines: straightLines[layout.tiling] ?? ["row", "column"],
    labels: numbered ? cells.map((_, cell) => layout.names[cell] ?? String(cell + 1)) : undefined,
    mirrored,
    movesAt,
    switches,
    buttons,
  };
}
