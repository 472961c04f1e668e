// Nothing that the player has done is lost, to Back, a reload, another tab or a slip, unless the page has asked.
import { expect } from "@playwright/test";
import { basename } from "node:path";
import { hardPuzzle } from "./game";
import { native } from "./native";
import { type Player, test } from "./player";

const board = "11000/10100/01110/00101/00011"; // three presses, down the diagonal

/** Four lamps, of which each of the first three buttons switches the next. It ends on the third button. */
async function teachLamps(player: Player) {
  await player.open("view=teach");
  await player.follow("Lamps or levers");
  await player.push("Next");
  for (const button of [1, 2, 3]) {
    await player.push("Next");
    await player.push(`Number ${button + 1}: stays`);
  }
}

async function expectLamps(player: Player) {
  for (const button of [1, 2, 3]) {
    await player.push(`The rule of number ${button}`);
    expect(await player.names(/: switches/)).toEqual([`Number ${button + 1}: switches`]);
  }
}

test("goes a step back with the phone’s Back, and keeps every rule", async ({ player, page }) => {
  await teachLamps(player);
  await page.goBack();
  await player.says("Press number 2 once");
  await page.goBack();
  await player.says("Press number 1 once");
  await player.look("back");
  await expectLamps(player);
});

test("lets each of two tabs keep its work and its Hints only", async ({ player }) => {
  await player.open("board=110/101/011&view=hint&edit=board");
  const newer = await player.newTab();
  await teachLamps(newer);
  await newer.open("board=010/111/010");
  await newer.says(/^1 press/);

  await player.page.bringToFront();
  await player.tap(player.cell(1, 1));
  await player.push("Done: hints only");
  await player.reload();
  await player.says("The answer is hidden");
  await player.holds({ board: "010/101/011" });
  await player.look("older");

  await newer.page.bringToFront();
  await newer.reload();
  await newer.says(/^1 press/);
  await newer.follow("My puzzle");
  await expectLamps(newer);
});

test("follows another tab on the same puzzle, and offers to keep both", async ({ player }) => {
  await player.open("size=3&view=hint&edit=board");
  await player.tap(player.cell(1, 1));
  const other = await player.newTab();
  await other.tap(other.cell(3, 3));
  await other.choose("Answer");
  await other.says("Proved");

  await player.page.bringToFront();
  await expect(player.alert).toContainText("Another tab has changed this puzzle");
  await player.holds({ board: "100/000/001" });
  await player.look("overtaken");
  await player.push("Keep both");
  await player.holds({ board: "100/000/000", view: "hint" });
  await other.holds({ board: "100/000/001" });
});

test("asks before one tab saves or restores over another’s save", async ({ player }) => {
  await player.open(`board=${board}`);
  const other = await player.newTab(`${player.site.url}#board=010/111/010`);
  await other.save("Cellar");
  await player.page.bringToFront();
  await player.save("Cellar");
  await expect(player.alert).toContainText("“Cellar” is saved already");
  await player.look("clash");
  await player.push(/^Keep both/);

  await player.follow("Change the puzzle");
  await player.push("Delete Cellar 2");
  await other.page.bringToFront();
  await other.open("size=5&goal=on");
  await other.save("Cellar 2");
  await player.page.bringToFront();
  await player.push("Put back Cellar 2");
  await expect(player.alert).toContainText("“Cellar 2” is saved already");
  await player.push(/^Keep both/);
  for (const [name, verdict] of [
    ["Cellar", /^1 press/],
    ["Cellar 2", /^15 presses/],
    ["Cellar 2 2", /^3 presses/],
  ] as const) {
    await player.open("view=puzzles");
    await player.follow(new RegExp(`^${name}$`));
    await player.says(verdict);
  }
});

test("has a way back from Start another, twice", async ({ player }) => {
  await teachLamps(player);
  for (const kind of ["Dials", "Sliding lock"]) {
    await player.follow("Start another");
    await player.follow(new RegExp(`^${kind}$`));
  }
  await player.follow("Start another");
  await player.look("go-on-with");
  await player.follow(/^Go on with My puzzle/);
  await expectLamps(player);
});

