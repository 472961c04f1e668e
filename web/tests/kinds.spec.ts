// Pieces, counters, hexagons in columns and a lock's fewest slides, from the gallery and through My puzzle.
import { expect } from "@playwright/test";
import { links, lock, open } from "./locks";
import { native } from "./native";
import { test } from "./player";

test("draws pieces by tapping, and shows them one at a time in their places", async ({ player }) => {
  const game = [1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0];
  const pieces = [
    [
      [2, 2],
      [2, 3],
      [3, 2],
    ],
    [
      [1, 1],
      [1, 2],
      [1, 3],
    ],
  ] as const;
  await player.open("view=teach");
  await player.follow("Pieces to lay");
  for (const [cell, state] of game.entries()) if (state) await player.tap(player.cell((cell >> 2) + 1, (cell % 4) + 1));
  await player.push("Next");
  for (const piece of pieces) {
    if (piece !== pieces[0]) await player.push("Add a piece");
    for (const [row, column] of piece) await player.tap(player.cell(row, column));
  }
  await player.look("drawn");
  await player.holds({ pieces: "11/10,111" });
  await player.push("Solve it");
  await player.says(/^2 pieces/);
  await player.push("Go step by step");
  for (const number of [1, 2]) {
    await player.says(`Lay piece ${number}`);
    await player.look(`piece-${number}`);
    for (const name of await player.names(/the piece covers this/)) {
      const [row = 0, column = 0] = (name?.match(/\d/g) ?? []).map(Number);
      game[4 * row + column - 5] = 1 - (game[4 * row + column - 5] ?? 0);
    }
    await player.push("Laid it, next");
  }
  await player.says("Solved!");
  expect(game).not.toContain(1);
  await player.push("Copy another board");
  await player.holds({ pieces: "0" });
});

test("has pieces in the gallery, to solve and to play", async ({ player }) => {
  await player.open("view=puzzles");
  await player.follow(/^Shapeshifter/);
  await player.says("Each has a place");
  await player.look("shapeshifter");
  const count = parseInt(await player.status.innerText());
  await player.follow("Play");
  await player.says(`0 of ${count} pieces laid`);
  for (let piece = 0; piece < count; piece++) {
    await player.push("Hint");
    await player.tap(player.button(/the piece covers this/).first());
  }
  await player.says("Solved!");
});

test("learns counters, and gives their presses in runs", async ({ player }) => {
  const adds = [
    [1, 1, 0],
    [0, 2, 1],
    [0, 0, 3],
  ];
  const [game, goal] = [
    [5, 0, 0],
    [305, 400, 80],
  ];
  await player.open("view=teach");
  await player.follow(/^Counters$/);
  for (const row of [...adds, goal, game]) {
    await player.push("Next");
    for (const [counter, value] of row.entries()) await player.type(`Counter ${counter + 1}`, value);
    if (row === goal) await player.look("goal");
  }
  await player.push("Solve it");
  await player.says(/^360 presses Proved/);
  await player.look("counters");
  await player.push("Go step by step");
  for (let left = adds.length; left > 0; left--) {
    await player.says("to go");
    const [, name = "", count] = /button (\w) (\d+) times/.exec(await player.status.innerText()) ?? [];
    for (const [counter, step] of adds["ABC".indexOf(name)]?.entries() ?? [])
      game[counter] = (game[counter] ?? 0) + step * Number(count);
    await player.push("Pressed it, next");
  }
  await player.says("Solved!");
  expect(game).toEqual(goal);
});

test("has counters in the gallery", async ({ player }) => {
  const [{ cost = 0 } = {}] = native<{ cost?: number }>("solve", "--puzzle", "counters");
  await player.open("view=puzzles");
  await player.follow(/^Example counters/);
  await player.says(`${cost} presses`);
  await player.follow("Play");
  await player.says(`0 presses · par ${cost}`);
  await player.look("play");
});

test("has hexagons in columns in the gallery and in My puzzle", async ({ player }) => {
  const flower = { 2: [2, 3], 3: [2, 3, 4], 4: [2, 3] };
  for (const view of ["puzzles", "teach"]) {
    await player.open(`view=${view}`);
    await player.tap(player.page.locator(view === "teach" ? ".kinds" : ".known").getByText("Hexagons in columns"));
    for (const [column, cells] of Object.entries(flower))
      for (const cell of cells) await player.push(new RegExp(`^Column ${column}, cell ${cell}:`));
    await player.push("Solve it");
    await expect(player.button(/; press/)).toHaveAccessibleName("Column 3, cell 3: on; press once");
  }
  await player.look("columns");
});

test("opens a lock in its fewest slides", async ({ player }) => {
  const game = lock();
  const rules = { moves: links.map((row) => row.join(" ")).join("/"), states: "7", ends: "stop", goal: "3" };
  const board = game.cells.join("");
  const flags = Object.entries({ ...rules, board, fewest: "runs" }).map(([key, value]) => `--${key}=${value}`);
  const [{ runs = 0 } = {}] = native<{ runs?: number }>("solve", "--reversible", ...flags);
  await player.open(new URLSearchParams({ ...rules, board, reversible: "1" }).toString());
  await player.choose("Fewest slides");
  await player.says(new RegExp(`^${runs} slides Proved the fewest`));
  await player.look("slides");
  await game.follow(player, "right");
  expect(game.cells).toEqual(open);
  await player.says(`That took ${runs} slides`);

  await player.open("view=puzzles");
  await player.follow(/^Lock, in fewest slides/);
  await player.says("slides Proved");
});

test("names a piece that does not fit", async ({ player }) => {
  await player.open("pieces=1,1111&board=100/000/000");
  await player.says("Piece 2 does not fit");
});
