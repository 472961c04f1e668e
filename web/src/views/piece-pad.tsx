// Drawing the pieces: a pad on which a tap adds a cell to the piece in hand, or takes one away.
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/board";
import { amber, type Face, off } from "../board/faces";
import { formatPieces, rowsOf, trimmed, unlaid } from "../board/pieces";
import { sceneOf } from "../board/scene";
import { Tray } from "../board/tray";
import { Button } from "../controls";
import { core } from "../core/solver";
import type { Piece } from "../core/types";
import { commit, type Page, settled } from "../page";

const leastSide = 5;

/** Which piece is on the pad, and where. One that is `fresh` has no cell yet, and will go in at `index`. */
interface Slot {
  index: number;
  fresh: boolean;
  top: number;
  left: number;
}

const slotAt = (index: number, fresh = false): Slot => ({ index, fresh, top: 0, left: 0 });

function padFace(_: number, step: number): Face {
  if (step === 0) return { name: "empty", colour: off, dark: true };
  return { name: "covered", colour: amber, text: step > 1 ? `+${step}` : "●" };
}

export function PiecePad({ page }: { page: Page }) {
  const { layout, pressed } = page;
  const pieces = unlaid(layout, pressed).flatMap((piece) => layout.pieces?.[piece] ?? []);
  const [chosen, setSlot] = useState(slotAt(0));
  const slot = chosen.index < pieces.length ? chosen : slotAt(pieces.length, true); // as after Undo
  const piece = slot.fresh ? undefined : pieces[slot.index];
  const rows = piece ? rowsOf(piece) : [];
  const [wanted, setSide] = useState(leastSide);
  const side = Math.max(wanted, rows.length, piece?.columns ?? 0);
  const [top, left] = [Math.min(slot.top, side - rows.length), Math.min(slot.left, side - (piece?.columns ?? 0))];
  const pad = useMemo(() => sceneOf(core("open", { address: { size: `${side}x${side}` } })), [side]);
  const cells = pad.places.map(([row, column]) => rows[row - top]?.[column - left] ?? 0);

  const replace = (next: Piece[], then: Slot) =>
    page.desk.attempt(() => {
      const all = pieces.toSpliced(slot.index, piece ? 1 : 0, ...next);
      if (commit(page, { ...settled(page), pieces: formatPieces(all, layout.states) })) setSlot(then);
    });
  const edit = (cell: number) => {
    const drawn = trimmed({ columns: side, steps: cells.with(cell, Number(cells[cell] === 0)) });
    if (drawn) replace([drawn.piece], { ...slotAt(slot.index), top: drawn.top, left: drawn.left });
    else replace([], slotAt(slot.index, true));
  };
  const foot = (
    <>
      <Tray pieces={[...pieces.entries()]} chosen={piece && slot.index} onChoose={(index) => setSlot(slotAt(index))} />
      <div class="tools">
        <Button disabled={!piece} onClick={() => setSlot(slotAt(pieces.length, true))}>
          Add a piece
        </Button>
        <Button disabled={!piece} onClick={() => replace([], slotAt(Math.max(0, slot.index - 1)))}>
          Remove it
        </Button>
        <Button
          disabled={side >= Math.max(layout.rowLengths.length, ...layout.rowLengths)}
          onClick={() => setSide(side + 1)}
        >
          More room
        </Button>
      </div>
    </>
  );
  const scene = { ...pad, face: padFace };
  const taps = { says: `A tap draws piece ${slot.index + 1}`, edit };
  return <Board name={`Piece ${slot.index + 1}`} {...{ scene, cells, taps, foot }} />;
}
