import { expect } from "@playwright/test";
import { test } from "./player";

// Links that people have shared. Each must go on opening: add to these, and change none.
const links: [fragment: string, verdict: string | RegExp][] = [
  ["puzzle=flip-game&board=bwwb/bbwb/bwwb/bwww", "4 presses"], // the sample of POJ 1753
  ["puzzle=flip-game&board=bwbw%2Fwwww%2Fbbwb%2Fbwwb", "no solution"],
  ["size=5x5&goal=on", "15 presses"],
  ["states=3&board=1+1%2F1+0", "2 presses"],
  ["mask=0_/00&board=10/10", /^1 press/],
  ["press=rows,columns&board=10/00&closest=1", "1 cell wrong"],
  ["wrap=1&board=111/100/100", /^1 press/],
  ["goal=1%3F/%3F%3F&board=00/00", /^1 press/],
  ["mode=lit-only&board=010/111/010", /^1 press/],
  ["board=2x2:c631,a", "2 presses"],
  [
    `rules=${encodeURIComponent('cells = 2\nstart = "11"\n[[move]]\nname = "a"\nchanges = [1, 2]\ncost = 7')}`,
    "cost 7",
  ],
  [`rules=${encodeURIComponent('[grid]\n[[move]]\nname = "a"\nchanges = [26]')}&board=${"0".repeat(25)}1`, /^1 press/],
  ["board=010/111/010&view=steps&pressed=5", "Solved!"],
  ["board=010/111/010&view=hint&hint=1", "Press row 2, column 2"],
  ["board=010/111/010&view=play&par=1&pressed=1,1", "2 presses · par 1"],
  ["view=play&par=7", "0 presses · par 7"],
  // Rules that the first release's page wrote itself: taught by a player, from a game ID, and with `wrap` turned off.
  [
    "rules=title%20%3D%20%22My%20puzzle%22%0Astates%20%3D%203%0Acells%20%3D%203%0A%0A%5B%5Bmove%5D%5D%0Aname%20%3D%20%22A%22%0Achanges%20%3D%20%5B1%2C%202%5D%0A%0A%5B%5Bmove%5D%5D%0Aname%20%3D%20%22B%22%0Achanges%20%3D%20%7B%202%20%3D%202%2C%203%20%3D%201%20%7D%0A%0A%5B%5Bmove%5D%5D%0Aname%20%3D%20%22C%22%0Achanges%20%3D%20%5B3%5D%0A&goal=uniform&board=012",
    /^1 press/,
  ],
  [
    "rules=title%20%3D%20%22Flip%22%0A%0A%5Bgrid%5D%0Asize%20%3D%20%222x2%22%0Apress%20%3D%20%5B%5D%0A%0A%5B%5Bmove%5D%5D%0Achanges%20%3D%20%5B1%2C%202%5D%0A%0A%5B%5Bmove%5D%5D%0Achanges%20%3D%20%5B2%2C%203%5D%0A%0A%5B%5Bmove%5D%5D%0Achanges%20%3D%20%5B3%2C%204%5D%0A%0A%5B%5Bmove%5D%5D%0Achanges%20%3D%20%5B4%5D%0A&board=10/10&view=hint&hint=1",
    "Press number 1",
  ],
  [
    "rules=title%20%3D%20%22Mini%20Lights%20Out%22%0Astart%20%3D%20%221100%2F1000%2F0000%2F0000%22%0A%0A%5Bgrid%5D%0Asize%20%3D%20%224x4%22%0Apress%20%3D%20%5B%22cross%22%5D%0A",
    /^1 press/,
  ],
  ["board=010/111/010&pressed=1", /^1 press/],
  ["board=010/111/010&view=holes", "Shape the board"],
  ["board=010/111/010&goal=111/101/111&view=goal", "Draw the goal"],
  ["board=010/111/010&view=play&hint=1", "Press row 2, column 2"],
  // Locks, dials, rings, hex boards and locked cells; and the keys that came with them.
  ["moves=1+1+0/0+1+1/0+0+1&states=7&ends=stop&reversible=1&goal=3&board=060", "18 presses"],
  ["moves=1+1+0/0+1+1/0+0+1&states=7&ends=stop&reversible=1&goal=3&board=443&view=steps", "Plate 1 left"],
  ["moves=1+0/0+1&states=5,7&reversible=1&board=16", "2 presses"],
  ["moves=1+0/0+1&states=5,7&board=16", "5 presses"],
  ["puzzle=dials&board=0001&reversible=0", "7 presses"],
  ["press=hex&board=11/111/11", /^1 press/],
  ["locked=000/010/000&board=010/111/010", "no solution"],
  ["board=010/111/010&view=answer&pressed=1", "2 presses to go"],
  ["board=010/111/010&view=hint&edit=board&name=Cellar", "Copy your board"],
  ["board=010/111/010&view=play&hints=2&pressed=5", "with 2 hints"],
  ["puzzle=lights-out-mini&wrap=0&board=1100/1000/0000/0000", /^1 press/],
  // Counters, pieces, faces and the fewest slides.
  ["moves=1+1/0+1&ends=none&goal=260,300&board=0,0&view=steps&pressed=1x260", "40 presses to go"],
  ["pieces=11,1&board=110/001", "2 pieces"],
  ["pieces=0&size=3x3&edit=pieces", "Draw each piece"],
  ["symbols=1,2,3&colours=ff0000,00ff00,0000ff&goal=3&board=22/23", /^1 press/],
  ["moves=1+0/0+1&states=7&ends=stop&reversible=1&goal=3&board=06&fewest=runs", "2 slides"],
  ["board=010/111/010&start=000/000/001", /^1 press/],
  ["press=hex-columns&board=1/11/1/11/1", /^1 press/],
];

