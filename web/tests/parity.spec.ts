// The WebAssembly file that the site ships must agree with the native program, to the last press.
import { expect, test } from "@playwright/test";
import type { Minflip } from "minflip";
import { readdirSync, readFileSync } from "node:fs";
import { type Address, optionsOf } from "../src/address";
import { earlyCore, NotLoaded } from "../src/core/early";
import { type Core, HOLE } from "../src/core/types";
import { native } from "./native";

let minflip: Minflip;
let core: Core;

test.beforeAll(async () => {
  const assets = new URL("../../build/web/assets/", import.meta.url);
  const wasm = readdirSync(assets).find((name) => name.endsWith(".wasm")) ?? "";
  const built = new URL("../../build/npm/package/index.js", import.meta.url);
  const { load } = (await import(built.href)) as typeof import("minflip");
  minflip = await load({ wasm: readFileSync(new URL(wasm, assets)) });
  core = minflip.call as Core;
});

const flags = (address: Address) => [
  ...Object.entries<string | undefined>(address).flatMap(([key, value]) =>
    key === "wrap" || key === "reversible" ? [`--${key}`] : [`--${key}`, value ?? ""],
  ),
  ...["--memory-limit", "512M"],
];

const variants: Address[] = [
  { size: "9" },
  { size: "19" },
  { size: "30" },
  { size: "6", wrap: "1" },
  { size: "5", states: "6" },
  { size: "4", states: "12", press: "square" },
  { size: "7", press: "row-and-column" },
  { size: "4", press: "cross,x" },
  { mask: "_000_/00000/00_00/00000", goal: "uniform" },
  { size: "3", goal: "1?1/?0?/1?1" },
  { size: "4", mode: "lit-only" },
  { size: "4", mode: "unlit-only", goal: "on" },
  { size: "4", press: "neighbours", locked: "0000/0100/0000/0000" },
  { size: "3", states: "4", goal: "2" },
  { moves: "1 1 0/0 1 1/0 0 1", states: "7", goal: "6", ends: "stop" },
  { size: "3", press: "hex-columns" },
  { size: "3x4", press: "hex", locked: "0000/0100/0000" },
  { size: "3", states: "5", reversible: "1" },
];
const hasStates = (address: Address) => {
  const { counters, pieces } = core("open", { address });
  return !counters && !pieces;
};
const builtIn = (): Address[] => core("puzzles", {}).map((puzzle) => ({ puzzle }));
const everyPuzzle = () => [...builtIn().filter(hasStates), ...variants];

function expectSame(address: Address, closest = false) {
  const result = minflip.solve(address.board, { ...optionsOf(address), closest });
  expect(["optimal", "unsolvable"]).toContain(result.status);
  expect([result], JSON.stringify(address)).toEqual(
    native("solve", ...flags(address), ...(closest ? ["--closest"] : [])),
  );
}

test("gives the native answers", () => {
  let seed = 1;
  const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  for (const rules of everyPuzzle()) {
    const { cells, rowLengths, cellStates, states, moves, ordered, goalCells } = core("open", { address: rules });
    const write = (cells: number[]) => core("write", { address: rules, rowLengths, cells });
    for (let round = 0; round < 3; round++) {
      const board = write(cells.map((state, cell) => (state === HOLE ? HOLE : random(cellStates[cell] ?? 2))));
      expectSame({ ...rules, board });
      if (ordered) continue;
      if (cells.length <= 25 && states === 2) expectSame({ ...rules, board }, true);
      // Many puzzles leave a random board unsolvable, so these are scrambled from the goal.
      const goal = write(goalCells.map((state) => (state === HOLE ? HOLE : Math.max(state, 0))));
      const scramble = [...moves.keys()].filter((move) => moves[move] && random(3) === 0);
      expectSame({
        ...rules,
        board: write(
          core("press", { address: { ...rules, board: goal }, runs: scramble.map((move) => ({ move, count: 1 })) })
            .cells,
        ),
      });
    }
  }
});

test("gives the native answers for counters and pieces", () => {
  const others = builtIn().filter((address) => !hasStates(address));
  expect(others.length).toBeGreaterThan(1);
  for (const address of others) expectSame(address);
});

test("shows on the first screen what the core will", () => {
  const boards = [{}, { size: "3x7" }, { board: "010/111" }, { board: "1" }, { size: "2x2", board: "10/11" }];
  const rules = [{}, { puzzle: "lights-out" }, { states: "4" }, { goal: "on" }, { goal: "uniform", states: "3" }];
  for (const address of boards.flatMap((board) => rules.map((rule): Address => ({ ...board, ...rule })))) {
    const { rowLengths, cells } = core("open", { address });
    const written = { address, rowLengths, cells: cells.map((_, cell) => cell % 2) };
    const pressed = { address, move: cells.length >> 1 };
    expect(earlyCore("open", { address })).toEqual(core("open", { address }));
    expect(earlyCore("press", { address, runs: [] })).toEqual(core("press", { address, runs: [] }));
    expect(earlyCore("write", written)).toEqual(core("write", written));
    expect(earlyCore("steps", pressed)).toEqual(core("steps", pressed));
  }
  for (const address of [
    { wrap: "1" },
    { board: "0_/11" },
    { board: "02/11" },
    { board: "0/11" },
    { puzzle: "merlin" },
  ])
    expect(() => earlyCore("open", { address })).toThrow(NotLoaded);
});

test("breaks the ties of all-on 61x61 as the native program does", () => {
  expectSame({ size: "61", board: Array<string>(61).fill("1".repeat(61)).join("/") });
});

test("gives the native fewest runs, and the native symmetric levels", () => {
  const lock = { puzzle: "plate-lock", board: "17263" };
  expect([minflip.solve(lock.board, { puzzle: lock.puzzle, fewest: "runs" })]).toEqual(
    native("solve", ...flags(lock), "--fewest=runs"),
  );
  const wishes = { symmetry: "mirror", keep: "1?????/??????/??????/??????" } as const;
  const levels = native("generate", "--par=8", "--count=3", `--symmetry=${wishes.symmetry}`, `--keep=${wishes.keep}`);
  expect([...minflip.generate({ ...wishes, par: 8, count: 3 })]).toEqual(levels);
  expect(minflip.generate({ ...wishes, par: 7 }).nearest_pars).toEqual([6, 8]);
});

test("makes the native levels from a seed", () => {
  for (const address of everyPuzzle())
    for (const [par, seed] of [
      [2, 0],
      [3, 2 ** 32 + 5],
    ] as const) {
      const levels = native("generate", ...flags(address), `--par=${par}`, `--seed=${seed}`, "--count=3");
      const pack = minflip.generate({ ...optionsOf(address), par, seed, count: 3 });
      expect([...pack], JSON.stringify(address)).toEqual(levels);
      expect(minflip.check(pack).map(({ verdict }) => verdict)).toEqual(levels.map(() => "ok"));
    }
});

test("gives the native analyses", () => {
  for (const address of [{}, { puzzle: "flip-game" }, { size: "3", states: "4" }, { size: "3", mode: "lit-only" }])
    expect([minflip.analyze(optionsOf(address))]).toEqual(native("analyze", ...flags(address)));
});
