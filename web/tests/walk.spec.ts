// Seeded random walks of taps, Back, reloads and a second tab, against the plain model.
import { expect } from "@playwright/test";
import { type Board, columns, fewest, isSolved, pressed, Puzzle, rowOf, shapes, Tab } from "./model";
import { type Player, test } from "./player";

const steps = 90;

interface Seat {
  player: Player;
  tab: Tab;
}

const cellOf = (player: Player, cell: number) => player.cell(rowOf(cell) + 1, (cell % columns) + 1);
const labelsOf = (player: Player) =>
  player.button(/^Row \d, column \d:/).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
const where = (labels: string[], words: string) => [...labels.keys()].filter((cell) => labels[cell]?.includes(words));

async function expectAnswer(player: Player, board: Board) {
  const least = fewest(board);
  if (least === Infinity) return player.says("no solution");
  await player.says(least === 0 ? /^(Solved!|0 presses)/ : new RegExp(`^${least} press`));
  const rings = where(await labelsOf(player), "; press once");
  expect(rings).toHaveLength(least);
  expect(isSolved(rings.reduce(pressed, board))).toBe(true);
}

async function expectShown({ player, tab }: Seat) {
  const { page } = player;
  const { puzzle, editing } = tab.place;
  const { board } = puzzle;
  const mode = editing ? "Edit" : tab.hides ? "Hints only" : "Answer";
  await expect(page.getByRole("radio", { name: mode, exact: true })).toBeChecked();
  await expect
    .poll(async () => (await labelsOf(player)).map((name) => Number(name.includes(": on"))))
    .toEqual(board.cells);
  await expect(page.getByRole("link", { name: "Change the puzzle" })).toContainText(board.goal ? "all on" : "all off");
  await expect(player.button("Undo")).toBeEnabled({ enabled: puzzle.undo.length > 0 });
  await expect(player.button("Redo")).toBeEnabled({ enabled: puzzle.redo.length > 0 });
  if (editing) await expect(page.getByRole("checkbox", { name: board.shape, exact: true })).toBeChecked();
  else if (tab.hides) await expect(player.button(/; press/)).toHaveCount(0);
  else await expectAnswer(player, board);
}

/** Each action that the player can take now, which does it to the page and to the model. */
function actionsOf({ player, tab }: Seat, random: (limit: number) => number, puzzles: Puzzle[]) {
  const { puzzle, editing } = tab.place;
  const { board } = puzzle;
  const cell = random(board.cells.length);
  const others = (Object.keys(shapes) as Board["shape"][]).filter((shape) => shape !== board.shape);
  const shape = others[random(others.length)] ?? "Cross";
  const change = (next: Partial<Board>) => puzzle.change({ ...board, ...next }, editing);
  const choose = (hides: boolean) => {
    tab.hides = hides;
    if (editing) tab.go({ puzzle, editing: false });
  };
  const step = (way: "undo" | "redo") => (tab.place = { puzzle, editing: puzzle.step(way) });
  const another = () => {
    const next = new Puzzle({ ...board, cells: board.cells.map(() => 0) }, tab.hides);
    puzzles.push(next);
    tab.go({ puzzle: next, editing: true });
  };
  const tap = () => cellOf(player, cell);
  const flipped = board.cells.map((state, other) => state ^ Number(other === cell));
  const all: [name: string, weight: number | boolean, act: () => Promise<unknown>, expected: () => unknown][] = [
    ["edit a cell", editing && 5, () => player.tap(tap()), () => change({ cells: flipped })],
    ["press", !editing && fewest(board) < Infinity && 3, () => player.tap(tap()), () => change(pressed(board, cell))],
    ["shape", editing, () => player.tick(shape), () => change({ shape })],
    ["goal", editing, () => player.choose(board.goal ? "All off" : "All on"), () => change({ goal: 1 - board.goal })],
    ["answer", (editing || tab.hides) && 3, () => player.choose("Answer"), () => choose(false)],
    ["hints", editing || !tab.hides, () => player.choose("Hints only"), () => choose(true)],
    ["edit", !editing && 2, () => player.edit(), () => tab.go({ puzzle, editing: true })],
    ["undo", puzzle.undo.length > 0 && 2, () => player.push("Undo"), () => step("undo")],
    ["redo", puzzle.redo.length > 0 && 2, () => player.push("Redo"), () => step("redo")],
    ["another", puzzle.undo.length > 3, () => player.push("Copy another board"), another],
    ["back", tab.back.length > 0 && 3, () => player.page.goBack(), () => tab.travel("back")],
    ["forward", tab.forward.length > 0, () => player.page.goForward(), () => tab.travel("forward")],
    ["reload", true, () => player.reload(), () => undefined],
  ];
  return all.flatMap(([name, weight, act, expected]) =>
    Array.from({ length: Number(weight) }, () => ({ name, act, expected })),
  );
}

/** Each puzzle is under Change, and Undo goes through every board that it has had. */
async function expectAllKept(player: Player, puzzles: Puzzle[]) {
  const histories = puzzles
    .filter(({ undo }) => undo.length > 0)
    .map(({ board, undo }) =>
      [board, ...undo.toReversed().map(({ board }) => board)].map(({ cells }) => cells.join("")),
    );
  const rows = player.page.getByRole("link", { name: /^Go on with/ });
  const found: string[][] = [];
  while (found.length < puzzles.length) {
    await player.follow("Change the puzzle");
    await expect(rows.first()).toBeVisible();
    if (await player.button("Show older ones").isVisible()) await player.push("Show older ones");
    await player.tap(rows.last()); // going through it makes it the newest
    const boards = [];
    for (let isLast = false; !isLast;) {
      boards.push((await labelsOf(player)).map((name) => Number(name.includes(": on"))).join(""));
      isLast = await player.button("Undo").isDisabled();
      if (!isLast) await player.push("Undo");
    }
    found.push(boards);
    await player.choose("Step by step");
  }
  expect(found).toEqual(expect.arrayContaining(histories));
}

for (const walk of [1, 2, 3])
  test(`loses nothing and answers for what is shown, on random walk ${walk}`, async ({ player, hasTouch }) => {
    let seed = 7919 * (2 * walk + Number(hasTouch));
    const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
    const first = new Puzzle({ cells: Array<number>(3 * columns).fill(0), shape: "Cross", goal: 0 }, false);
    const puzzles = [first];
    await player.open(`size=${columns}&edit=board`);
    await player.tap(cellOf(player, 0));
    first.change({ ...first.board, cells: first.board.cells.with(0, 1) }, true);
    let seat: Seat = { player, tab: new Tab({ puzzle: first, editing: true }) };
    let other: Seat = { player: await player.newTab(), tab: new Tab(seat.tab.place) };

    for (let step = 0; step < steps; step++) {
      if (step === 0 || random(6) === 0) {
        [seat, other] = [other, seat];
        await seat.player.page.bringToFront();
        await expectShown(seat);
      }
      if (await seat.player.alert.isVisible()) {
        await expect(seat.player.alert).toContainText("Another tab has changed this puzzle");
        await seat.player.push("Close this message");
      }
      const actions = actionsOf(seat, random, puzzles);
      const action = actions[random(actions.length)];
      await test.step(`${step}: ${action?.name ?? ""}`, async () => {
        await action?.act();
        action?.expected();
        await expectShown(seat);
      });
    }
    await other.player.page.close();
    await expectAllKept(seat.player, puzzles);
  });
