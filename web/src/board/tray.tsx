import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Piece } from "../core/types";
import { rowsOf } from "./pieces";

const leastSide = 3;

function PiecePicture({ piece }: { piece: Piece }) {
  const rows = rowsOf(piece);
  const side = Math.max(leastSide, rows.length, piece.columns);
  const box = [(piece.columns - side) / 2, (rows.length - side) / 2, side, side];
  return (
    <svg class="swatch" viewBox={box.join(" ")} aria-hidden="true">
      {rows.map((row, y) =>
        row.map(
          (step, x) => step !== 0 && <rect key={x} x={x + 0.06} y={y + 0.06} width={0.88} height={0.88} rx={0.15} />,
        ),
      )}
    </svg>
  );
}

interface Props {
  /** With their numbers from 0. */
  pieces: [number, Piece][];
  chosen: number | undefined;
  onChoose: (piece: number) => void;
  children?: ComponentChildren;
}

/** A row of pieces, one of which is in hand. */
export function Tray({ pieces, chosen, onChoose, children }: Props) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = row.current;
    const chip = box?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (!box) return;
    const [left, right] = chip ? [chip.offsetLeft, chip.offsetLeft + chip.offsetWidth] : [Infinity, box.scrollWidth];
    box.scrollLeft = Math.max(Math.min(box.scrollLeft, left), right - box.clientWidth);
  }, [chosen, pieces.length]);
  return (
    <div class="tray">
      <div ref={row} class="chips" role="group" aria-label="Pieces">
        {pieces.map(([number, piece]) => (
          <button
            key={number}
            type="button"
            aria-label={`Piece ${number + 1}`}
            aria-pressed={number === chosen}
            onClick={() => onChoose(number)}
          >
            <PiecePicture piece={piece} />
            <small>{number + 1}</small>
          </button>
        ))}
      </div>
      {children}
    </div>
  );
}
