// The kinds of puzzle that My puzzle can start from.
import { useMemo } from "preact/hooks";
import { type Address, formatFragment, noPieces } from "../../address";
import { Picture } from "../../board/picture";
import { sceneOf } from "../../board/scene";
import { core } from "../../core/solver";
import type { Draft } from "../../core/types";
import { lockOf, pinsSlide, resized, turnWords } from "./draft";

const blank: Draft = {
  title: "My puzzle",
  rows: 1,
  states: [],
  names: [],
  symbols: "",
  directions: [],
  ends: "wrap",
  moves: [],
};

function kindsOf(): [name: string, address: Address, example: string][] {
  const things = (states: number[], more: Partial<Draft> = {}) =>
    core("compose", resized({ ...blank, ...more }, states, 0));
  const lock = lockOf({ ...blank, title: "My lock", directions: pinsSlide, ends: "stop" }, 6, 7);
  return [
    ["Sliding lock", { rules: core("compose", lock), goal: "4", board: "444444" }, "725163"],
    ["Dials", { rules: things([8, 8, 8], { directions: turnWords }) }, "361"],
    ["Rings of unequal size", { rules: things([6, 8, 10], { directions: turnWords }) }, "257"],
    ["Statues or cubes", { rules: things([4, 4, 4, 4]), goal: "uniform" }, "0131"],
    ["Lamps or levers", { rules: things([2, 2, 2, 2]), goal: "on" }, "1011"],
    ["Hex or locked tiles", { size: "3", press: "hex" }, "110/1110/01000/0000/000"],
    ["Hexagons in columns", { size: "3", press: "hex-columns" }, "1/11/010/11/010/00/000/00/0"],
    ["Pieces to lay", { size: "4x4", pieces: noPieces }, "0110/0111/0010/0000"],
    ["Counters", { rules: core("compose", resized({ ...blank, ends: "none" }, [0, 0, 0], 3)) }, "3 12 7"],
  ];
}

export function Kinds() {
  const kinds = useMemo(
    () =>
      kindsOf().map(([name, address, board]) => ({
        name,
        address,
        layout: core("open", { address: { ...address, board } }),
      })),
    [],
  );
  return (
    <ul class="kinds">
      {kinds.map(({ name, address, layout }) => (
        <li key={name}>
          <a class="card" href={formatFragment({ ...address, view: "teach" })}>
            <Picture scene={sceneOf(layout)} cells={layout.cells} />
            <strong>{name}</strong>
          </a>
        </li>
      ))}
    </ul>
  );
}
