import { expect } from "@playwright/test";
import { Game } from "./game";
import { links, lock, open, teachLock } from "./locks";
import { native } from "./native";
import { type Player, test } from "./player";

async function expectFewest(player: Player) {
  const moves = links.map((row) => row.join(" ")).join("/");
  const rules = ["--moves", moves, "--states", "7", "--ends", "stop", "--reversible", "--goal", "3"];
  const [{ cost = 0 } = {}] = native<{ cost?: number }>("solve", ...rules, "--board", lock().cells.join(""));
  await player.says(new RegExp(`^${cost} presses Proved the fewest`));
}

test("takes a lock of six plates in under 25 taps, and opens it", async ({ player, page }) => {
  const game = lock();
  await player.open();
  await player.follow("My puzzle");
  await player.follow("Sliding lock");
  await player.look("what-slides");
  await player.push("The plate slides, and its pin stays put");
  await player.look("drags");
  await teachLock(player, game);
  expect(player.taps).toBeLessThan(25);
  await expectFewest(player);
  await player.look("runs");
  const size = await page
    .getByRole("list", { name: "Steps" })
    .locator("b")
    .first()
    .evaluate((word) => parseFloat(getComputedStyle(word).fontSize));
  expect(size).toBeGreaterThanOrEqual(24);

  // A plate that slides left leaves its pin a hole further right.
  await game.follow(player, "left");
  expect(game.cells).toEqual(open);
});

test("takes a typed lock, follows a wrong slide, and speaks", async ({ player, page }) => {
  await page.addInitScript(() => {
    speechSynthesis.speak = ({ text }) => void (sessionStorage.said = text);
  });
  const game = lock();
  await player.open("view=puzzles");
  await player.follow("Sliding lock");
  await player.push("The pin slides along its plate");
  await player.push("Type the whole lock");
  for (const [pins, typed, words] of [
    ["2 6 3 0", "", "“0” is not a hole"],
    ["2 6 3", "1: 2\n\n2: 4", "line 3: there is no plate 4"],
    ["2 6 3", "1: 2-3", "“2-3” is not a plate"],
    ["2 6 3", "1 0 -1", "must be a plate, a colon"],
    ["2 6 3", "1: 2, -2", "given twice"],
  ] as const) {
    await player.fill(/^Pins/, pins);
    await player.fill(/^Links/, typed);
    await page.getByRole("textbox", { name: /^Pins/ }).press("Enter");
    await expect(player.alert).toContainText(words);
  }
  await player.fill(/^Pins/, "777512");
  await player.fill(/^Links/, "1: +2, –4\r\n2: 3 5; 5:4\n\n6: 1,4,5\n");
  await player.look("typed");
  await player.push("Use this lock");
  await player.push("It matches: solve it");
  await expectFewest(player);

  await player.choose("Step by step");
  game.press(2, -1);
  await player.press("Plate 3 left");
  await player.says("a new shortest way");
  await expect(player.button("Plate 1 right")).toBeDisabled();
  await player.tick("Read it aloud");
  const [step = ""] = /Plate \d \w+/.exec(await player.status.innerText()) ?? [];
  await expect
    .poll(() => page.evaluate(() => sessionStorage.said as string))
    .toMatch(new RegExp(`^${step}, (once|twice|\\w+ times)`));
  await player.look("step");
  await game.follow(player, "right");
  expect(game.cells).toEqual(open);
});

test("asks for a look at the pins after a link is mended", async ({ player }) => {
  // Plate 2 also drags plate 1, which the page has not been told.
  const game = new Game(
    [0, 0],
    [
      [1, 0],
      [1, 1],
    ],
    [5, 5],
    true,
  );
  await player.open("moves=1+0/0+1&states=5&ends=stop&reversible=1&goal=2&board=00&view=steps");
  game.press(1);
  await player.press("Plate 2 right");
  game.press(0); // and this one the player forgets to mention
  await player.push("My game differs");
  await player.look("what-was-pressed");
  await player.push("Plate 2 right, already ticked");
  await player.push("Plate 1: same way");
  await player.push("Done: check the board");
  await player.says("Does this match your game?");
  await expect(player.page.getByRole("img", { name: "Plate 1: at 1" })).toBeVisible();
  await player.look("check");
  await player.push("Copy the board again");
  await player.push("Plate 1 at 2");
  await player.follow("Solve");
  await game.follow(player, "right");
  expect(game.cells).toEqual([2, 2]);
});

test("has a lock in the gallery, to solve and to play", async ({ player }) => {
  await player.open("view=puzzles");
  await player.follow(/^Example lock/);
  await player.says("16 presses");
  await player.follow("Play");
  await player.says("0 presses · par 4");
  await player.push("Hint");
  await player.push(/press this next/);
  await player.says("1 press · par 4");
  await player.look("play");
});
