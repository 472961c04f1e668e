// The package's own code: its options, its errors and its workers. parity.spec.ts compares its answers.
import { expect, test } from "@playwright/test";
import type { Board, Minflip, Progress, SolveOptions } from "minflip";

let minflip: Minflip;
let InputError: typeof import("minflip").InputError;

test.beforeAll(async () => {
  const built = new URL("../../build/npm/package/index.js", import.meta.url);
  const module = (await import(built.href)) as typeof import("minflip");
  minflip = await module.load();
  InputError = module.InputError;
});

const endless = { size: 159, fill: 1 }; // 2^128 solutions

/** Options that abort the search once it has an answer. */
function untilAnswered() {
  const controller = new AbortController();
  return { ...endless, signal: controller.signal, progress: ({ best }: Progress) => best && controller.abort() };
}

test("refuses text with two readings, but not a level that stands for its rules", () => {
  expect(() => minflip.solve("110000000")).toThrow(/`size: "3x3"` or `size: "1x9"`/);
  expect(() => minflip.solve("11", { moves: "1 3/0 1" })).toThrow(/moves_format/);
  const stored = { name: "Old", board: "11", par: 1, presses: [1, 0], moves: "1 3/0 1" };
  expect(minflip.solve(stored.board, stored).cost).toBe(1);
  const levels = minflip.generate({ moves: "1 2/2 3/3 4", moves_format: "lists", par: 2 });
  expect(levels.map((level) => [level.moves_format, minflip.solve(level.board, level).cost])).toEqual([["lists", 2]]);
  expect(minflip.check(levels).map(({ verdict }) => verdict)).toEqual(["ok"]);
});

test("reads lists as their text", () => {
  // prettier-ignore
  const cases: [Board, SolveOptions, string][] = [
    [[[1, 0], [true, false]], {}, "10/10"],
    [["10", "01"], {}, "10/01"],
    [[new Uint8Array([1, 0]), "01"], {}, "10/01"],
    [new Int32Array([1, 0, 0, 1, 1, 1]), { size: [2, 3] }, "100/111"],
    [[[1, null], [0, 1]], {}, "1_/01"],
    [[[1], [1, 0], [1], [0, 1], [1]], { press: "hex-columns" }, "1/10/1/01/1"],
    [[[11], [3]], { states: 12 }, "11/3"],
    [["whale", "eagle"], { symbols: ["eagle", "snake", "whale"] }, "whale eagle"],
    [[["b", "w"], ["w", "w"]], { symbols: "bw" }, "bw/ww"],
  ];
  for (const [board, options, text] of cases)
    expect(minflip.cells(board, options)).toEqual(minflip.cells(text, options));
  expect(minflip.cells("1_/01").flat()).toEqual([1, null, 0, 1]);
  expect(minflip.solve([1, 0, 0], { goal: [0, null, null], locked: [1, 0, 0] }).presses).toEqual([0, 1, 0]);
  const lock = { states: [3, 4], ends: "stop", reversible: true, goal: 1 } as const;
  expect(minflip.solve([0, 3], { ...lock, moves: [[1, -1], "0 1"].map((row) => String(row)) })).toEqual(
    minflip.solve("03", { ...lock, moves: "1 -1/0 1" }),
  );
  expect(minflip.solve([0, 2], { ...lock, moves: [[1, -1]] }).sequence).toEqual([0]);
});

test("solves counters and pieces", () => {
  const machine = { moves: "110/011/010", ends: "none", goal: [260, 300, 30] } as const;
  expect(minflip.solve([-1e12, -1e12, 0], machine).presses).toEqual([1e12 + 260, 30, 10]);
  expect(minflip.cells("-1000000000000 _ 7", { ends: "none", size: [1, 3] })).toEqual([[-1e12, null, 7]]);
  expect(() => minflip.solve([1e12 + 1, 0, 0], machine)).toThrow("10^12");
  const pieces = ["11", [[1], [1]]];
  expect(minflip.solve("011/100/100", { pieces }).places?.flat()).toEqual([0, 1, 1, 0]);
  const levels = minflip.generate({ pieces, size: 3, count: 2 });
  expect(levels.map((level) => minflip.solve(level.board, level).cost)).toEqual([2, 2]);
  expect(minflip.check(levels).map(({ verdict }) => verdict)).toEqual(["ok", "ok"]);
});

