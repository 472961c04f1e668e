// From a picture's looks to a puzzle: by what the player says, or as the last picture of the same game had it.
import { type Puzzle, rulesOf } from "../address";
import { colourName, formatColours, parseColours } from "../board/colours";
import { core } from "../core/solver";
import type { Desk } from "../desk";
import { open } from "../session";
import { allDocuments, puzzleIn } from "../store/documents";
import { storePhoto } from "../store/photos";
import { boardUrl, cellsOf, type Found, letterOf, looksOf, type Shot, thumbOf, tilingOf } from "./shot";

export interface Game {
  /** With `colours`, and with no size. */
  rules: Puzzle;
  /** Of each look in the picture. */
  states: Map<number, number>;
  /** By colour, with those that only earlier pictures showed. */
  thumbs: Record<string, number[]>;
}

// In bytes of a pixel. A digit covers few pixels, so the worst count too.
const mostDifference = 40;
const sameDifference = 6;
const clearLead = 2;

function difference(a: number[], b: number[]): number {
  const squares = a.map((byte, at) => (byte - (b[at] ?? 0)) ** 2);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / a.length);
}

function thumbsOf(shot: Shot, found: Found): [look: number, thumb: number[]][] {
  return looksOf(shot).flatMap(([look, { example }]) =>
    example === undefined ? [] : [[look, thumbOf(shot.pixels, found, example)]],
  );
}

/** Nothing unless each look is clearly one of the game's, and no two are the same one. */
function match(thumbs: [number, number[]][], known: (number[] | undefined)[]) {
  const states: Game["states"] = new Map();
  // One state that no picture has shown yet can only be the one look that is new.
  const unseen = known.filter((thumb) => !thumb).length === 1 && thumbs.length > 2 ? known.indexOf(undefined) : -1;
  let worst = 0;
  for (const [look, thumb] of thumbs) {
    const differences = known.map((other) => (other ? difference(thumb, other) : Infinity));
    const [least = Infinity, next = Infinity] = differences.toSorted((a, b) => a - b);
    const isClear = least <= mostDifference && next >= clearLead * least;
    if (!isClear && unseen < 0) return undefined;
    states.set(look, isClear ? differences.indexOf(least) : unseen);
    worst = Math.max(worst, isClear ? least : 0);
  }
  return new Set(states.values()).size === states.size ? { states, worst } : undefined;
}

/** The most alike, or else the latest. Its rules are as the player last left them, less any of one board alone. */
export function knownGame(shot: Shot, found: Found): Game | undefined {
  const thumbs = thumbsOf(shot, found);
  let best: (Game & { worst: number }) | undefined;
  for (const document of shot.isNewGame ? [] : allDocuments()) {
    const puzzle = puzzleIn(document);
    const colours = parseColours(puzzle.colours);
    const known = colours.map((colour) => document.thumbs?.[colour]);
    const matched = document.thumbs && match(thumbs, known);
    if (!matched || (best && matched.worst + sameDifference > best.worst)) continue;
    const { layout } = open(puzzle);
    if (layout.tiling !== found.scene.layout.tiling || layout.goal === "board" || layout.locked.includes(1)) continue;
    const seen = thumbs.map(([look, thumb]) => [colours[matched.states.get(look) ?? 0], thumb] as const);
    const rules = { ...rulesOf(puzzle), size: undefined, mask: undefined };
    best = { ...matched, rules, thumbs: { ...(Object.fromEntries(seen) as Game["thumbs"]), ...document.thumbs } };
  }
  return best;
}

/** The goal's look, if there is one, is state 0. */
export function taughtGame(shot: Shot, found: Found, press = tilingOf(found)): Game {
  const looks = new Map(looksOf(shot));
  const order = [...shot.order, ...[...looks.keys()].filter((look) => !shot.order.includes(look))];
  const colours = order.map((look) => looks.get(look)?.colour ?? "");
  // Looks that no colour's name tells apart keep their letters.
  const symbols = new Set(colours.map(colourName)).size < colours.length ? order.map(letterOf).join() : undefined;
  const goal = shot.goal === "uniform" ? shot.goal : undefined;
  const thumbs = thumbsOf(shot, found).map(([look, thumb]) => [looks.get(look)?.colour, thumb] as const);
  return {
    rules: { states: String(order.length), press, goal, symbols, colours: formatColours(colours) },
    states: new Map(order.map((look, state) => [look, state])),
    thumbs: Object.fromEntries(thumbs) as Game["thumbs"],
  };
}

export function puzzleUnder({ rules, states }: Game, found: Found): Puzzle {
  const cells = cellsOf(found, (look) => states.get(look) ?? 0);
  return { ...rules, board: core("write", { address: rules, rowLengths: found.scene.layout.rowLengths, cells }) };
}

/** Starts the puzzle, with the picture behind its board. */
export function begin(desk: Desk, shot: Shot, found: Found, game: Game, edit?: "board") {
  desk.begin({ ...desk.inSolve({ view: "answer" }), ...puzzleUnder(game, found), edit });
  desk.update((document) => {
    const colours = parseColours(game.rules.colours);
    const { tiling, rowLengths, cells } = found.scene.layout;
    // A cell that the player has mended shows something else in the picture.
    const shown = cells.map((look, cell) => (look === found.cells[cell] ? colours[game.states.get(look) ?? -1] : ""));
    storePhoto(document.id, {
      url: boardUrl(shot.pixels, found),
      tiling,
      rowLengths,
      colours: shown.map((colour) => colour ?? ""),
    });
    return { ...document, thumbs: game.thumbs };
  });
}
