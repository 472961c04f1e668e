import { expect } from "@playwright/test";
import { test } from "./player";

const threePresses = "board=11000/10100/01110/00101/00011";

test("follows an answer step by step", async ({ player, page }) => {
  await player.open(threePresses);
  await player.choose("Step by step");
  await player.says(/Press row 1, column 1.*3 presses to go/);
  await player.push("Pressed it, next");
  await expect(player.cell(1, 2)).toHaveAccessibleName(/: off/);
  await player.look("steps");
  await player.tick("3. Row 5, column 5");
  await player.holds({ pressed: "1,25" });
  await page.reload();
  await player.says(/Press row 3, column 3.*1 press to go/);
  await player.push("Undo");
  await player.says("2 presses to go");
  await player.tap(player.cell(3, 3));
  await player.tap(player.cell(5, 5));
  await player.says("Solved!");

  // A link from a release that gave another answer.
  await player.open(`${threePresses}&view=steps&pressed=2`);
  await player.says("4 presses to go");
  await player.push("Undo");
  await player.says("3 presses to go");
});

test("gives one hint and hides the rest", async ({ player }) => {
  await player.open(`${threePresses}&view=hint`);
  await player.says("hidden");
  await expect(player.button(/; press/)).toHaveCount(0);
  for (const place of [1, 3, 5]) {
    await player.push("Give me a hint");
    await expect(player.button(/; press/)).toHaveAccessibleName(new RegExp(`^Row ${place}, column ${place}:`));
    if (place === 1) await player.look("hint");
    await player.push("Pressed it");
    await expect(player.button(/; press/)).toHaveCount(0);
  }
  await player.says("Solved!");
  await player.push("Copy another board");
  await player.push("Fill");
  await player.choose("Holes");
  await player.push("Done: hints only");
  await player.says("hidden");
});

test("plays a level of a chosen par", async ({ player, page }) => {
  await player.open();
  await player.follow("Play");
  await player.says("0 presses · par 5");
  await page.getByRole("spinbutton", { name: "Par" }).fill("16");
  await page.keyboard.press("Enter");
  await player.says("the largest par is 15");
  await page.getByRole("spinbutton", { name: "Par" }).fill("3");
  await page.keyboard.press("Enter");
  await player.says("0 presses · par 3");

  await player.tap(player.cell(2, 2));
  await player.tap(player.cell(2, 2));
  await player.tap(player.cell(4, 4));
  await player.holds({ pressed: "7,7,19" });
  await page.reload();
  await player.says("3 presses · par 3");
  await player.push("Undo");
  await player.says("2 presses · par 3");
  await player.look("play");
  for (let press = 0; press < 3; press++) {
    await player.push("Hint");
    await player.push(/press this next/);
  }
  await player.says("5 presses, which is 2 over the par of 3, with 3 hints");
  await expect(page.getByRole("img", { name: "1 of 3 stars" })).toBeVisible();
  await player.push("Undo");
  await player.push("Undo");
  await player.push(/press this next/);
  await player.push(/press this next/); // a hint that was taken is shown again, and counts once
  await player.says("with 3 hints");
  await player.look("won");
  const board = player.part("board");
  await player.push("Next level");
  await player.says("0 presses · par 3");
  await expect.poll(() => player.part("board")).not.toBe(board);
});

test("lets only lit cells be pressed where the rules say so", async ({ player, page }) => {
  await player.open("mode=lit-only&board=010/111/010&view=play");
  await expect(player.cell(1, 1)).toBeDisabled();
  await player.tap(player.cell(2, 2));
  await player.says("Solved in par!");
  await expect(page.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
});

test("lets only unlit cells be pressed where the rules say so", async ({ player }) => {
  await player.open("mode=unlit-only&goal=on&board=101/000/101&view=play");
  await expect(player.cell(1, 1)).toBeDisabled();
  await player.tap(player.cell(2, 2));
  await player.says("Solved in par!");
});

test("plays symmetric levels where there are some, and plain ones elsewhere", async ({ player }) => {
  const backwards = (row: string) => Array.from(row).reverse().join("");
  const isSymmetric = (board: string) =>
    board === backwards(board) || board.split("/").every((row) => row === backwards(row));
  await player.open("view=play&size=7&par=12");
  for (let level = 0; level < 3; level++) {
    await player.says("0 presses · par 12");
    const board = player.part("board") ?? "";
    expect(isSymmetric(board), board).toBe(true);
    if (level === 0) await player.look("symmetric-level");
    await player.push("New level");
    await expect.poll(() => player.part("board") ?? board).not.toBe(board);
  }
  // On an even side with no quiet pattern, a symmetric board has an even par.
  await player.open("view=play&size=6&par=7");
  await player.says("0 presses · par 7");
});

test("works by keyboard alone", async ({ player, page }) => {
  await player.open("size=3");
  const tabTo = async (target: ReturnType<typeof player.button>) => {
    for (let tabs = 0; tabs < 12 && !(await target.evaluate((element) => element === document.activeElement)); tabs++)
      await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  await tabTo(player.cell(1, 1));
  await page.keyboard.type("01011");
  for (const key of ["Space", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(player.cell(3, 2)).toBeFocused();
  await tabTo(player.button("Solve it"));
  await page.keyboard.press("Enter");
  await player.says(/^1 press/);
  await page.keyboard.press("Enter");
  await player.says("Press row 2, column 2");
  await page.keyboard.press("Enter");
  await player.says("Solved!");
});