test("takes back the cells and the levels that it gives", () => {
  for (const rules of [
    { puzzle: "plate-lock" },
    { symbols: "10" },
    { symbols: "a0b" },
    { symbols: "1st,2nd,top" },
    { puzzle: "hexagon" },
    { states: 12 },
  ])
    for (const level of minflip.generate({ ...rules, par: [1, 4], count: 4 }))
      expect(minflip.solve(minflip.cells(level.board, level), level).cost).toBe(level.par);
  const level = { Start: [[true, null]], goal: [[0, null]], par: 1n };
  expect(minflip.check([level], { key: { board: "Start" } })).toMatchObject([{ verdict: "ok" }]);
});

test("warns of the keys of a pack that it does not read", () => {
  const warnings: string[] = [];
  minflip.check('{"board": "11/10", "author": "me"}', { warn: (text) => warnings.push(text) });
  expect(warnings.map((text) => text.includes("'author'"))).toEqual([true]);
});

test("throws for bad input, names its cause, and goes on", async () => {
  const cases: [board: unknown, options: unknown, words: string][] = [
    ["10/1x", {}, "x' in the row"],
    ["\ud800", {}, "board: "],
    [[[10], [11]], {}, "row 1, column 1 is 10"],
    [[[1, undefined]], {}, "row 1, column 2 is undefined"],
    [[1, NaN], {}, "column 2 is NaN"],
    [[1, 0.5], {}, "column 2 is 0.5"],
    [[[1], 0], {}, "row 2"],
    [101, {}, "text or a list, not 101"],
    [undefined, {}, "no board"],
    ["1", { fill: 1 }, "not both"],
    ["1", "flip-game", "the options are an object"],
    ["1", { puzzle: "flipgame" }, "did you mean flip-game?"],
    ["1", { timeLimit: 1 }, "did you mean `time_limit`?"],
    ["1", { time_limit: -1 }, "time_limit: '-1'"],
    ["1", { par: 3 }, "solve has no option par"],
    ["1", { max_solutions: 3 }, "max_solutions: it has no meaning alone; give `all` too"],
    ["1", { graph: "a.txt" }, "no files"],
    ["1", { moves: "a.txt" }, "rows of steps"],
    ["1", { mask: [[1, 0]] }, "no hole"],
    ["1", { size: {} }, "size: an object"],
    ["1", { rules: "[grid]\nsise = 1" }, "line 2"],
    ["1", { progress: true }, "not a function"],
  ];
  for (const [board, options, words] of cases) {
    const input = [board as Board, options as SolveOptions] as const;
    expect(() => minflip.solve(...input), words).toThrow(InputError);
    expect(() => minflip.solve(...input)).toThrow(words);
    const error = await minflip.background.solve(...input).catch((error: unknown) => error);
    expect(error instanceof InputError && error.message).toContain(words);
  }
  expect(await minflip.background.solve("10\n12").catch((error: unknown) => error)).toMatchObject({
    source: "board",
    line: 2,
    advice: "`states` sets the number of states",
    advised_option: "states",
  });
  expect(() => minflip.solve("11", { goal: 10 })).toThrow("goal: 10 is not a state");
  expect(() => minflip.cells("11", { all: true } as object)).toThrow("cells has no option all");
  expect(() => minflip.check(" ")).toThrow("no level");
  expect(minflip.solve("1").cost).toBe(1);
});

