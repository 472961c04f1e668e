// My puzzle, against a game that the page cannot see.
import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { Game } from "./game";
import { native } from "./native";
import { type Player, test } from "./player";

// The last button turns the first statue backwards.
const statues = () =>
  new Game(
    [1, 0, 2],
    [
      [1, 1, 0],
      [0, 1, 1],
      [-1, 0, 2],
    ],
    [4, 4, 4],
  );
const facing = (game: Game) =>
  game.cells.map((state, thing) => `Number ${thing + 1}: facing ${["up", "right", "down", "left"][state] ?? ""}`);
const shown = (player: Player) => player.names(/^Number \d:/);

async function mark(player: Player, steps: number[]) {
  for (const [thing, step] of steps.entries())
    for (let tap = 0; tap < Math.abs(step); tap++)
      await player.push(`Dial ${thing + 1} alone, ${step > 0 ? "" : "anti"}clockwise`);
}

/** Tries each button in the game and marks `seen`, which may be mistaken. It ends on the last step. */
async function teachStatues(player: Player, game: Game, seen = game.steps) {
  await player.open("view=teach");
  await player.follow("Statues or cubes");
  await player.push("Things: fewer");
  await player.push("Next");
  for (const [button, steps] of seen.entries()) {
    await player.push("Next");
    game.press(button);
    await mark(player, steps);
  }
  await player.push("Next");
  await player.choose("All facing up");
  await player.push("Board");
  for (const [thing, state] of game.cells.entries())
    for (let tap = 0; tap < state; tap++) await player.push(new RegExp(`^Number ${thing + 1}:`));
}

test("learns a puzzle, and saves it for the command line", async ({ player }) => {
  const game = statues();
  await teachStatues(player, game);
  await player.push("Solve it");
  await player.says("Proved the fewest");
  await player.look("solved");
  const count = parseInt(await player.status.innerText());

  const file = await player.saveFile();
  expect(native("solve", "--puzzle", file)).toMatchObject([{ status: "optimal", cost: count }]);
  await player.open();
  await player.openFile(await readFile(file));
  await player.says(`${count} presses`);
  await game.follow(player);
  expect(game.cells).toEqual([0, 0, 0]);
});

test("reopens a finished puzzle with the same board", async ({ player }) => {
  const game = statues();
  await teachStatues(player, game);
  await player.push("Solve it");
  await player.says("Proved");
  await player.follow("My puzzle");
  await player.push("The rule of number 2");
  await mark(player, [1, 0, 0]);
  await player.look("reopened");
  await player.push("Done: check the board");
  await player.push("It matches: solve it");
  await expect.poll(() => shown(player)).toEqual(facing(game));
});

test("mends one button that was taught wrongly", async ({ player }) => {
  const game = statues();
  await teachStatues(player, game, game.steps.with(1, [0, 1, 0]));
  await player.push("Test the rules");
  for (const button of [0, 2, 1]) {
    await expect.poll(() => shown(player)).toEqual(facing(game));
    game.press(button);
    await player.push(new RegExp(`^Number ${button + 1}:`));
  }
  await expect.poll(() => shown(player)).not.toEqual(facing(game));
  await player.look("test");
  await player.push(/^Mend number 2/);
  await mark(player, [1, 0, 0]);
  await player.push("Undo"); // takes back that slip, and not the presses of the test
  await mark(player, [0, 0, 1]);
  await player.push("Test the rules");
  await expect.poll(() => shown(player)).toEqual(facing(game));
  await player.push("Next: Board"); // a try of that button may have moved the game
  await player.push("Solve it");
  await game.follow(player);
  expect(game.cells).toEqual([0, 0, 0]);
});

test("keeps what was taught when the rows or the buttons change, or else asks", async ({ player, page }) => {
  await player.open("view=teach");
  await player.look("kinds");
  await player.follow("Lamps or levers");
  await player.push("Next");
  await player.choose("Yes");
  await player.push("Buttons: fewer");
  for (const [button, lamps] of Object.entries({ A: [1, 2], B: [2], C: [3, 4] })) {
    await player.push(`The rule of button ${button}`);
    for (const lamp of lamps) await player.push(`Number ${lamp}: stays`);
  }
  await player.push("Things");
  await player.choose("2");
  await player.push("Moving");
  await player.push("Buttons: more");
  await player.push("Buttons: fewer");
  await player.push("Buttons: fewer");
  await expect(page.getByRole("dialog")).toContainText("Forget part of what you taught?");
  await player.look("asks");
  await player.push("Cancel");
  await player.push("Goal");
  await player.push("Board");
  await player.push("Solve it");
  await expect(player.button(/; press once/)).toHaveText(["A", "C"]);
  await player.look("separate");
});

