// What the calls of web/binding/page.cpp take and give. Cells and moves are numbered from 0.
import type { Puzzle } from "../address";
import type { Run } from "../runs";

/** In a list of cells, in place of a state. No counter is so low. */
export const HOLE = -(2 ** 50);
export const ANY = HOLE - 1;

export const maxStates = 256;
export const maxCounter = 1e12;
export const maxCounterStep = 1e6;

export interface Piece {
  columns: number;
  /** In reading order. */
  steps: number[];
}

export interface Move {
  kind: "cell" | "row" | "column" | "diagonal" | "listed" | "piece";
  index: number;
  /** A listed move's name, or else the name of its shape. */
  name: string;
  /** The cell that is pressed, if the move belongs to one; or where a piece’s top left corner lies. */
  cell?: number;
  backward?: true;
  /** The puzzle's word for its way, if it has two. */
  direction?: string;
}

export interface Layout {
  title: string;
  /** The most that a cell has, or 0 for counters. */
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
  counters: boolean;
  pieces: Piece[] | null;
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
  /** The presses, less any that jammed. */
  made: Run[];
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
  ends: "wrap" | "stop" | "none";
  moves: { name: string; steps: number[] }[];
}

export interface Calls {
  puzzles: { takes: object; gives: string[] };
  open: { takes: { address: Puzzle }; gives: Layout };
  /** Throws unless the text is a board of these rules with one likely reading. */
  vet: { takes: { address: Puzzle; text: string }; gives: null };
  press: { takes: { address: Puzzle; runs: Run[] }; gives: Position };
  steps: { takes: { address: Puzzle; move: number }; gives: number[] };
  write: { takes: { address: Puzzle; rowLengths: number[]; cells: number[] }; gives: string };
  save: { takes: { address: Puzzle; title: string }; gives: string };
  compose: { takes: Draft; gives: string };
  decode: { takes: { bytes: number[] }; gives: string };
}

export type Core = <Name extends keyof Calls>(name: Name, input: Calls[Name]["takes"]) => Calls[Name]["gives"];
