// An answer is for the rules and the board that the player has now, and never for ones that were left behind.
import { expect } from "@playwright/test";
import { Game } from "./game";
import { copyPins, lockOf, markDrags, teachLock } from "./locks";
import { test } from "./player";

test("asks for the next lock’s links", async ({ player }) => {
  const next = lockOf(
    [5, 0, 3],
    [
      [1, 0, -1],
      [0, 1, 0],
      [0, 1, 1],
    ],
  );
  await player.open("puzzle=plate-lock");
  await player.says("Proved");
  await player.push("Copy another board");
  await player.says("How many plates has this lock?");
  await player.type("Plates", 3);
  await player.push("Next");
  await expect(player.page.getByRole("button", { pressed: true })).toHaveCount(0);
  await player.look("no-links");
  await teachLock(player, next);
  await next.follow(player, "right");
  expect(next.cells).toEqual([3, 3, 3]);
});

test("asks whether the next board’s buttons are the same, where they were taught", async ({ player }) => {
  await player.open("moves=1+1/0+1&states=4&board=11");
  await player.says("Proved");
  await player.push("Copy another board");
  await player.look("same-buttons");
  await player.push("They differ: teach them");
  await player.push("The rule of number 1");
  expect(await player.names(/^Dial \d:/)).toEqual(["Dial 1: stays", "Dial 2: stays"]);
});

test("teaches a lock whose first plate cannot slide", async ({ player, page }) => {
  // Plate 1 drags two plates that are at opposite ends.
  const game = lockOf(
    [3, 6, 0],
    [
      [1, 1, 1],
      [0, 1, 0],
      [0, 0, 1],
    ],
  );
  await player.open("view=teach");
  await player.follow("Sliding lock");
  await player.type("Plates", 3);
  await player.push("The pin slides along its plate");
  for (const way of [1, -1]) expect(() => game.press(0, way)).toThrow("jams");
  await player.says("If it is stuck");
  await expect(page.getByText("slide other plates until it is free")).toBeVisible();
  await player.look("stuck");
  await player.push("It is stuck: ask later");
  game.press(1, -1);
  await player.push("Next");
  game.press(2, 1);
  await player.push("Next: plate 1");
  game.press(0, 1);
  await markDrags(player, game, 0);
  await player.push("Pins");
  await copyPins(player, game);
  await player.look("last-look");

  // One more try in the game, so the pins are asked for again.
  await player.push("The rule of plate 2");
  game.press(1, -1);
  await player.push("Test");
  await player.push("Next: Pins");
  await copyPins(player, game);
  await player.push("Solve it");
  await game.follow(player, "right");
  expect(game.cells).toEqual([3, 3, 3]);
});

test("has a button that was mended after Back, in Solve and in Play", async ({ player, page }) => {
  await player.open("moves=1+0/0+1&board=11&view=teach&step=board");
  await player.push("Solve it");
  await player.says(/^2 presses/);
  await page.goBack();
  await player.push("The rule of number 1");
  await player.push("Number 2: stays");
  await player.follow("Solve");
  await player.says(/^1 press/);
  await player.follow("Play");
  await player.says("0 presses");
  const before = await player.names(/^Number \d:/);
  await player.push(/^Number 1:/);
  for (const name of await player.names(/^Number \d:/)) expect(before).not.toContain(name);
  await player.follow("My puzzle");
  await expect(player.button("Number 2: switches")).toBeVisible();
  await player.look("mended");
  for (let back = 0; back < 3; back++) await page.goBack();
  await player.follow("Solve");
  await player.says(/^1 press/);
});

test("mends from the thing that was pressed, and keeps the board in step with the game", async ({ player }) => {
  // The first lamp's button also switches the third lamp, which the page has not been told.
  const steps = [
    [1, 0, 1],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const game = new Game([1, 1, 0], steps, [2, 2, 2]);
  await player.open("moves=1+0+0/0+1+0/0+0+1&board=110&view=steps");
  await player.says("Press number 1");
  game.press(0);
  await player.push("My game differs");
  await player.push("Number 1, once, as shown");
  await player.says("What did number 1 do?");
  await player.push("Number 3: stays");
  await player.push("Done: check the board");
  expect(await player.names(/^Number \d:/)).toEqual(["Number 1: off", "Number 2: on", "Number 3: on"]);
  await player.push("It matches: solve it");
  await game.follow(player);
  expect(game.cells).toEqual([0, 0, 0]);
});

test("asks before a pasted board of another size takes the locks away", async ({ player }) => {
  await player.open("size=3&locked=000/010/000&edit=board");
  await player.paste("0100\n1110\n0100\n0000");
  await expect(player.alert).toContainText("This board is 4×4, but yours is 3×3, with 1 locked cell");
  await player.holds({ board: null });
  await player.look("locks");
  await player.push("Keep those, where they fit");
  await player.holds({ locked: "0000/0100/0000/0000", board: "0100/1110/0100/0000" });
  await player.says(/Proved|no solution/);
  await expect(player.cell(2, 2)).toHaveAccessibleName("Row 2, column 2: on; locked");
});

test("says that Solve has the last lock, while the next is being taught", async ({ player }) => {
  await player.open("puzzle=plate-lock");
  await player.says("Proved");
  await player.push("Copy another board");
  await player.follow("Solve");
  await expect(player.alert).toContainText("This is an earlier puzzle");
  await player.look("earlier");
  await player.push("Go on teaching it");
  await player.says("How many plates has this lock?");
});
