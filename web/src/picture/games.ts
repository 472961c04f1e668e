// From a picture's looks to a puzzle: by what the player says, or as the last picture of the same game had it.
import { type Puzzle, rulesOf } from "../address";
import { formatColours, parseColours } from "../board/colours";
import { core } from "../core/solver";
import type { Desk } from "../desk";
import { open } from "../session";
import { allDocuments, puzzleIn } from "../store/documents";
import { storePhoto } from "../store/photos";
import { boardUrl, cellsOf, type Found, looksOf, type Shot, thumbOf, tilingOf } from "./shot";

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
function statesUnder(thumbs: [number, number[]][], known: (number[] | undefined)[]): Game["states"] | undefined {
  const states = new Map<number, number>();
  for (const [look, thumb] of thumbs) {
    const differences = known.map((other) => (other ? difference(thumb, other) : Infinity));
    const [least = Infinity, next = Infinity] = differences.toSorted((a, b) => a - b);
    if (least > mostDifference || next < clearLead * least) return undefined;
    states.set(look, differences.indexOf(least));
  }
  return new Set(states.values()).size === states.size ? states : undefined;
}

/** Its rules are as the player last left them, but for those that belong to one board. */
export function knownGame(shot: Shot, found: Found): Game | undefined {
  const thumbs = thumbsOf(shot, found);
  for (const document of shot.isNewGame ? [] : allDocuments()) {
    if (!document.thumbs) continue;
    const puzzle = puzzleIn(document);
    const states = statesUnder(
      thumbs,
      parseColours(puzzle.colours).map((colour) => document.thumbs?.[colour]),
    );
    if (!states) continue;
    const { layout } = open(puzzle);
    if (layout.tiling !== found.scene.layout.tiling || layout.goal === "board" || layout.locked.includes(1)) continue;
    return { rules: { ...rulesOf(puzzle), size: undefined, mask: undefined }, states, thumbs: document.thumbs };
  }
  return undefined;
}

/** The goal's look, if there is one, is state 0. */
export function taughtGame(shot: Shot, found: Found, press = tilingOf(found)): Game {
  const looks = new Map(looksOf(shot));
  const order = [...shot.order, ...[...looks.keys()].filter((look) => !shot.order.includes(look))];
  const colours = order.map((look) => looks.get(look)?.colour ?? "");
  const goal = shot.goal === "uniform" ? shot.goal : undefined;
  const thumbs = thumbsOf(shot, found).map(([look, thumb]) => [looks.get(look)?.colour, thumb] as const);
  return {
    rules: { states: String(order.length), press, goal, colours: formatColours(colours) },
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
