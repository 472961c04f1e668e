// What is where on the screen, and how soon.
import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "./player";

const kibibytes = (files: string[]) =>
  [...new Set(files)].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1024;

test("can be used after 100 KiB, while the solver loads, and is under 1 MiB in all", async ({ player, page }) => {
  let release = () => undefined as unknown;
  const solverMayLoad = new Promise<void>((resolve) => (release = resolve));
  await page.context().route("**/*.wasm", (route) => solverMayLoad.then(() => route.continue()));
  await page.goto(player.site.url);
  await player.push("Rows: fewer");
  for (const [row, column] of [
    [1, 1],
    [1, 2],
    [2, 1],
  ] as const)
    await player.tap(player.cell(row, column));
  await player.look("first");
  await player.push("Solve it");
  await player.says("Loading the solver");
  expect(kibibytes(player.site.served)).toBeLessThan(100);

  release();
  await player.says(/^1 press/);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  expect(kibibytes(player.site.served)).toBeLessThan(1024);
});

test("takes two taps on Rows − for two rows, with the board half scrolled away", async ({ player, page }) => {
  await player.open("size=9x4");
  await page.evaluate(() => {
    const { top = 0, height = 0 } = document.querySelector(".board")?.getBoundingClientRect() ?? {};
    scrollBy(0, top + height / 2);
  });
  await player.tapTwice(player.button("Rows: fewer"));
  await player.holds({ size: "7x4" });
  await player.look("scrolled");
});

test("starts a new step at its top", async ({ player, page }) => {
  await page.setViewportSize({ width: page.viewportSize()?.width ?? 0, height: 420 });
  await player.open("view=teach");
  await player.follow("Dials");
  await player.push("Test the rules");
  await player.says("Does this match");
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

/** The texts that do not fit their box, or that run off the screen. */
const cutOff = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((boxes) =>
    boxes
      .filter((box) => {
        const isCut = getComputedStyle(box).overflow !== "visible" && box.scrollHeight > box.clientHeight + 1;
        return isCut || box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > innerWidth;
      })
      .map((box) => box.textContent),
  );

test("hides no count or verdict at twice the size of text", async ({ player, page }) => {
  await player.open();
  await page.addStyleTag({ content: "html { font-size: 200% }" });
  for (const [name, fragment, words] of [
    ["lock", "puzzle=plate-lock&view=steps", "to go"],
    ["slip", "board=01000/11100/01000/00000/00001", "no solution"],
    ["counters", "puzzle=counters", "Proved"],
    ["level", "view=play&par=12", "par 12"],
  ] as const) {
    await player.open(fragment);
    await player.says(words);
    expect(await cutOff(page, "[role=status], .steps li, .counter, .actions .button, nav a")).toEqual([]);
    await player.look(name);
  }
});
