import { ANY } from "../core/types";

/** A step on or back, or a state that the player picked or typed. */
export type Turn = { by: 1 | -1 } | { to: number };

export const modulo = (step: number, count: number) => ((step % count) + count) % count;

/** A counter has no count of states. */
export function turned(state: number, count: number, turn: Turn): number {
  if ("to" in turn) return turn.to;
  return count === 0 ? (state === ANY ? 0 : state + turn.by) : modulo(state + turn.by, count);
}

interface Editing {
  edit: (cell: number, turn: Turn) => void;
  /** Where there is a brush. `any` offers the `?` of a goal. */
  paint?: (cells: number[], state: number) => void;
  any?: boolean;
  /** For numbers that are steps. */
  limit?: number;
}

interface Pressing {
  press?: ((move: number) => void) | undefined;
  barred?: number[];
  /** The pieces that are still to be laid. */
  unlaid?: number[];
}

type Without<Fields> = { [Key in keyof Fields]?: undefined };

/** A tap either edits one cell or presses a button, and never both. The board shows `says`. */
export type Taps = { says: string } & ((Editing & Without<Pressing>) | (Pressing & Without<Editing>));

/** What a tap on a move's button does; nothing if it cannot be pressed now. */
export function pressing({ press, barred }: Taps, move: number | undefined): (() => void) | undefined {
  return press && move !== undefined && !barred?.includes(move) ? () => press(move) : undefined;
}
