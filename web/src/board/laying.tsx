// Laying pieces on the board: the next one is shown in its place, or the player takes any from the tray.
import { useState } from "preact/hooks";
import type { Piece } from "../core/types";
import type { Mark } from "./marks";
import { covered, placing } from "./pieces";
import type { BoardProps } from "./spots";
import { Tray } from "./tray";

const cover: Mark = { kind: "cover", said: "the piece covers this" };

/** Nothing unless a tap lays a piece. */
export function useLaying({ scene: { layout }, taps: { unlaid }, marks }: BoardProps) {
  const [taken, take] = useState<number>();
  const { pieces, moves } = layout;
  if (!pieces || !unlaid) return undefined;
  const inHand = taken !== undefined && unlaid.includes(taken) ? taken : undefined;
  const next = [...(marks?.moves ?? [])].find(([, { kind }]) => kind === "next")?.[0];
  const shown = inHand === undefined ? next : undefined;
  const piece = inHand ?? (shown === undefined ? unlaid[0] : moves[shown]?.index);
  const cells = shown === undefined ? [] : covered(layout, shown);
  const moveAt = (cell: number) => {
    if (shown !== undefined) return cells.includes(cell) ? shown : undefined;
    return piece === undefined ? undefined : placing(layout, piece, cell);
  };
  const says = () => {
    if (piece === undefined) return "Every piece is laid";
    return shown === undefined
      ? `A tap lays piece ${piece + 1}, by its top left corner`
      : `Piece ${piece + 1} covers the marked cells`;
  };
  const left = [...pieces.entries()].filter(([number]: [number, Piece]) => unlaid.includes(number));
  return {
    says: says(),
    board: { moveAt, marks: { cells: new Map(cells.map((cell) => [cell, cover])) } },
    tray: <Tray pieces={left} chosen={piece} onChoose={(number) => take(number === inHand ? undefined : number)} />,
  };
}
