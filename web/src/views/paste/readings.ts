// Making sense of pasted text. Where it does not read as it stands, each likely reading is offered, and none is assumed.
import { InputError } from "minflip";
import { type Address, parseFragment, type Puzzle, puzzleOf, rulesOf } from "../../address";
import { NotLoaded } from "../../core/early";
import { type Action, causeOf, Question } from "../../core/message";
import { core } from "../../core/solver";
import { HOLE, type Layout, maxStates } from "../../core/types";
import type { Desk } from "../../desk";
import { commit, type Page, show } from "../../page";
import { here, maskOf, open, openStrictly, salvage, type Session } from "../../session";
import { counted, listed } from "../../words";
import { isSizable, refaced, refit, sizesOf } from "../refit";

const maxLabels = 12;

export interface Pasting {
  desk: Desk;
  /** Absent where no puzzle is on the screen. */
  page: Page | undefined;
  /** Selects a line of the text, or all of it, for the player to mend. */
  select: (line: number | undefined) => void;
}

/** A puzzle file has no key for the player's colours, so they go in a comment. */
export const coloursComment = (colours: string) => `# colours on the page: ${colours}\n`;

export function addressOfFile(text: string): Address {
  const [comment = "", colours] = /^# colours on the page: ([\da-f]{6}(?:,[\da-f]{6})*)\r?\n/m.exec(text) ?? [];
  const rules = text.replace(comment, "");
  return { rules, colours, edit: core("open", { address: { rules } }).given ? undefined : "board" };
}

/** A game ID's rules are those of its one board. */
export const isGameId = ({ puzzle, layout }: Session) => puzzle.rules !== undefined && layout.title === "Flip";

function readBoard(rules: Puzzle, text: string, literal = false): Session {
  if (!literal) core("vet", { address: rules, text });
  return open({ ...rules, board: text });
}

/** One way to read the text: as it is or amended, under rules that say no more than how its cells are spelt and tiled. */
interface Reading {
  name: string;
  text: string;
  spelling: Puzzle;
  literal?: boolean;
}

function spellingOf({ layout }: Session): Puzzle {
  const { counters, states, symbols, tiling } = layout;
  const press = tiling === "squares" ? undefined : tiling;
  return counters ? { ends: "none", press } : { states: String(states), symbols: symbols.join(","), press };
}

