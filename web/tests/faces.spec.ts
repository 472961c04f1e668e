// The game's own colours and labels, the brush, and the numbers of rows and columns.
import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { test } from "./player";

test("takes faces from 1 to 6, with any as the goal", async ({ player }) => {
  await player.open("size=2&states=6");
  await player.choose("Faces");
  await player.push("Label 1 to 6");
  await player.choose("Goal : face 4");
  await player.look("faces");
  await player.choose("The board");
  await player.push("Brush: 2");
  for (const [row, column] of [
    [1, 1],
    [1, 2],
    [2, 1],
  ] as const)
    await player.tap(player.cell(row, column));
  await player.push("Brush: 4");
  await player.tap(player.cell(2, 2));
  await player.push("Solve it");
  await expect(player.button(/; press/)).toHaveAccessibleName("Row 1, column 1: 2; press twice");
});

test("asks in what order a press cycles the colours, and keeps the board as it looks", async ({ player }) => {
  await player.open("states=3&board=11/10&edit=faces");
  for (const [face, colour] of ["Red", "Green", "Blue"].entries()) {
    await player.push(`Colour of face ${face + 1}`);
    if (face === 0) await player.look("palette");
    await player.push(colour);
  }
  await player.push("Next: their order");
  await player.look("order");
  await player.push("Blue"); // red, blue, green: so one press takes green to red
  await player.push("Solve it");
  await expect(player.button(/; press/)).toHaveAccessibleName("Row 1, column 1: green; press once");
  await expect(player.cell(2, 2)).toHaveAccessibleName(/: red$/);

  const file = await player.saveFile();
  await player.open("size=3");
  await player.openFile(await readFile(file));
  await expect(player.button(/; press/)).toHaveAccessibleName("Row 1, column 1: green; press once");
});

test("paints with a drag, as one step for Undo, beside numbered rows and columns", async ({ player, page }) => {
  await player.open("size=12&states=4");
  await player.push("Brush: at 3");
  const centre = async (column: number) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await player.cell(2, column).boundingBox()) ?? {};
    return [x + width / 2, y + height / 2] as const;
  };
  await page.mouse.move(...(await centre(2)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(11)), { steps: 4 });
  await page.mouse.up();
  await expect(player.button(/^Row 2, .*: at 3/)).toHaveCount(10);
  await expect(page.locator(".board").getByText("12", { exact: true })).toHaveCount(2);
  await player.look("painted");
  await player.push("Zoom in");
  await player.look("zoomed");
  await player.push("Undo");
  await expect(player.button(/^Row .*: at 3/)).toHaveCount(0);
});

test("takes labels that are typed one after another", async ({ player, page }) => {
  await player.open("size=2&states=3&edit=faces");
  for (const [face, label] of ["Sun", "Moon", "Star"].entries()) {
    await player.tap(page.getByRole("textbox", { name: `Label of face ${face + 1}` }));
    await page.keyboard.type(label);
  }
  await page.keyboard.press("Enter");
  await player.holds({ symbols: "Sun,Moon,Star" });
});
