// The first step with a picture: the player holds what was read against it, and mends that or helps the reader.
import { useState } from "preact/hooks";
import { Case } from "../../board/board";
import type { Point } from "../../board/scene";
import { Button, Choice, type Saying, Stepper } from "../../controls";
import { HOLE } from "../../core/types";
import { choosePicture } from "../../picture/arrivals";
import type { Corners } from "../../picture/pixels";
import { type Found, maxLooks, type Shot } from "../../picture/shot";
import { counted, sentence } from "../../words";
import { Overlay } from "./overlay";
import type { Setup } from "./steps";

const maxSide = 40;

function cornersOf({ help, found, pixels: { width, height } }: Shot): Corners {
  const side = 0.35 * Math.min(width, height);
  const corner = (across: number, down: number): Point => [width / 2 + across * side, height / 2 + down * side];
  return help.corners ?? found?.corners ?? [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** The reader starts again, and so does all that the player has said of its looks. */
const helped = ({ shot, set }: Setup, help: Shot["help"]) =>
  set({ pixels: shot.pixels, help: { ...shot.help, ...help }, order: [], found: shot.found });

export function checkStatus({ reading, found }: Shot): Saying {
  if (!reading) return { headline: "Reading the picture…" };
  if (!found)
    return { headline: "Mark the board", detail: "Drag the four corners to its corners, and give its size below." };
  // The reader names the doubtful cells last.
  const [doubt = ""] = reading.error?.split("; ") ?? [];
  const { length } = found.doubtful;
  if (doubt && !doubt.endsWith("in doubt"))
    return { tone: "bad", headline: "Check the whole grid", detail: `${sentence(doubt)} Drag its corners if need be.` };
  return length > 0
    ? { headline: `Check ${counted(length, "cell")}`, detail: "Each is ringed in red. Tap it until its dot matches." }
    : { headline: "Is this your board?", detail: "Cells that look alike have the same dot." };
}

export function CheckStage(setup: Setup) {
  const { shot, set } = setup;
  const { pixels, found, reading } = shot;
  const [isWhole, setWhole] = useState(false);
  const mend = (from: Found, cell: number) => {
    const look = from.cells[cell] ?? HOLE;
    const next = look === HOLE ? 0 : look + 1 < from.looks.length ? look + 1 : HOLE;
    const doubtful = from.doubtful.filter((other) => other !== cell);
    set({ ...shot, order: [], goal: undefined, found: { ...from, cells: from.cells.with(cell, next), doubtful } });
  };
  const zoom = found && (
    <button type="button" onClick={() => setWhole(!isWhole)}>
      {isWhole ? "Zoom in" : "Zoom out"}
    </button>
  );
  return (
    <Case says={found ? "A tap mends a cell" : "Drag each corner"} editing corner={zoom}>
      <Overlay
        {...{ pixels, found }}
        corners={cornersOf(shot)}
        isWhole={isWhole || !found}
        onCell={(cell) => found && reading && mend(found, cell)}
        onCorners={(corners) => helped(setup, { corners })}
      />
    </Case>
  );
}

export function Help(setup: Setup) {
  const { desk, shot } = setup;
  const { help, found } = shot;
  const layout = found?.scene.layout;
  const press = String(help.press ?? (layout && layout.tiling !== "squares" ? layout.tiling : "cross"));
  const places = found?.scene.places ?? [[4, 4]];
  const [rows = 5, columns = 5] = Array.isArray(help.size)
    ? (help.size as number[])
    : [0, 1].map((axis) => 1 + Math.max(...places.map((place) => place[axis] ?? 0)));
  const isHexagon =
    press !== "cross" && (typeof help.size === "number" || (!help.size && /^\d+$/.test(layout?.size ?? "")));
  const side = typeof help.size === "number" ? help.size : Number(layout?.size) || 3;
  const setSize = (size: number | number[]) =>
    helped(setup, { size, press, corners: found ? help.corners : cornersOf(shot) });
  return (
    <section class="card">
      <h2>If the grid is wrong</h2>
      <small>Drag the corners to the board’s corners, or say what it has.</small>
      <Choice
        name="Tiles"
        hideName
        value={press}
        options={[
          ["cross", "Squares"],
          ["hex", "Hex rows"],
          ["hex-columns", "Hex columns"],
        ]}
        onChange={(press) => helped(setup, { press, size: undefined })}
      />
      {isHexagon ? (
        <Stepper name="Side" value={side} min={2} max={maxSide / 2} onChange={setSize} />
      ) : (
        <>
          <Stepper name="Rows" value={rows} min={1} max={maxSide} onChange={(rows) => setSize([rows, columns])} />
          <Stepper
            name="Columns"
            value={columns}
            min={1}
            max={maxSide}
            onChange={(columns) => setSize([rows, columns])}
          />
        </>
      )}
      <Stepper
        name="Looks"
        value={Number(help.states ?? Math.max(2, found?.looks.length ?? 2))}
        min={2}
        max={maxLooks}
        onChange={(states) => helped(setup, { states })}
      />
      <div class="tools pairs">
        {press !== "cross" && (
          <Button onClick={() => setSize(isHexagon ? [rows, columns] : side)}>
            {isHexagon ? "It is a rectangle" : "It is a hexagon"}
          </Button>
        )}
        {!found && <Button onClick={() => setSize(isHexagon ? side : [rows, columns])}>Use this size</Button>}
        <Button once onClick={() => choosePicture(desk)}>
          Another picture
        </Button>
      </div>
    </section>
  );
}