/** The different cells in the text, in the order of their first use. */
function cellsIn(text: string): string[] {
  const words = text.split(/[\s,;/[\]|"]+/).filter(Boolean);
  const isSpaced = text.split(/[\r\n/]+/).some((row) => /\S[ \t,;]+\S/.test(row));
  return [...new Set(isSpaced ? words : Array.from(words.join("")))].filter((cell) => cell !== "_");
}

function otherSpellings(text: string, own: Puzzle): Reading[] {
  const cells = cellsIn(text);
  const under = (name: string, spelling: Puzzle) => ({ name, text, spelling: { press: own.press, ...spelling } });
  if (cells.every((cell) => /^\d+$/.test(cell))) {
    const most = cells.reduce((most, cell) => Math.max(most, Number(cell)), 0);
    if (most < 2 || most >= maxStates) return [];
    const labels = Array.from({ length: most }, (_, state) => state + 1).join(",");
    return [
      ...(cells.includes("0") ? [] : [under(`It has ${most} faces, from 1 to ${most}`, { symbols: labels })]),
      under(`It has ${most + 1} states, from 0 to ${most}`, { states: String(most + 1) }),
    ];
  }
  if (cells.length > maxLabels) return [];
  const strays = cells.filter((cell) => !/^\d+$/.test(cell));
  const digitFor = (cell: string) => (/^[oO]$/.test(cell) ? "0" : /^[lI]$/.test(cell) ? "1" : undefined);
  if (strays.length < cells.length && strays.every(digitFor)) {
    const name = `Read ${listed(strays.map((cell) => `${cell} as ${digitFor(cell) ?? ""}`))}`;
    return [{ name, text: text.replace(/[oOlI]/g, (cell) => digitFor(cell) ?? cell), spelling: own }];
  }
  return cells.length < 2 ? [] : [under(`Its faces are ${listed(cells)}`, { symbols: cells.join(",") })];
}

function otherOutlines(text: string, spelling: Puzzle, error: InputError): Reading[] {
  const rows = text.trim().split(/\s*[\r\n/]\s*/);
  const amended = (name: string, text: string, more?: Puzzle) => ({ name, text, spelling: { ...spelling, ...more } });
  const all: Reading[] = [
    amended("It is one board: take out the empty lines", text.replace(/(\r?\n\s*)+\n/g, "\n")),
    amended("Its empty cells are 0", text.replace(/(?<=^|[,;\t])(?=[,;\t])|(?<=[,;\t])$/gm, "0")),
  ].filter((reading) => reading.text !== text);
  if (error.advised_option === "size" && rows.length === 1) {
    const cells = readBoard(spelling, text, true).layout.cells.length;
    const side = Math.round(Math.sqrt(cells));
    all.push(amended(`It is ${side}×${side}`, text, { size: `${side}x${side}` }));
    all.push(amended(`It is one row of ${cells}`, text, { size: `1x${cells}` }));
  }
  if (new Set(rows.map((row) => row.length)).size > 1 || spelling.press) {
    all.push(amended("They are hexagons in rows", text, { press: "hex" }));
    all.push(amended("They are hexagons in columns", text, { press: "hex-columns" }));
  }
  if (spelling.press && error.advice?.includes("outline is right"))
    all.push({ name: "Its outline is right as it stands", text, spelling, literal: true });
  return all;
}

const sizeName = ({ rowLengths, cells }: Layout) =>
  new Set(rowLengths).size > 1 ? counted(cells.length, "cell") : `${rowLengths.length}×${rowLengths[0] ?? 0}`;

/** What belongs to the places of the board on the screen. */
function placedRules({ layout, puzzle }: Session): string[] {
  const locks = layout.locked.filter(Boolean).length;
  const hasHoles = layout.cells.includes(HOLE) && (puzzle.mask !== undefined || puzzle.rules !== undefined);
  const all = [
    locks > 0 && counted(locks, "locked cell"),
    hasHoles && "holes",
    layout.goal === "board" && "a drawn goal",
  ];
  return all.filter((rule) => rule !== false);
}

function withoutPlacedRules(session: Session): Session {
  const { puzzle, layout } = session;
  const isDrawn = layout.goal === "board";
  const bare = {
    locked: layout.locked.map(() => 0),
    cells: layout.cells.map(() => 0),
    goal: isDrawn ? "off" : layout.goal,
  };
  return { ...session, puzzle: { ...puzzle, goal: isDrawn ? "off" : puzzle.goal }, layout: { ...layout, ...bare } };
}

/** The rules of `from`, with a board that was read by itself. */
function fitted(from: Session, board: Session): Puzzle {
  const { rowLengths, size, states, symbols, tiling, cells } = board.layout;
  const retiled = tiling === from.layout.tiling ? {} : { press: tiling, wrap: undefined };
  let session = open(refit(from, { ...sizesOf(from), rowLengths, size, states, ...retiled }));
  if (symbols.join() !== session.layout.symbols.join())
    session = open(refaced(session, { labels: symbols, colours: [] }));
  const write = (cells: number[]) => core("write", { address: session.puzzle, rowLengths, cells });
  const holes = cells.map((state, cell) => (session.layout.cells[cell] === HOLE ? HOLE : state));
  return { ...session.puzzle, mask: session.puzzle.mask && write(maskOf(holes)), board: write(holes) };
}

function takePuzzle({ desk, page }: Pasting, puzzle: Puzzle, hasNewFaces = false) {
  const edit = hasNewFaces ? "faces" : undefined; // their goal and their order are not known yet
  if (!page) desk.begin(desk.inSolve({ ...puzzle, edit }));
  else if (commit(page, puzzle)) show(page, { edit });
}

function takeFitted(pasting: Pasting, from: Session, board: Session) {
  const hasNewFaces = board.layout.symbols.join() !== from.layout.symbols.join();
  const take = (rules: Session) => takePuzzle(pasting, fitted(rules, board), hasNewFaces);
  const placed = placedRules(from);
  if (board.layout.rowLengths.join() === from.layout.rowLengths.join() && placed.length > 0) {
    take(from);
    return;
  }
  if (placed.length === 0) {
    take(withoutPlacedRules(from));
    return;
  }
  throw new Question(
    `this board is ${sizeName(board.layout)}, but yours is ${sizeName(from.layout)}, with ${listed(placed)}`,
    [
      { name: "Keep those, where they fit", run: () => take(from) },
      { name: "Use it without them", run: () => take(withoutPlacedRules(from)) },
    ],
  );
}

function refusal(pasting: Pasting, error: unknown, ways: Action[] = []): Error {
  if (error instanceof NotLoaded) return error;
  const line = error instanceof InputError ? error.line : undefined;
  const select = { name: line ? `Mend line ${line}` : "Mend the text", run: () => pasting.select(line) };
  return new Question(causeOf(error), [...ways, select]);
}

function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof NotLoaded) throw error;
    return undefined;
  }
}

