// The options are the command line's, with _ for -, and the results have the keys of its JSON.
// Cells and moves are numbered from 0, in reading order.
import type {
  AnalyzeOptions,
  CheckOptions,
  GenerateOptions,
  LimitOptions,
  ReadOptions,
  RuleOptions,
  SolveOptions,
} from "./options.js";

/**
 * A state's number from 0, a boolean or a symbol; or a counter. As in text, where the symbols are digits a number is that symbol.
 * `null` is a hole or, in a goal, any state.
 */
export type Cell = number | boolean | string | null;
/** Text such as "010/110/011", a list of rows, or a flat list. That is one row, unless `size` shapes a board to solve. */
export type Board = string | ArrayLike<Cell | ArrayLike<Cell>>;

export interface WorkOptions extends RuleOptions, LimitOptions {
  /** Called about ten times a second. If it throws, the work ends with that error. */
  progress?: (progress: Progress) => void;
  /** Told of what the work goes on without, such as a pack's keys that were not read. By default, `console.warn`. */
  warn?: (message: string) => void;
  /** Stops the work. Outside `background`, only `progress` gets the chance to abort it. */
  signal?: AbortSignal;
}

/** The text of a pack (JSON, CSV or plain boards), or a list of boards or levels. */
export type Levels = string | readonly (Board | object)[];

export type Stop = "time" | "memory" | "count" | "signal";

export type Place = [row: number, column: number];

export interface Result {
  /** Both "optimal" and "unsolvable" are proved. A "feasible" answer works, but is not proved shortest. */
  status: "optimal" | "feasible" | "unsolvable" | "unknown";
  /** The board's title. */
  name?: string;
  /** What ended the work early. */
  stopped?: Stop;
  /** The number of presses, or their total cost. */
  cost?: number;
  lower_bound?: number;
  /** How often to press each move. Any backward moves come last. */
  presses?: number[];
  /** Where order matters: the moves to press. */
  sequence?: number[];
  solutions?: number[][];
  solution_count?: number;
  /** With `closest`: the number of cells left wrong. */
  misses?: number;
  /** With `fewest: "runs"`: the runs of one move. `status` and `lower_bound` then speak of this number. */
  runs?: number;
  /** With pieces: where each one's top left corner lies. */
  places?: Place[];
  /**
   * A weight for each cell. No move changes the weighted sum, yet it differs between the board and the goal. For
   * counters with no `modulus`, no move raises it, yet the goal's is higher. A piece may change it, by the same wherever
   * it lies.
   */
  certificate?: number[];
  modulus?: number;
  /** @internal The cells that may have been copied wrongly. */
  slips?: [cell: number, state: number][];
}

export interface Hint extends Result {
  /** The move to press next. It is absent if the board is solved, or there is no answer. */
  move?: number;
}

/** Counts are decimal strings, for `BigInt`, as they outgrow numbers. What is out of reach is `null`. */
export interface Analysis {
  cells: number;
  moves: number;
  states: number | number[];
  quiet_patterns: string | null;
  nullity: number | null;
  solvable_boards: string | null;
  one_in: string | null;
  worst_case?: number | null;
  hardest?: string | null;
  /** How many boards need 0, 1, 2 and so on presses. */
  distribution?: string[] | null;
  worst_case_bounds?: [low: number, high: number | null];
  stopped?: Stop;
}

/** It carries the rules that it was made under, so it may stand as the options of `solve`, and `check` needs none. */
export interface Level extends RuleOptions {
  name: string;
  board: string;
  par: number;
  presses: number[];
  sequence?: number[];
  places?: Place[];
}

/** If it is shorter than was asked and `stopped` is absent, it is proved that no more levels exist. */
export interface Pack extends Array<Level> {
  stopped?: Stop;
  /** The largest par that the rules allow, if more was asked for and this is known. */
  largest_par?: number;
  /** With `symmetry` or `keep`, where no board has the par: a lower and a higher one that have, as far as found. */
  nearest_pars?: number[];
  /** Whether it is proved that no par on either side is nearer. */
  nearest_proved?: boolean;
}

export interface Finding {
  name: string;
  verdict: "invalid" | "unsolvable" | "unknown" | "wrong-par" | "wrong-presses" | "duplicate" | "ok";
  /** What the level says. */
  par?: number | null;
  /** Its true par. */
  cost?: number | null;
  /** Where it starts in the text, or its place in a list, from 1. */
  line?: number;
  duplicate_of?: string;
  stopped?: Stop;
  error?: string;
  unique?: boolean;
}

/** As an `ImageData` has them: red, green, blue and alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** It has a `board` only if every cell is sure. With neither that nor a `guess`, it has only an `error`. */
export interface Reading {
  /** States are numbered from the darkest look. */
  board?: string;
  error?: string;
  guess?: string;
  doubtful?: number[];
  /** How many looks there are. */
  states?: number;
  press?: "hex" | "hex-columns";
  colours?: string[];
  /** In pixels. The first is the board's top left, and the rest go clockwise. */
  corners?: [x: number, y: number][];
  /** Of each cell and hole. */
  centres?: [x: number, y: number][];
}

export interface Progress {
  stage: string;
  /** Estimates, absent where there is none. */
  fraction?: number;
  seconds_left?: number;
  /** The cost of the best answer so far. */
  best?: number;
  lower_bound: number;
  /** That answer, when it has changed. */
  answer?: Result;
}

/** Each throws an `InputError` for bad input. */
export interface Minflip {
  /** The fewest presses, or a proof that there is no solution. With no board, `fill` or the puzzle's own start. */
  solve: (board?: Board | null, options?: SolveOptions) => Result;
  /** The same, with the move to press next. */
  hint: (board?: Board | null, options?: SolveOptions) => Hint;
  /** The board in a screenshot. */
  read: (picture: Pixels, options?: ReadOptions) => Reading;
  /** What is solvable under some rules, and how hard it gets. */
  analyze: (options?: AnalyzeOptions) => Analysis;
  /** Distinct levels whose fewest presses are exactly `par`. */
  generate: (options: GenerateOptions) => Pack;
  /** A finding for each level. A bad level is "invalid", and the others are still checked. */
  check: (levels: Levels, options?: CheckOptions) => Finding[];
  /** A board as rows of cells, with `null` on each hole: states from 0, or the symbols where some of those are digits. */
  cells: (board: Board, options?: RuleOptions) => (number | string | null)[][];
  /**
   * The same work in a worker. On an abort, `solve` and `hint` give the best answer so far, with `stopped: "signal"`,
   * and the others reject with the signal's reason.
   */
  background: {
    [Name in "solve" | "hint" | "read" | "analyze" | "generate" | "check"]: (
      ...input: Parameters<Minflip[Name]>
    ) => Promise<ReturnType<Minflip[Name]>>;
  };
  /** @internal For minflip's own page. */
  call: (name: string, input: object) => unknown;
}
