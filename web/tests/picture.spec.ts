// From a screenshot to an answer.
import { expect } from "@playwright/test";
import { Game } from "./game";
import { colours, type Drawing, screenshotOf } from "./pictures";
import { type Player, test } from "./player";

const { red, yellow, green, blue } = colours;
const lamps = (board: string) => board.split("/").map((row) => Array.from(row, (cell) => [blue, yellow][Number(cell)]));

async function give(player: Player, buffer: Buffer, button = "Read it from a screenshot") {
  const chooser = player.page.waitForEvent("filechooser");
  await player.push(button);
  await (await chooser).setFiles({ name: "shot.png", mimeType: "image/png", buffer });
}

const show = async (player: Player, drawing: Drawing) => give(player, await screenshotOf(player.page, drawing));

/** Its presses go from green, the goal, to red, blue and yellow. From the darkest, those are looks C, B, A and D. */
const cycle = [green, red, blue, yellow];
function fourColours(side: number, seed: number) {
  const cells = [...Array(side * side).keys()];
  const apart = (a: number, b: number) =>
    Math.abs((a % side) - (b % side)) + Math.abs(Math.floor(a / side) - Math.floor(b / side));
  const steps = cells.map((button) => cells.map((cell) => Number(apart(button, cell) <= 1)));
  const game = new Game(Array<number>(cells.length).fill(0), steps, Array<number>(cells.length).fill(4));
  for (const button of cells) game.press(button, ((button + seed) ** 2 % 13) % 4);
  const rows = cells
    .slice(0, side)
    .map((row) => game.cells.slice(side * row, side * (row + 1)).map((state) => cycle[state]));
  return { game, rows };
}

async function pressTheRings(player: Player, game: Game, side: number) {
  await player.says("Proved the fewest");
  const rings = await player.button(/; press/).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
  for (const ring of rings) {
    const [, row, column, often = ""] = /Row (\d+), column (\d+):.*; press (.*)/.exec(ring) ?? [];
    game.press(side * (Number(row) - 1) + Number(column) - 1, ["once", "twice", "three times"].indexOf(often) + 1);
  }
  expect(new Set(game.cells)).toEqual(new Set([0]));
}

/** What the picture behind the board has in the middle of a cell. */
async function colourBehind(player: Player, row: number, column: number, side: number) {
  const bytes = await player.page
    .locator("canvas.backdrop")
    .evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) => [
        ...(canvas.getContext("2d")?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ?? []),
      ],
      [(column - 0.5) / side, (row - 0.5) / side],
    );
  const isNear = (colour: string) =>
    [0, 1, 2].every((at) => Math.abs(parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16) - (bytes[at] ?? 0)) < 20);
  return cycle.find(isNear);
}

test("goes from a picture of 12x12 in four colours to the first press in under 12 taps", async ({ player, page }) => {
  const { game, rows } = fourColours(12, 1);
  await player.open();
  await show(player, { rows });
  await player.says("Is this your board?");
  await player.look("check");
  await player.push("Yes, that is my board");
  await player.look("goal");
  await player.push("Look C");
  await player.look("order");
  await player.push("Look B");
  await player.push("Look A");
  await player.look("press");
  await player.push("Cross");
  await player.push("Go step by step");
  await player.says("Press row 1, column 1");
  expect(player.taps + 1).toBeLessThan(12); // with the tap that chooses the file

  // The answer is on the picture, which follows the presses and outlasts a reload, but is in no link.
  await expect.poll(() => colourBehind(player, 1, 2, 12)).toBe(rows[0]?.[1]);
  await player.tap(player.cell(1, 1));
  game.press(0);
  await player.reload();
  await expect.poll(() => colourBehind(player, 1, 2, 12)).toBe(cycle[game.cells[1] ?? 0]);
  expect(page.url().length).toBeLessThan(400);
  await player.push("Start again");
  game.press(0, -1);
  await player.choose("Answer");
  await pressTheRings(player, game, 12);
  await player.look("answer");

  // The next level needs no set-up.
  const next = fourColours(7, 5);
  await show(player, next);
  await player.says("Is this your board?");
  await player.says("the goal is all green, and a press is: cross");
  await player.look("known");
  await player.push("Yes: solve it as before");
  await pressTheRings(player, next.game, 7);
});