function takeBoard(given: Pasting, text: string) {
  const { desk } = given;
  const pasting = given.page && isGameId(given.page) ? { ...given, page: undefined } : given;
  const from = pasting.page ?? open({});
  const fits = (board: Session) => isSizable(from) || board.layout.cells.length === from.layout.cells.length;
  let error: unknown;
  try {
    const session = readBoard(rulesOf(here(from)), text);
    if (session.puzzle.rules !== from.puzzle.rules) {
      desk.begin(desk.inSolve(session.puzzle));
      return;
    } // a game ID
    takePuzzle(pasting, session.puzzle);
    return;
  } catch (thrown) {
    error = thrown;
  }
  const own = spellingOf(from);
  let alone;
  try {
    alone = readBoard(own, text);
  } catch (thrown) {
    if (isSizable(from)) error = thrown;
  }
  if (alone && isSizable(from)) {
    takeFitted(pasting, from, alone);
    return;
  }
  if (!(error instanceof InputError) || alone) throw refusal(pasting, error);

  const fault = error;
  const outlines = isSizable(from) ? (orNothing(() => otherOutlines(text, own, fault)) ?? []) : [];
  const ways = [...otherSpellings(text, own), ...outlines].flatMap(({ name, text, spelling, literal }) => {
    const board = orNothing(() => readBoard(spelling, text, literal));
    const isPossible = board && fits(board) && orNothing(() => open(fitted(withoutPlacedRules(from), board)));
    return isPossible ? { name, run: () => takeFitted(pasting, from, board) } : [];
  });
  throw refusal(pasting, error, ways);
}

/** Takes a board, a game ID, a link or the text of a puzzle file. Otherwise it throws a `Question`. */
export function takeText(pasting: Pasting, text: string) {
  const { desk } = pasting;
  if (text.trim() === "") throw refusal(pasting, new Error("there is nothing here yet; type or paste the rows"));
  const [, fragment] = /^\s*(?:https?:\/\/[^\s#]*)?(#[a-z-]+=\S*)\s*$/.exec(text) ?? [];
  if (fragment) {
    const { address, problems } = parseFragment(fragment);
    const { problem } = salvage(puzzleOf(address), openStrictly);
    if (problem) throw refusal(pasting, new Error(`this link cannot be used: ${problem}`));
    desk.begin(address.view ? address : desk.inSolve(address), "push", problems);
    return;
  }
  // A board may be assigned to a name too, but only as a list of numbers.
  const isFile =
    /^\s*(\[grid\]|\[\[move\]\]|(title|states|cells|moves|symbols|goal|start|format)\s*=|\w+\s*=\s*[^\s[({])/m.test(
      text,
    );
  if (!isFile) {
    takeBoard(pasting, text.replaceAll("\0", ""));
    return;
  }
  try {
    desk.begin(desk.inSolve(addressOfFile(text)));
  } catch (error) {
    throw refusal(pasting, error);
  }
}
