// Pieces that are each laid once. Each of a piece's places on the board is a move.
import { noPieces } from "../address";
import type { Layout, Piece } from "../core/types";
import type { Run } from "../runs";

export const rowsOf = ({ columns, steps }: Piece) =>
  Array.from({ length: steps.length / columns }, (_, row) => steps.slice(row * columns, (row + 1) * columns));

/** As the option takes them. Above ten states, only lists have one reading. */
export function formatPieces(pieces: Piece[], states: number): string {
  if (pieces.length === 0) return noPieces;
  if (states > 10) return JSON.stringify(pieces.map(rowsOf));
  const picture = (piece: Piece) => rowsOf(piece).map((row) => row.join(""));
  return pieces.map((piece) => picture(piece).join("/")).join(",");
}

/** The numbers of the pieces that these presses have not laid. */
export function unlaid({ pieces, moves }: Layout, pressed: Run[]): number[] {
  const laid = new Set(pieces ? pressed.map(({ move }) => moves[move]?.index) : []);
  return [...(pieces ?? []).keys()].filter((piece) => !laid.has(piece));
}

/** The move that lays a piece with its top left corner on a cell, if it fits there. */
export function placing({ moves }: Layout, piece: number, cell: number): number | undefined {
  const move = moves.findIndex((site) => site?.index === piece && site.cell === cell);
  return move < 0 ? undefined : move;
}

/** The moves that lay each of some pieces at its place. */
export function placings(layout: Layout, pieces: number[], places: [row: number, column: number][]): Run[] {
  return places.map(([row, column], index) => {
    const move = placing(layout, pieces[index] ?? -1, row * (layout.rowLengths[0] ?? 0) + column);
    if (move === undefined) throw new Error("the solver laid a piece where it does not fit");
    return { move, count: 1 };
  });
}

/** The cells that a move's piece turns. */
export function covered({ pieces, moves, rowLengths }: Layout, move: number): number[] {
  const { index = -1, cell: corner = 0 } = moves[move] ?? {};
  const { columns = 1, steps = [] } = pieces?.[index] ?? {};
  const cellOf = (place: number) => corner + Math.floor(place / columns) * (rowLengths[0] ?? 0) + (place % columns);
  return steps.flatMap((step, place) => (step === 0 ? [] : cellOf(place)));
}

/** A drawing without its empty edges, and where its corner was. Nothing if it is all empty. */
export function trimmed(drawing: Piece): { piece: Piece; top: number; left: number } | undefined {
  const filled = [...drawing.steps.keys()].filter((place) => drawing.steps[place] !== 0);
  if (filled.length === 0) return undefined;
  const rows = filled.map((place) => Math.floor(place / drawing.columns));
  const columns = filled.map((place) => place % drawing.columns);
  const [top, left, right] = [Math.min(...rows), Math.min(...columns), Math.max(...columns) + 1];
  const steps = rowsOf(drawing)
    .slice(top, Math.max(...rows) + 1)
    .flatMap((row) => row.slice(left, right));
  return { piece: { columns: right - left, steps }, top, left };
}