test("names a covered cell, which a tap mends", async ({ player }) => {
  await player.open();
  await show(player, { rows: lamps("01000/11100/01000/00011/00001"), covered: [3, 3] });
  await player.says(/^Check \d cell/);
  await expect(player.cell(4, 4)).toHaveAccessibleName(/in doubt/);
  await player.look("doubt");
  const lit = (await player.names(/^Row 1, column 2:/))[0]?.split(": ")[1] ?? "";
  do await player.tap(player.cell(4, 4));
  while (!(await player.names(/^Row 4, column 4:/))[0]?.endsWith(lit));
  for (const name of ["Yes, that is my board", "Look A", "Cross"]) await player.push(name);
  await player.holds({ board: "01000/11100/01000/00011/00001", states: "2" });
});

test("takes corners that are dragged to one of two boards", async ({ player, page }) => {
  await player.open();
  await show(player, { rows: lamps("0100/1110/0100/0000"), twice: true });
  await player.says("more than one grid");
  await player.push("Zoom out");
  const { x = 0, y = 0, width = 0 } = (await page.locator(".overlay canvas").boundingBox()) ?? {};
  const targets = {
    "bottom left": [85, 2480],
    "bottom right": [1085, 2480],
    "top left": [85, 1480],
    "top right": [1085, 1480],
  };
  for (const [name, [across = 0, down = 0]] of Object.entries(targets)) {
    await player.button(new RegExp(`^The ${name} corner`)).hover();
    await page.mouse.down();
    await page.mouse.move(x + (across * width) / 1170, y + (down * width) / 1170, { steps: 3 });
    await page.mouse.up();
  }
  await player.says("Is this your board?");
  await player.look("corners");
  for (const name of ["Yes, that is my board", "Look A", "Cross"]) await player.push(name);
  await player.says(/^1 press/);
});

test("reads hexagons with a hole, in a game with a look that the picture lacks", async ({ player, page }) => {
  await player.open("view=hint&edit=board");
  await show(player, { rows: lamps("00_/0110/01110/0110/000"), hexagons: true });
  await player.says("Is this your board?");
  await player.look("hexagons");
  await player.push("Yes, that is my board");
  await player.push("Looks in your game: more");
  await player.push("Look A");
  await player.push("Look B");
  await page.goBack();
  await player.push("Look C, unseen");
  await player.push("Hexagon");
  await player.says("The answer is hidden");
  await player.holds({ press: "hex", states: "3", board: "00_/0220/02220/0220/000" });
  await player.push("Give me a hint");
  await player.says("Press row 3, cell 3");
  await player.look("hint");
});

test("takes a picture that is pasted, dropped or shared", async ({ player, page }) => {
  await player.open();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  const bytes = [...(await screenshotOf(page, { rows: lamps("010/111/010") }))];
  for (const way of ["paste", "drop", "share"]) {
    await player.open("view=puzzles");
    await page.evaluate(
      async ({ way, bytes }) => {
        const file = new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" });
        const transfer = new DataTransfer();
        transfer.items.add(file);
        if (way === "paste") dispatchEvent(new ClipboardEvent(way, { clipboardData: transfer }));
        if (way === "drop") dispatchEvent(new DragEvent(way, { dataTransfer: transfer }));
        if (way !== "share") return;
        const body = new FormData();
        body.append("picture", file);
        await fetch("shared", { method: "POST", body });
      },
      { way, bytes },
    );
    const reader = way === "share" ? await player.newTab(`${player.site.url}#view=picture`) : player;
    await reader.says("Is this your board?");
    await expect(reader.button(/^Row .*: look/)).toHaveCount(9);
  }
  expect(player.site.served.filter((file) => file.endsWith("shared"))).toEqual([]);
});

test("says that a picture is cut short or has no board, and takes its size", async ({ player, page }) => {
  await player.open();
  const whole = await screenshotOf(page, { rows: lamps("010/111/010") });
  await give(player, whole.subarray(0, whole.length >> 1));
  await expect(player.alert).toContainText(/“shot.png” is (cut short|damaged)/);
  await give(player, await screenshotOf(page, { rows: [[undefined]] }), "Choose another picture");
  await player.says("Mark the board");
  await expect(player.button("Yes, that is my board")).toBeDisabled();
  await player.look("none");
  await player.push("Rows: fewer");
  await expect(player.button(/^Row .*: look/)).toHaveCount(20);
});

test("keeps apart two games whose tiles have the same colours", async ({ player }) => {
  const rows = lamps("0100/1110/0100/0000");
  await player.open();
  for (const [paper, shape] of [
    [undefined, "Cross"],
    ["#f4f1ff", "Square"],
  ] as const) {
    await show(player, { rows, paper });
    for (const name of ["Yes, that is my board", "Look A", shape]) await player.push(name);
    await player.says(/Proved|no solution/);
  }
  await show(player, { rows });
  await player.push("Yes: solve it as before");
  await player.holds({ press: "cross" });
});
