// What the calls of web/binding/page.cpp take and give. Cells and moves are numbered from 0.
import type { Address } from "../address";

/** In a list of cells, in place of a state. */
export const HOLE = -1;
export const ANY = -2;

export const maxStates = 256;

export interface Move {
  kind: "cell" | "row" | "column" | "diagonal" | "listed";
  index: number;
  /** A listed move's name, or else the name of its shape. */
  name: string;
  /** The cell that is pressed, if the move belongs to one. */
  cell?: number;
  backward?: true;
  /** The puzzle's word for its way, if it has two. */
  direction?: string;
}

export interface Layout {
  title: string;
  /** The most that a cell has. */
  states: number;
  cellStates: number[];
  symbols: string[];
  grid: boolean;
  rowLengths: number[];
  /** As the option takes it; absent where only a mask gives these rows. */
  size?: string;
  /** "squares", or else the press that chooses the tiles. */
  tiling: string;
  /** Of each place, where neighbours are 1 apart. */
  centres: [x: number, y: number][];
  /** Of a tile, from its centre; none for a square. */
  corners: [x: number, y: number][];
  /** 1 on each cell that cannot be pressed; it may be empty if there is none. */
  locked: number[];
  names: string[];
  cells: number[];
  board: string;
  /** Whether the address or the puzzle gave the board; otherwise it is blank. */
  given: boolean;
  goal: "off" | "on" | "uniform" | "board" | "state";
  goalCells: number[];
  wrap: boolean;
  litOnly: boolean;
  unlitOnly: boolean;
  reversible: boolean;
  endStops: boolean;
  ordered: boolean;
  unitCosts: boolean;
  shapes: string[];
  stencil: boolean;
  /** With `null` on a hole or a locked cell, and for a backward move that there is not. */
  moves: (Move | null)[];
  /** A puzzle file, where the board was a game ID that brought its own rules. */
  rules?: string;
}

export interface Position {
  cells: number[];
  wrong: number[];
  /** The moves that may not be pressed now. */
  barred: number[];
  cost: number;
}

/** A puzzle of listed moves. `states` and `steps` have an entry for each cell, and so has `names` unless it is empty. */
export interface Draft {
  title: string;
  rows: number;
  states: number[];
  names: string[];
  /** As the option takes them. */
  symbols: string;
  /** The words for forwards and backwards; empty where moves go one way. */
  directions: string[];
  endStops: boolean;
  moves: { name: string; steps: number[] }[];
}

export interface Calls {
  puzzles: { takes: object; gives: string[] };
  open: { takes: { address: Address }; gives: Layout };
  /** Throws unless the text is a board of these rules with one likely reading. */
  vet: { takes: { address: Address; text: string }; gives: null };
  press: { takes: { address: Address; moves: number[] }; gives: Position };
  steps: { takes: { address: Address; move: number }; gives: number[] };
  write: { takes: { address: Address; rowLengths: number[]; cells: number[] }; gives: string };
  save: { takes: { address: Address }; gives: string };
  compose: { takes: Draft; gives: string };
  decode: { takes: { bytes: number[] }; gives: string };
}

export type Core = <Name extends keyof Calls>(name: Name, input: Calls[Name]["takes"]) => Calls[Name]["gives"];