test("learns rings of unequal size that turn both ways", async ({ player, page }) => {
  const game = new Game(
    [2, 1, 4],
    [
      [1, -1, 0],
      [0, 1, 2],
      [0, 0, 1],
    ],
    [5, 8, 11],
  );
  await player.open("view=puzzles");
  await player.follow("Rings of unequal size");
  await player.push("Next");
  await player.push("Size of dial 1: fewer");
  await player.push("Size of dial 3: more");
  await player.look("sizes");
  await player.push("Next");
  await expect(page.getByRole("group", { name: /turn them back/ }).getByRole("radio", { name: "Yes" })).toBeChecked();
  await expect(page.getByRole("group", { name: /stop at the ends/ }).getByRole("radio", { name: "No" })).toBeChecked();
  await player.look("turning");
  for (const [ring, steps] of game.steps.entries()) {
    await player.push("Next");
    await player.says(`Dial ${ring + 1}: one step clockwise`);
    await mark(player, steps);
  }
  await player.push("Board");
  await player.push("Next: Goal"); // no step is passed over
  await player.push("Next");
  await mark(player, game.cells);
  await player.push("Solve it");
  await player.says("Proved");
  await player.look("rings");
  const count = parseInt(await player.status.innerText());
  const flags = ["--moves", "1 -1 0/0 1 2/0 0 1", "--states", "5,8,11", "--reversible", "--board", "2 1 4"];
  expect(native("solve", ...flags)).toMatchObject([{ cost: count }]);
  await game.follow(player);
  expect([game.cells, game.presses]).toEqual([[0, 0, 0], count]);
});

test("learns dials that stop at their ends, or go one way", async ({ player, page }) => {
  const answer = (question: RegExp, name: string) =>
    player.tap(page.getByRole("group", { name: question }).getByRole("radio", { name }));
  await player.open("view=puzzles");
  await player.follow(/^Example dials/);
  await player.edit();
  await player.paste("0 0 0 7");
  await player.says(/^1 press/);
  await player.look("dials");
  for (const [question, choice, words] of [
    [/stop at the ends/, "Yes", "7 presses"],
    [/turn them back/, "No", "no solution"],
  ] as const) {
    await player.push("My game differs");
    await player.push("Something else");
    await player.push("Moving");
    await answer(question, choice);
    await player.follow("Solve"); // a mend reaches it at once
    await player.says(words);
  }
});

test("learns a hex board with a locked cell", async ({ player }) => {
  const cell = (row: number, place: number) => player.button(new RegExp(`^Row ${row}, cell ${place}:`));
  await player.open("view=teach");
  await player.follow("Hex or locked tiles");
  await player.push("Side: fewer");
  for (const [row, place] of [
    [1, 1],
    [1, 2],
    [2, 1],
    [2, 2],
  ] as const)
    await player.tap(cell(row, place));
  await player.choose("Locks");
  await player.tap(cell(3, 2));
  await player.push("Side: more");
  await player.push("Undo");
  await player.push("Solve it");
  await player.says(/^1 press/);
  await expect(cell(1, 1)).toHaveAccessibleName(/press once/);
  await expect(cell(3, 2)).toBeDisabled();
  await player.holds({ board: "11/110/00", locked: "00/000/01" });
  await player.look("hex");
});

test("has a hex board and locked cells in the gallery", async ({ player }) => {
  for (const [name, flags] of [
    [/^Hex Lights Out/, ["--puzzle", "hexagon"]],
    [/^Locked cells/, ["--locked", "10001/00000/00000/00000/10001"]],
  ] as const) {
    await player.open("view=puzzles");
    await player.follow(name);
    await player.push("Fill");
    await player.push("Solve it");
    const [{ cost } = {}] = native<{ cost?: number }>("solve", ...flags, "--fill", "1");
    await player.says(cost ? `${cost} presses` : "no solution");
  }
  await expect(player.cell(1, 1)).toHaveAccessibleName(/; locked/);
  await player.look("locked");
});

test("saves puzzles by name", async ({ player, page }) => {
  const stored = () => page.evaluate(() => localStorage.getItem("minflip.saved") ?? "");
  const name = "<b>Mine</b> & chest";
  await player.open("puzzle=plate-lock&board=44445&view=steps&pressed=10");
  await player.says("Solved!");
  await player.push("Save by name");
  await player.push("Save it");
  await expect(player.alert).toContainText("Give it a name");
  await player.fill(/Name/, name);
  await player.look("naming");
  await page.keyboard.press("Enter");
  await expect(player.button("Saved")).toBeVisible();
  await expect(page).toHaveTitle(`${name} · minflip`);
  expect(JSON.parse(await stored())).toMatchObject({ format: 1 });

  await player.open("view=puzzles");
  await page.reload();
  await player.push(`Delete ${name}`);
  await expect.poll(stored).not.toContain("chest");
  await player.push(`Put back ${name}`);
  await player.follow(name);
  await player.says(/^1 press/);

  // Format 1, as it is stored. It must go on opening.
  const save = (text: string) => page.evaluate((text) => localStorage.setItem("minflip.saved", text), text);
  await save('{"format":1,"puzzles":["#name=Cellar&states=3&board=11/10"]}');
  await player.open("view=teach");
  await player.look("saved");
  await player.follow("Cellar");
  await player.says("2 presses");

  await save('{"format":2}');
  await player.push("Save by name");
  await player.push("Save it");
  await expect(player.alert).toContainText("later version");
  expect(await stored()).toBe('{"format":2}');
});
