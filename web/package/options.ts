// Written by scripts/write-options from the table in src/api/options.cpp. Do not edit.
import type { Board, Levels, WorkOptions } from "./types.js";

export interface RuleOptions {
  /** The puzzle, whose rules the options below override (default lights-out). */
  puzzle?: string;
  /** In place of a puzzle's name: the text of a puzzle file. */
  rules?: string;
  /** Rows and columns; without it, each board brings its own. */
  size?: number | readonly number[] | string;
  /** The size and the holes (_) of every board. */
  mask?: Board;
  /** How many states the cells have, or a count for each, from 2 to 256. */
  states?: number | readonly number[] | string;
  /** A character or a word for each state: XO, or eagle,snake,whale. */
  symbols?: string | readonly string[];
  /**
   * What a press changes: cross, x, square, knight, row-and-column, rows, columns, diagonals, neighbours, hex or
   * hex-columns.
   */
  press?: string | readonly string[];
  /** A row for each move, with its step for each cell: "1 -1 0/0 1 1". */
  moves?: string | readonly (string | ArrayLike<number>)[];
  /** Every move can also be made backwards. */
  reversible?: boolean;
  /** Whether a cell goes round from its last state, stops there, or is a counter: wrap, stop or none. */
  ends?: "wrap" | "stop" | "none";
  /** 1 on each cell that counts, but cannot be pressed. */
  locked?: Board;
  /** The edges join. */
  wrap?: boolean;
  /** One state for all, a board in which ? is any state, or a word: off, on or uniform. */
  goal?: number | Board;
  /** Whether any cell may be pressed, only a lit one, or only one at 0: free, lit-only or unlit-only. */
  mode?: "free" | "lit-only" | "unlit-only";
  /**
   * Whether the moves are rows or columns of steps, lists of cells, or links to other cells: rows, columns, lists
   * or links. With moves.
   */
  moves_format?: "rows" | "columns" | "lists" | "links";
  /** Pieces that are each laid once, as pictures of steps: 11/10,111,1. */
  pieces?: string | readonly Board[];
}

export interface LimitOptions {
  /** Seconds, for each board or size. */
  time_limit?: number;
  /** Bytes, or such as 64M; by default, 512M. */
  memory_limit?: number | string;
  /** It has no effect: WebAssembly searches on one thread. */
  threads?: number;
}

export interface SolveOptions extends WorkOptions {
  /** The board with every cell in one state. */
  fill?: number | string;
  /** Any solution, without looking for the shortest. */
  any?: boolean;
  /** Every shortest solution. */
  all?: boolean;
  /** The most solutions to give (default 10000). With all. */
  max_solutions?: number;
  /** Leave the fewest cells wrong. */
  closest?: boolean;
  /**
   * The fewest presses, or the fewest runs of one move, such as a plate's slides: presses or runs (default
   * presses).
   */
  fewest?: "presses" | "runs";
  /**
   * Force a search method, for tests: walk, transform, lines, quarters, split, table, information-sets, matching,
   * relaxation, buckets, wrong-cells, syndrome, lattice, slices, certificates, counters, layouts, beam, a-star,
   * boards, narrow or best-first.
   */
  method?: "walk" | "transform" | "lines" | "quarters" | "split" | "table" | "information-sets" | "matching" | "relaxation" | "buckets" | "wrong-cells" | "syndrome" | "lattice" | "slices" | "certificates" | "counters" | "layouts" | "beam" | "a-star" | "boards" | "narrow" | "best-first";
}

export interface AnalyzeOptions extends WorkOptions {
  /** No search: leave out the worst case and the distribution. */
  quick?: boolean;
}

export interface GenerateOptions extends WorkOptions {
  /** The fewest presses; a range rises through the pack. Only pieces need none. */
  par?: number | readonly number[] | string;
  /** How many boards (default 1). */
  count?: number;
  /** Decides the boards (default 0). */
  seed?: number | bigint;
  /** Only boards with one shortest solution. */
  unique?: boolean;
  /** Only boards that are their own image, from left to right or under a half turn: mirror, turn or both. */
  symmetry?: "mirror" | "turn" | "both";
  /** Only boards with these states, in which ? is any state. */
  keep?: Board;
  /** A pack whose boards are not to be repeated. */
  avoid?: Levels;
  /** That pack's own names for keys. With avoid. */
  key?: string | Readonly<Record<string, string>>;
}

export interface CheckOptions extends WorkOptions {
  /** The pack's own names for keys, such as par=MinMoves,board=start. */
  key?: string | Readonly<Record<string, string>>;
  /** Also tell which levels have one shortest solution. */
  unique?: boolean;
}

export interface ReadOptions {
  /** Rows and columns, or the side of a square or a hexagon. */
  size?: number | readonly number[] | string;
  /** How many states the game has, from 2 to 256. */
  states?: number | readonly number[] | string;
  /** Whether the tiles are squares, or hexagons in rows or in columns: cross, hex or hex-columns. */
  press?: string | readonly string[];
  /** The board's outer corners in pixels, clockwise from the top left: "X,Y X,Y X,Y X,Y". */
  corners?: string;
}
