import { expect } from "@playwright/test";
import { test } from "./player";

test("picks puzzles from the gallery", async ({ player, page }) => {
  await player.open();
  await player.follow("Change the puzzle");
  await expect(page.locator(".known li")).toHaveCount(23);
  await player.look("gallery");
  await player.follow(/^Coin game/);
  for (const column of [1, 2, 3]) await player.tap(player.cell(2, column));
  await player.push("Solve it");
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

test("draws hexagons in columns as they look", async ({ player, page }) => {
  await player.open("press=hex-columns&board=1/11/1/11/1");
  await player.says(/^1 press/);
  const box = async (cell: number) => await player.button(new RegExp(`^Column 2, cell ${cell}:`)).boundingBox();
  const [top, middle] = [await box(1), await box(2)];
  expect(middle?.x).toBeCloseTo(top?.x ?? 0, 0);
  expect((middle?.y ?? 0) - (top?.y ?? 0)).toBeCloseTo(top?.height ?? 0, 0);
  await player.push("Size and rules");
  await player.push("Side: more");
  await player.holds({ press: "hex-columns", size: "3" });
  await expect(page.locator(".spot.cell")).toHaveCount(19);
  await player.look("hex-columns");
  await player.choose("In rows");
  await player.holds({ press: "hex", size: "3" });
});

test("edits every rule", async ({ player, page }) => {
  await player.open("board=010/111/010");
  await player.says(/^1 press/);
  await player.push("Size and rules");
  await player.push("Columns: more");
  await player.holds({ board: "0100/1110/0100" });
  await player.push("States: more");
  await player.push("Solve it");
  await expect(player.button("Row 2, column 2: at 1; press twice")).toBeVisible();
  await player.edit();
  await player.push("States: fewer");

  await player.tick("Cross");
  await expect(player.alert).toContainText("needs a shape");
  await expect(page.getByRole("checkbox", { name: "Cross" })).toBeChecked();
  await player.tick("Square");

  await player.tick("Presses wrap around the edges");
  await player.choose("All on");
  await player.holds({ press: "square", wrap: "1", goal: "on" });
  await player.look("rules");

  await player.choose("Holes");
  await player.tap(player.cell(1, 4));
  await expect(player.cell(1, 4)).toHaveAccessibleName(/hole/);
  await player.choose("The board");
  await expect(player.cell(1, 4)).toHaveCount(0);

  await player.choose("A pattern");
  await player.tap(player.cell(1, 1));
  await expect(player.cell(1, 1)).toHaveAccessibleName(/anything/);
  await player.look("goal");
  await player.push("Rows: fewer");
  await player.holds({ mask: "000_/0000", goal: "?110/1111", board: "010_/1110" });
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
  await player.edit();
  await player.tick("Presses wrap around the edges");
  await expect(page.getByRole("checkbox", { name: /wrap/ })).not.toBeChecked();
  await player.push("Solve it");
  await player.says(/^1 press/);
});

test("reads a pasted board or game ID", async ({ player }) => {
  await player.open("size=5");
  await player.paste(".#.\r\n###\r\n.#.\r\n");
  await player.says(/^1 press/);
  await player.holds({ board: "010/111/010" });

  // Each of its four cells flips itself and the next one, but for the last.
  await player.edit();
  await player.paste("2x2:c631,a");
  await player.says("2 presses");
  await expect(player.button("Number 2: on; press once")).toBeVisible();
  await player.edit();
  await player.push("Number 4: on");
  await player.push("Solve it");
  await player.says("3 presses");
});

test("takes an address at its word, where a paste would be asked about", async ({ player }) => {
  await player.open("board=110000000");
  await player.says(/^1 press/);
  await player.open("press=hex&board=1/11/0/00/0");
  await player.says(/^1 press/);
  await player.open("moves=1+3/0+0&board=11");
  await player.says(/^1 press/);
  await player.open("moves=1+2/2+3/3+4&moves-format=lists&board=1111");
  await player.says(/^2 presses/);
});

test("does not drop a drawn goal for a pasted board of another size", async ({ player }) => {
  await player.open("size=2&goal=10/01&edit=board");
  await player.paste("010\n111\n010");
  await expect(player.alert).toContainText("yours is 2×2, with a drawn goal");
  await player.holds({ goal: "10/01", board: null });
});

test("leads with the likeliest slip, and keeps the proof behind Why", async ({ player, page }) => {
  await player.open("board=01000/11100/01000/00000/00001");
  await player.says(/^Check row 5, column 5.*no solution/);
  const proof = page.getByText("Every press changes an even number of the marked cells");
  await expect(proof).toBeHidden();
  await player.tap(page.getByText("Why?"));
  await expect(proof).toBeVisible();
  await expect(page.getByRole("img", { name: /^Marked: row 1, column 1; row 1, column 3;/ })).toBeVisible();
  await player.look("unsolvable");

  await player.push(/get as close as possible/);
  await player.says(/no solution.* 1 cell wrong/);
  await expect(page.getByRole("img", { name: /The closest board/ })).toBeVisible();
  await player.look("closest");
  await player.push("Why no closer?");
  await player.push("Yes, it is off");
  await player.says(/^1 press/);

  // Two plates that always move together, so the algebra of the order-free puzzle is not what finds this.
  await player.open("moves=1+1/1+1&states=5&ends=stop&reversible=1&goal=2&board=34");
  await player.says(/^Check plate 2.*Is it at 3/);
});