test("brings back the rules and the goal after fewer positions and then more", async ({ player }) => {
  await player.open("moves=1+3/0+1&moves-format=rows&states=4&goal=32&board=13&view=teach");
  const before = player.page.url();
  await player.push("Positions of each: fewer");
  await player.push("Forget it");
  await player.push("Positions of each: fewer");
  await player.push("Positions of each: more");
  await player.push("Positions of each: more");
  await expect(player.page).toHaveURL(before);
});

test("brings back a row after one less and then one more", async ({ player }) => {
  await player.open(`board=${board}&edit=board`);
  for (const name of ["Rows: fewer", "Columns: fewer", "Rows: more"]) await player.push(name);
  await player.holds({ board: "1100/1010/0111/0010/0001" });
  await player.push("Columns: more");
  await player.holds({ board });
  await player.push("Undo");
  await player.push("Redo");
  await player.holds({ board });
});

test("gives the next lock a name of its own", async ({ player, page }) => {
  await player.open("puzzle=plate-lock");
  await player.says("Proved");
  await player.save("Old mine");
  await player.push("Copy another board");
  await player.push("Save by name");
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue("");
  await player.fill(/^Name/, "Tower");
  await player.push("Save it");
  await player.open("view=puzzles");
  await player.push("Rename Old mine");
  await player.fill(/^Name/, "Tower");
  await player.push("Rename it");
  await player.push("Call it “Tower 2”");
  await player.look("saved");
  await player.follow(/^Tower 2$/);
  await player.says("16 presses");
});

test("saves the start under its name, after some moves", async ({ player }) => {
  await player.open(`board=${board}&view=steps`);
  await player.push("Pressed it, next");
  await player.save("Crypt door");
  await player.push("Pressed it, next");
  await player.push("Pressed it, next");
  await player.says("Solved!");
  const file = await player.saveFile();
  expect(basename(file)).toBe("crypt-door.toml");
  expect(native("solve", "--puzzle", file)).toMatchObject([{ cost: 3 }]);
  await player.push("Previous");
  await player.says("1 press to go");
  await player.push("Start again");
  await player.says("3 presses to go");
  await player.push("Undo");
  await player.says("1 press to go");
  await player.look("half-way");
  await player.follow("Change the puzzle");
  await player.follow(/^Crypt door$/);
  await player.says(/^3 presses/);
});

test("asks for lasting storage, and says beside Save how to keep a puzzle", async ({ player, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(((sessionStorage.asked = "yes"), false));
  });
  await player.open(`board=${board}`);
  await expect(page.getByText("To keep one, copy its link")).toBeVisible();
  await player.save("Kept");
  expect(await page.evaluate(() => sessionStorage.asked as string)).toBe("yes");
});

test("goes on at the plain address with the same game and mode", async ({ player }) => {
  await player.open(`board=${board}`);
  await player.choose("Hints only");
  await player.tap(player.cell(1, 1));
  const later = await player.newTab();
  await later.says("The answer is hidden");
  await later.holds({ board, pressed: "1", view: "hint" });
  await later.look("plain-address");
});

test("keeps the best answer over a reload after Stop", async ({ player }) => {
  await player.open(hardPuzzle());
  await player.says("The best so far");
  await player.push("Stop");
  await expect(player.button("Search again")).toBeVisible();
  const verdict = await player.status.innerText();
  await player.reload();
  await expect(player.button("Search again")).toBeVisible();
  expect(await player.status.innerText()).toBe(verdict);
});

test("keeps a level and its hints over one Undo too many, and Back", async ({ player, page }) => {
  await player.open(`board=${board}`);
  await player.follow("Play");
  await player.type("Par", 1);
  await player.says("0 presses · par 1");
  const level = player.part("board");
  await player.push("Hint");
  await player.tap(player.cell(3, 3));
  await player.push("Undo");
  await expect(player.button("Undo")).toBeDisabled();
  await page.keyboard.press("Control+z");
  await player.push("New level");
  await player.push("Previous level");
  await page.goBack();
  await player.says("Proved");
  await page.goForward();
  await player.holds({ board: level, hints: "1" });
  await player.push(/press this next/);
  await expect(page.getByRole("img", { name: "2 of 3 stars" })).toBeVisible();
  await player.look("two-stars");
});

test("works where the browser keeps nothing, and says so", async ({ player, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await player.open("size=2");
  await player.tap(player.cell(1, 1));
  await expect(player.alert).toContainText("not keeping your work");
  await player.reload();
  await player.push("Solve it");
  await player.says("3 presses");
});
