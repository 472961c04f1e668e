// A picture on its way to being a puzzle: what the reader made of it, and what the player has said since.
import type { Reading, ReadOptions } from "minflip";
import type { Puzzle } from "../address";
import { palette } from "../board/colours";
import { type Point, type Scene, tileSize } from "../board/scene";
import { HOLE } from "../core/types";
import { open } from "../session";
import { type Corners, projection, thumbSide, urlOf, warped } from "./pixels";

export interface Look {
  /** No two looks have the same. */
  colour: string;
  /** A cell that has it; absent for a state that the picture does not show. */
  example?: number | undefined;
}

export interface Found {
  /** With the reader's numbers for states. */
  scene: Scene;
  cells: number[];
  looks: Look[];
  doubtful: number[];
  corners: Corners;
  centres: Point[];
}

export interface Shot {
  pixels: ImageData;
  help: Pick<ReadOptions, "size" | "states" | "press"> & { corners?: Corners | undefined };
  /** Absent until the reader has answered, and `found` also if it has found nothing. */
  reading?: Reading | undefined;
  found?: Found | undefined;
  /** How many the game has, if that is more than the looks. */
  states?: number | undefined;
  goal?: number | "uniform" | undefined;
  /** The looks that are known to follow one another, from the goal's. */
  order: number[];
  /** Whether the player has said that it is no game that the page knows. */
  isNewGame?: boolean;
}

export const maxLooks = 24;

/** Not a number, as tiles may bear numbers of their own. */
export const letterOf = (look: number) => String.fromCharCode(65 + (look % 26));

/** Looks that differ only in their markings get colours that differ in their last digit. */
function distinct(colours: string[]): string[] {
  const all: string[] = [];
  for (const colour of colours) {
    let value = parseInt(colour.slice(1), 16);
    const text = () => `#${value.toString(16).padStart(6, "0")}`;
    while (all.includes(text())) value = (value & ~0xff) | ((value + 1) & 0xff);
    all.push(text());
  }
  return all;
}

export function foundIn(reading: Reading): Found | undefined {
  const { board = reading.guess, press, colours = [], doubtful = [], corners = [], centres = [] } = reading;
  if (board === undefined) return undefined;
  const scene = open({ board, press, states: String(Math.max(2, colours.length)) });
  const { cells } = scene.layout;
  const looks = distinct(colours).map((colour, look) => {
    const sure = cells.findIndex((state, cell) => state === look && !doubtful.includes(cell));
    return { colour, example: sure < 0 ? cells.indexOf(look) : sure };
  });
  return { scene, cells, looks, doubtful, corners, centres };
}

/** Those that a cell still has, and then those that the game has beside. */
export function looksOf({ found, states = 0 }: Shot): [number, Look][] {
  const { looks = [], cells = [] } = found ?? {};
  const shown = [...looks.entries()].filter(([look]) => cells.includes(look));
  const spare = Object.values(palette).toReversed();
  const colours = distinct([...looks.map(({ colour }) => colour), ...spare, ...spare]).slice(looks.length);
  const unseen = colours.slice(0, Math.max(states, 2, shown.length) - shown.length);
  return [...shown, ...unseen.map((colour, more): [number, Look] => [looks.length + more, { colour }])];
}

/** From the board's own lengths, as a scene has them, to the picture. */
function placing({ scene, corners }: Found): (x: number, y: number) => Point {
  const [width, height] = scene.style === "polygons" ? tileSize(scene.layout) : [1, 1];
  const place = projection(corners);
  return (x, y) => place((x + width / 2) / (scene.width - 1 + width), (y + height / 2) / (scene.height - 1 + height));
}

export function cellImage(pixels: ImageData, found: Found, cell: number, side: number): ImageData {
  const [place, [x = 0, y = 0] = []] = [placing(found), found.scene.points[cell]];
  const span = found.scene.style === "polygons" ? 0.8 : 1; // with the gaps round it, but none of its neighbours
  return warped(pixels, (across, down) => place(x + span * (across - 0.5), y + span * (down - 0.5)), side, side);
}

/** Enough to know a look again by. */
export const thumbOf = (pixels: ImageData, found: Found, cell: number) =>
  [...cellImage(pixels, found, cell, thumbSide).data].filter((_, byte) => byte % 4 !== 3);

/** The board alone and upright, as large as its scene. */
export function boardUrl(pixels: ImageData, found: Found): string {
  const { width, height } = found.scene;
  const [place, unit] = [placing(found), Math.min(96, 800 / Math.max(width, height))];
  const at = (across: number, down: number) => place(across * width - 0.5, down * height - 0.5);
  return urlOf(warped(pixels, at, Math.round(unit * width), Math.round(unit * height)));
}

/** `stateOf` gives each look's state under the rules. */
export const cellsOf = ({ cells }: Found, stateOf: (look: number) => number) =>
  cells.map((look) => (look === HOLE ? HOLE : stateOf(look)));

export const tilingOf = ({ scene }: Found): Puzzle["press"] =>
  scene.layout.tiling === "squares" ? undefined : scene.layout.tiling;
