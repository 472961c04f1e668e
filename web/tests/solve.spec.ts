import { expect } from "@playwright/test";
import { test } from "./player";

test("copies a board and shows its answer", async ({ player }) => {
  await player.open();
  await player.says("Copy your board");
  await player.look("first-visit");
  await player.tap(player.cell(1, 1));
  await player.says("no solution");
  await player.tap(player.cell(1, 2));
  await player.tap(player.cell(2, 1));
  await player.says(/^1 press Proved the fewest/);
  await expect(player.button(/; press once/)).toHaveAccessibleName("Row 1, column 1: on; press once");
  await player.push("Fill");
  await player.says("15 presses"); // OEIS A075464
  await expect(player.button(/; press once/)).toHaveCount(15);
  await player.look("answer");
});

test("picks puzzles from the gallery", async ({ player, page }) => {
  await player.open();
  await player.follow("Change the puzzle");
  await expect(page.getByRole("listitem")).toHaveCount(14);
  await player.look("gallery");
  await player.follow(/^Coin game/);
  for (const column of [1, 2, 3]) await player.tap(player.cell(2, column));
  await expect(player.button("The switch for row 2; press once")).toBeVisible();
  await player.look("coins");

  // The sample of the 1994 olympiad's problem, with twelve o'clock as 0.
  await player.open("puzzle=clocks&board=330/222/212");
  await player.says("4 presses");
  await expect(player.button("Number 4: facing down; press once")).toBeVisible();
  await player.open("puzzle=orbix-2&board=100000000000");
  await player.says("in the order shown");
  await expect(player.button(/^Number 1: on; press at step 1/)).toBeVisible();
  await player.look("orbix");
});

test("edits every rule", async ({ player, page }) => {
  await player.open("board=010/111/010");
  await player.says(/^1 press/);
  await player.openRules();
  await player.push("Columns: more");
  expect(player.part("board")).toBe("0100/1110/0100");
  await player.push("States: more");
  await expect(player.button("Row 2, column 2: at 1; press twice")).toBeVisible();
  await player.push("States: fewer");

  await player.tick("Cross");
  await expect(player.alert).toContainText("needs a shape");
  await expect(page.getByRole("checkbox", { name: "Cross" })).toBeChecked();
  await player.tick("Square");

  await player.tick("Presses wrap around the edges");
  await player.choose("All on");
  expect(["press", "wrap", "goal"].map((key) => player.part(key))).toEqual(["square", "1", "on"]);
  await player.look("rules");

  await player.push("Edit holes");
  await player.tap(player.cell(1, 4));
  await expect(player.cell(1, 4)).toHaveAccessibleName(/hole/);
  await player.push("Done");
  await expect(player.cell(1, 4)).toHaveCount(0);

  await player.choose("A pattern");
  await player.tap(player.cell(1, 1));
  await expect(player.cell(1, 1)).toHaveAccessibleName(/anything/);
  await player.look("goal");
  await player.push("Done");
  await player.push("Rows: fewer");
  expect(["mask", "goal", "board"].map((key) => player.part(key))).toEqual(["000_/0000", "?110/1111", "010_/1110"]);
});

test("says which of a cell’s moves to press", async ({ player }) => {
  await player.open("press=cross,x&board=101/010/101");
  await expect(player.cell(2, 2)).toHaveAccessibleName("Row 2, column 2: on; x: press once");
  await player.open("press=cross,x&board=101/010/101&view=play");
  await player.choose("X");
  await player.tap(player.cell(2, 2));
  await player.says("Solved in par!");
});

test("turns off a rule that the puzzle itself turns on", async ({ player, page }) => {
  await player.open("puzzle=lights-out-mini&board=1100/1000/0000/0000");
  await player.openRules();
  await player.tick("Presses wrap around the edges");
  await expect(page.getByRole("checkbox", { name: /wrap/ })).not.toBeChecked();
  await player.says(/^1 press/);
});

test("reads a pasted board or game ID", async ({ player }) => {
  await player.open("size=5");
  await player.paste("010\n1O1\n010");
  await expect(player.alert).toContainText("line 2");
  await player.look("paste");
  await player.paste(".#.\r\n###\r\n.#.\r\n");
  await player.says(/^1 press/);
  expect(player.part("board")).toBe("010/111/010");

  // Each of its four cells flips itself and the next one, but for the last.
  await player.paste("2x2:c631,a");
  await player.says("2 presses");
  await expect(player.button("Number 2: on; press once")).toBeVisible();
  await player.push("Number 4: on");

  await player.says("3 presses");
});

test("explains a board with no solution", async ({ player, page }) => {
  await player.open("board=01000/11100/01000/00000/00001");
  await player.says("no solution");
  await expect(page.getByText("Every press changes an even number of the marked cells")).toBeVisible();
  expect(await player.button(/; marked/).count()).toBeGreaterThanOrEqual(12);
  await player.look("unsolvable");

  await player.push("Get as close as possible");
  await player.says(/no solution.* 1 cell wrong/);
  await expect(page.getByRole("img", { name: /The closest board/ })).toBeVisible();
  await player.look("closest");
  await player.push("Why no closer?");
  await expect(player.button(/should be/).first()).toHaveText("Row 5, column 5 should be off");
  await player.push("Row 5, column 5 should be off");
  await player.says(/^1 press/);
});

test("stops a long search and keeps the best so far", async ({ player, page }) => {
  // A board made by pressing at random. It has 11^22 solutions, which no search gets through.
  const places = [...Array(12).keys()];
  const pressed = (row: number, column: number) => ((row * 12 + column) ** 3 % 1009) % 11;
  const cell = (row: number, column: number) =>
    places.reduce((sum, other) => sum + pressed(row, other) + pressed(other, column), -pressed(row, column)) % 11;
  const board = places.map((row) => places.map((column) => cell(row, column)).join(",")).join("/");
  await player.open(`states=11&press=row-and-column&board=${board}`);
  await player.says("The best so far");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await player.push("Stop");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await player.says("not proved");
  const best = parseInt(await player.status.innerText());
  await player.look("stopped");
  await player.choose("Step by step");
  await player.says(`${best} presses to go`);
});
