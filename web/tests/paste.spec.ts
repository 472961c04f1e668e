// Text that cannot be used as it stands is explained in a player's words, with a button that mends it.
import { expect } from "@playwright/test";
import { test } from "./player";

const optionOrJargon = /--|`|NUL|UTF/;

const mendable: [text: string, button: string | RegExp, holds: Record<string, string>][] = [
  ["012\n210", "It has 3 states, from 0 to 2", { board: "012/210", states: "3" }],
  ["1 2 3\n4 5 6", "It has 6 faces, from 1 to 6", { board: "123/456", symbols: "1,2,3,4,5,6" }],
  ["010\n1O1\n010", "Read O as 0", { board: "010/101/010" }],
  ["RGB\nBGR", "Its faces are R, G and B", { symbols: "R,G,B" }],
  ["010111010", "It is 3×3", { board: "010/111/010" }],
  ["010\n\n111\n\n010", /^It is one board/, { board: "010/111/010" }],
  [",1,1\n,1,1", "Its empty cells are 0", { board: "011/011" }],
  ["11\n111\n11", "They are hexagons in rows", { press: "hex", board: "11/111/11" }],
];

test("offers each likely reading of a paste, and assumes none", async ({ player }) => {
  for (const [text, button, holds] of mendable) {
    await player.open("view=puzzles");
    await player.open("edit=board");
    await player.paste(text);
    await expect(player.alert).not.toContainText(optionOrJargon);
    await player.holds({ board: null });
    if (text.startsWith("1 2 3")) await player.look("readings");
    await player.push(button);
    await player.holds(holds);
  }
});

test("selects the line of a paste that it cannot read", async ({ player, page }) => {
  await player.open("edit=board");
  await player.paste("0101\n01\n1100\n0000");
  await expect(player.alert).toContainText("Line 2");
  await player.push("Mend line 2");
  await page.keyboard.type("1111");
  await player.push("Use this board");
  await player.holds({ board: "0101/1111/1100/0000" });
});

test("says what is wrong with a file, and offers another or a mend", async ({ player, page }) => {
  await player.open("edit=board");
  await player.openFile(Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff, 0xfe, 0]));
  await expect(player.alert).toContainText("is not a puzzle file");
  await expect(player.alert).not.toContainText(optionOrJargon);
  await player.look("not-text");
  await player.openFile(Buffer.from(" \n"), "Choose another file");
  await expect(player.alert).toContainText("is empty");
  await player.openFile(Buffer.from('start = "10"\nsells = 2\n[[move]]\nchanges = [1]\n'), "Choose another file");
  await player.look("bad-key");
  await player.push("Mend line 2");
  await page.keyboard.type("cells = 2");
  await player.push("Open it");
  await player.says(/^1 press/);
});
