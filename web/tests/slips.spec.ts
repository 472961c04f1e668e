// What a player does by mistake, or out of curiosity, must cost nothing.
import { expect } from "@playwright/test";
import { hardPuzzle, lightsOut } from "./game";
import { type Player, test } from "./player";

const board = "11000/10100/01110/00101/00011"; // three presses, down the diagonal

const lights = async (player: Player) =>
  (await player.button(/^Row \d, column \d:/).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""))).map(
    (name) => Number(name.includes(": on")),
  );

test("follows a wrong press with a new shortest way", async ({ player }) => {
  const game = lightsOut(board);
  await player.open(`board=${board}&view=steps`);
  await player.says("Press row 1, column 1");
  game.press(1);
  await player.tap(player.cell(1, 2));
  await player.says("4 presses to go. This is a new shortest way.");
  expect(await lights(player)).toEqual(game.cells);
  await player.look("strayed");
  for (let left = 4; left > 0; left--) {
    await player.says(`${left} press`);
    const [row = 0, column = 0] = ((await player.status.innerText()).match(/\d/g) ?? []).map(Number);
    game.press(5 * row + column - 6);
    await player.tap(player.cell(row, column));
  }
  await player.says("Solved!");
  expect(game.cells).not.toContain(1);
});

test("ticks off a ring that is tapped in the answer", async ({ player, page }) => {
  await player.open(`board=${board}`);
  await player.says("3 presses");
  await expect(page.getByText("A tap presses, as in the game")).toBeVisible();
  await player.tap(player.cell(3, 3));
  await player.says("2 presses to go");
  await expect(player.cell(3, 3)).toHaveAccessibleName(/; done$/);
  await expect(player.button(/; press once/)).toHaveCount(2);
  await player.look("ticked");
  await player.push("Undo");
  await player.says(/^3 presses Proved/);
});

test("keeps answers hidden from a player who wants hints", async ({ player }) => {
  const hidden = async () => {
    await player.says("The answer is hidden");
    await expect(player.button(/; press/)).toHaveCount(0);
  };
  await player.open(`board=${board}&view=hint`);
  await player.follow("Play");
  await player.says("par 5");
  await player.follow("Solve");
  await hidden();
  await player.follow("Change the puzzle");
  await player.follow(/^Example dials/);
  await hidden();
  await player.edit();
  await player.paste("1 2 3 4");
  await hidden();
  await player.look("hidden");
});

test("makes a press of the player’s own among hints", async ({ player }) => {
  const game = lightsOut(board);
  await player.open(`board=${board}&view=hint`);
  await player.push("Give me a hint");
  await player.says("Press row 1, column 1");
  game.press(8);
  await player.tap(player.cell(2, 4));
  await player.says("hidden");
  expect(await lights(player)).toEqual(game.cells);
  await player.look("own-press");
});

test("keeps each control under the finger", async ({ player, page }) => {
  await player.open("board=010/111/010&edit=board");
  for (const name of ["Rows: more", "Rows: more", "Columns: fewer", "Rows: fewer", "States: more", "States: fewer"])
    await player.tapInPlace(player.button(name));
  const radio = (name: string) => page.getByRole("radio", { name, exact: true });
  for (const name of ["A pattern", "All off", "A hexagon", "Squares", "Holes"]) await player.tapInPlace(radio(name));
  for (const target of [player.cell(1, 1), player.cell(1, 1), player.button("Undo")]) await player.tapInPlace(target);
  await player.look("holes");
  for (const name of ["Answer", "Step by step", "Hints only", "Edit"]) await player.tapInPlace(radio(name));

  await player.follow("My puzzle");
  await player.follow("Statues or cubes");
  for (const name of ["Things: more", "Things: more", "Positions of each: fewer", "Positions of each: fewer"])
    await player.tapInPlace(player.button(name));
  await player.tapInPlace(radio("2"));
});

test("keeps the board, the game and the lesson across tabs and a reload", async ({ player, page }) => {
  await player.open(`board=${board}&view=steps`);
  await player.push("Pressed it, next");
  await player.says("2 presses to go");
  const solving = page.url();
  await player.follow("Play");
  await player.says("0 presses");
  await player.tap(player.cell(2, 2));
  await player.says("1 press");
  const playing = page.url();
  await player.follow("My puzzle");
  await player.follow("Lamps or levers");
  await player.push("The rule of number 1");
  await player.push("Number 2: stays");
  await expect(page).toHaveURL(/changes%20%3D%20%5B2/);
  const teaching = page.url();
  await page.reload();
  for (const [tab, address, words] of [
    ["Solve", solving, "2 presses to go"],
    ["Play", playing, "1 press · par 5"],
    ["My puzzle", teaching, "Press number 1 once"],
  ] as const) {
    await player.follow(tab);
    await expect(page).toHaveURL(address);
    await player.says(words);
  }
  await player.push("Undo");
  await expect(player.button("Number 2: stays")).toBeVisible();
  await player.look("kept");
});

test("takes a double tap on Next for one", async ({ player }) => {
  await player.open(`board=${board}&view=steps`);
  await player.tapTwice(player.button("Pressed it, next"));
  await player.look("one-step");
  await player.says("2 presses to go");
  await player.follow("My puzzle");
  await player.tapTwice(player.page.getByRole("link", { name: "Lamps or levers" }));
  await player.push("Next");
  await player.tapTwice(player.button("Next"));
  await player.push("Number 4: stays");
  await player.says("Press number 1 once");
  await player.holds({ board: null });
});

test("is calm while a board is copied", async ({ player }) => {
  await player.open();
  await player.look("first-visit");
  for (const [cell, state] of lightsOut(board).cells.entries()) {
    if (state === 0) continue;
    await player.tap(player.cell(Math.floor(cell / 5) + 1, (cell % 5) + 1));
    await expect(player.status).toHaveText(/^Copy your board/);
  }
  await player.push("Clear");
  await player.push("Undo");
  await player.push("Solve it");
  await player.says(/^3 presses Proved the fewest/);
  await player.look("answer");

  // A blank board of this puzzle has an answer, but nobody asked for it.
  await player.follow("Change the puzzle");
  await player.follow(/^Merlin/);
  await player.says("Copy your board");
});

test("drops a game ID’s rules for a plain board", async ({ player }) => {
  await player.open();
  await player.paste("2x2:c631,a");
  await player.says("2 presses");
  await player.edit();
  await player.paste(board.replaceAll("/", "\n"));
  await player.says("3 presses");
  await player.holds({ rules: null });
  await player.look("plain");
});

test("grows the coin game on both sides at once", async ({ player }) => {
  await player.open("puzzle=coin-game&board=HHH/TTT/HHH&edit=board");
  await player.push("Rows: more");
  await player.holds({ board: "HHHH/TTTH/HHHH/HHHH" });
  await player.look("coins");
  await player.push("Columns: fewer");
  await player.holds({ board: "HHH/TTT/HHH" });
  await expect(player.alert).toHaveCount(0);
});

test("never gives a worse answer for searching again", async ({ player, page }) => {
  const count = async () => parseInt(await player.status.innerText());
  await player.open(hardPuzzle());
  await player.says("The best so far");
  await player.push("Stop");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await player.says("not proved");
  const best = await count();
  await player.look("stopped");

  await player.push("Search again");
  await expect(player.button("Search again")).toHaveCount(0);
  expect(await count()).toBeLessThanOrEqual(best);
  await player.push("Stop");
  await expect(player.button("Search again")).toBeVisible();
  const kept = await count();
  expect(kept).toBeLessThanOrEqual(best);
  await player.choose("Step by step");
  await player.says(`${kept} presses to go`);
});
