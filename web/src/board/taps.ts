/** A step on or back, or a state that the player picked or typed. */
export type Turn = { by: 1 | -1 } | { to: number };

export const modulo = (step: number, count: number) => ((step % count) + count) % count;

export const turned = (state: number, count: number, turn: Turn) =>
  "to" in turn ? turn.to : modulo(state + turn.by, count);

/** A tap either edits one cell or presses a button, and never both. The board shows `says`. */
export type Taps = { says: string } & (
  | { edit: (cell: number, turn: Turn) => void; press?: undefined; barred?: undefined }
  | { edit?: undefined; press?: ((move: number) => void) | undefined; barred?: number[] }
);

/** What a tap on a move's button does; nothing if it cannot be pressed now. */
export function pressing({ press, barred }: Taps, move: number | undefined): (() => void) | undefined {
  return press && move !== undefined && !barred?.includes(move) ? () => press(move) : undefined;
}
