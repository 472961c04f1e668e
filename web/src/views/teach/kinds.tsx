// The kinds of puzzle that My puzzle can start from.
import { useMemo } from "preact/hooks";
import { type Address, formatFragment } from "../../address";
import { Picture } from "../../board/picture";
import { sceneOf } from "../../board/scene";
import type { Core, Draft } from "../../core/types";
import { lockOf, pinsSlide, resized, turnWords } from "./draft";

const blank: Draft = {
  title: "My puzzle",
  rows: 1,
  states: [],
  names: [],
  symbols: "",
  directions: [],
  endStops: false,
  moves: [],
};

function kindsOf(core: Core): [name: string, address: Address, example: string][] {
  const things = (states: number[], more: Partial<Draft> = {}) =>
    core("compose", resized({ ...blank, ...more }, states, 0));
  const lock = lockOf({ ...blank, title: "My lock", directions: pinsSlide, endStops: true }, 6, 7);
  return [
    ["Sliding lock", { rules: core("compose", lock), goal: "4", board: "444444" }, "725163"],
    ["Dials", { rules: things([8, 8, 8], { directions: turnWords }) }, "361"],
    ["Rings of unequal size", { rules: things([6, 8, 10], { directions: turnWords }) }, "257"],
    ["Statues or cubes", { rules: things([4, 4, 4, 4]), goal: "uniform" }, "0131"],
    ["Lamps or levers", { rules: things([2, 2, 2, 2]), goal: "on" }, "1011"],
    ["Hex or locked tiles", { size: "3", press: "hex" }, "110/1110/01000/0000/000"],
  ];
}

export function Kinds({ core }: { core: Core }) {
  const kinds = useMemo(
    () =>
      kindsOf(core).map(([name, address, board]) => ({
        name,
        address,
        layout: core("open", { address: { ...address, board } }),
      })),
    [core],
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