test("opens shared links", async ({ player }) => {
  for (const [fragment, verdict] of links) {
    await player.open("view=puzzles");
    await expect(player.status).toHaveCount(0);
    await player.open(fragment);
    await player.says(verdict);
    await expect(player.alert).toHaveCount(0);
  }
});

test("gives advice in a player's words, and names no option", async ({ player }) => {
  await player.open("board=012/000");
  await expect(player.alert).toContainText("raise States under Size and rules");
  await expect(player.alert).not.toContainText(/--|`/);
});

test("takes up a puzzle that the first release was teaching", async ({ player }) => {
  // Its `board` is from before the player tried the buttons, each of which moves one thing on.
  const rules = 'states = 3\ncells = 2\n[[move]]\nname = "1"\nchanges = [1]\n[[move]]\nname = "2"\nchanges = [2]';
  await player.open(`rules=${encodeURIComponent(rules)}&board=01&view=teach&step=1`);
  await player.says("Press number 1 once");
  await player.holds({ board: "11" });
  await player.open(`rules=${encodeURIComponent(rules)}&board=01&view=teach&step=goal`);
  await player.says("How must they end up?");
  await player.push("Next");
  await player.push("Solve it");
  await player.says("3 presses");
});

test("keeps its state over back, forward and reload", async ({ player, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.open("board=010/111/010&edit=board");
  await player.tap(player.cell(1, 1));
  await player.tap(player.cell(3, 3));
  await player.holds({ board: "110/111/011" });
  await page.reload();
  await expect(player.button(/^Row .*: on/)).toHaveCount(7);
  await player.push("Copy link");
  await expect(player.button("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/#board=110\/111\/011&edit=board$/);
  await player.push("Solve it");
  await player.says("Proved");
  await page.goBack();
  await player.says("Copy your board");
  await expect(player.button(/^Row .*: on/)).toHaveCount(7);
  await page.goForward();
  await player.says("Proved");
});

test("tells what is wrong with an address, and stays usable", async ({ player }) => {
  for (const [fragment, message] of [
    ["puzzle=flip-gaem", "flip-game"],
    ["puzzle=flip-game&board=bw/wb", "4x4"],
    ["board=%E0%A4%A", "wrongly encoded"],
    ["state=3", "no setting “state”"],
    ["states=many", "whole number"],
    ["states=999", "256"],
    ["colours=red", "such as ff0000"],
    ["size=9000", "up to 16384 cells"],
    ["view=nowhere", "no view"],
    ["board=11/11&view=steps&pressed=5", "ove 5"],
    ["rules=cells%20%3D", "line 1"],
  ] as const) {
    await player.open(fragment);
    await expect(player.alert).toContainText(message);
  }
  await player.look("broken");
  await player.tap(player.cell(1, 1));
  await expect(player.alert).toHaveCount(0);
  await player.push("Solve it");
  await player.says("no solution");
});

test("shows text from a file or an address as text", async ({ player, page }) => {
  const markup = "<b>bold</b> & <i>";
  const rules = `title = "${markup}"\ncells = ["<u>", "b"]\nstart = "10"\n[[move]]\nname = "${markup}"\nchanges = [1]\n`;
  await player.open(`puzzle=${encodeURIComponent(markup)}`);
  await expect(player.alert).toContainText(markup);
  await player.push("Close this message");
  await player.openFile(Buffer.from("titel = 1"));
  await expect(player.alert.last()).toContainText("titel");
  await player.push("Cancel");
  await player.openFile(Buffer.from(`\ufeff${rules}`, "utf16le"));
  await expect(player.button(`Button ${markup}; press once`)).toBeVisible();
  await expect(page).toHaveTitle(`${markup} · minflip`);
  await expect(page.locator("i, u").or(page.locator("b", { hasText: "bold" }))).toHaveCount(0);
});

test("works offline after one visit", async ({ player, page }) => {
  await player.open();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  player.site.close();
  await page.goto(`${player.site.url}#size=5&goal=on`);
  await player.says("15 presses");
});

test("can be installed, and ships its licences", async ({ player, page, request }) => {
  await player.open("board=010/111/010");
  const session = await page.context().newCDPSession(page);
  const { errors, data = "" } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { icons } = JSON.parse(data) as { icons: { src: string; sizes: string; type: string }[] };
  const pictures = icons.filter(({ type }) => type === "image/png");
  expect(pictures.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
  for (const { src, sizes } of pictures) {
    const file = await (await request.get(player.site.url + src)).body();
    expect(`${file.readUInt32BE(16)}x${file.readUInt32BE(20)}`).toBe(sizes);
  }
  const licences = await (await request.get(`${player.site.url}licences.txt`)).text();
  expect(licences).toMatch(/Highway[^]*TERMS AND CONDITIONS FOR USE[^]*END OF TERMS AND CONDITIONS/);
});