test("gives hints, packs and findings, here and in a worker", async () => {
  for (const { hint, generate, check, analyze } of [minflip, minflip.background]) {
    expect(await hint("010/111/010")).toMatchObject({ cost: 1, move: 4 });
    expect(await hint("000")).not.toHaveProperty("move");
    const pack = await generate({ size: 2, par: [3, 4], count: 2, seed: 2n ** 64n - 1n });
    expect(pack.map(({ par }) => par)).toEqual([3, 4]);
    expect(await generate({ size: 2, par: 4, avoid: pack })).toHaveLength(0);
    expect((await generate({ par: 16 })).largest_par).toBe(15);

    const warnings: string[] = [];
    const levels = [{ start: [new Uint8Array([1, 1])], best: 2, stars: 3 }, { start: "1x" }];
    const found = await check(levels, { key: { board: "start", par: "best" }, warn: (text) => warnings.push(text) });
    expect(found.map(({ verdict }) => verdict)).toEqual(["wrong-par", "invalid"]);
    expect(warnings.join()).toContain("stars");
    expect((await check(["11/11", [[1, null]], [[true, true]]])).map(({ cost }) => cost)).toEqual([4, 1, 1]);
    const broken = [[1, undefined], [1, -1], [[1], 1], [1.5], 7, null];
    expect((await check(broken as Board[])).map(({ verdict }) => verdict)).toEqual(broken.map(() => "invalid"));
    expect(await check([])).toEqual([]);
    expect((await analyze()).worst_case).toBe(15);
  }
});

test("stops with the best answer so far, here and in a worker", async () => {
  for (const { hint } of [minflip, minflip.background]) {
    const { status, stopped, cost, presses = [], move = -1 } = await hint(null, untilAnswered());
    expect([status, stopped, presses[move]]).toEqual(["feasible", "signal", 1]);
    expect(presses.reduce((sum, count) => sum + count)).toBe(cost);
    expect((await hint(null, { ...endless, time_limit: 0.05 })).stopped).toBe("time");
  }
});

test("ends the work with a callback's error", async () => {
  const progress = () => JSON.parse("") as undefined;
  expect(() => minflip.solve(null, { ...endless, progress })).toThrow(SyntaxError);
  await expect(minflip.background.solve(null, { ...endless, progress })).rejects.toThrow(SyntaxError);
  expect(() => minflip.solve(null, { ...endless, progress: () => minflip.solve("1") })).toThrow("its own callback");
  expect(minflip.solve("1").cost).toBe(1);
});

test("queues more jobs than it has workers, and drops those that are aborted", async () => {
  const controller = new AbortController();
  const long = Array.from({ length: 6 }, () =>
    minflip.background.solve(null, { ...endless, signal: controller.signal }),
  );
  const short = Array.from({ length: 30 }, (_, size) => minflip.background.solve(null, { size: size + 1, fill: 1 }));
  controller.abort();
  expect((await Promise.all(long)).map(({ stopped }) => stopped)).toEqual(long.map(() => "signal"));
  expect((await Promise.all(short)).map(({ presses }) => presses?.length)).toEqual(short.map((_, at) => (at + 1) ** 2));
  await expect(minflip.background.generate({ par: 1, signal: controller.signal })).rejects.toThrow("aborted");
});

test("reads a board from pixels, here and in a worker", async () => {
  const [width, rows] = [150, ["010", "111", "010"]];
  const data = new Uint8ClampedArray(4 * width * width).map((_, byte) => {
    const [x, y] = [(byte >> 2) % width, Math.floor((byte >> 2) / width)];
    const state = x % 30 > 3 && y % 30 > 3 ? rows[Math.floor(y / 30) - 1]?.[Math.floor(x / 30) - 1] : undefined;
    return byte % 4 === 3 ? 255 : state === undefined ? 10 : 80 + 150 * Number(state);
  });
  const picture = { width, height: width, data };
  expect(minflip.read(picture)).toMatchObject({ board: rows.join("/"), states: 2 });
  expect(await minflip.background.read(picture, { size: 4 })).toMatchObject({ guess: rows.join("/") });
  expect(() => minflip.read({ ...picture, height: 151 })).toThrow("4 bytes for each pixel");
  expect(() => minflip.read(picture, { corners: "1,2" })).toThrow("not four points");
});
