// The fragment of the page's address. Links outlive releases, so it holds boards and the presses made, and never a seed
// or a place in an answer: those may differ from one release to the next.
import type { RuleOptions } from "minflip";
import { withNewKeys } from "./old-addresses";
import { ruleFlags, ruleKeys } from "./rule-keys";

const lookKeys = [...ruleKeys, "colours", "fewest"] as const;
const puzzleKeys = [...lookKeys, "board", "start", "closest", "pressed"] as const;
const keys = [
  ...lookKeys,
  "name",
  "board",
  "start",
  "view",
  "edit",
  "closest",
  "par",
  "step",
  "mend",
  "pressed",
  "hint",
  "hints",
] as const;

// At 0 these are as good as absent. A flag of the rules is not: it overrides the puzzle.
const offAtZero: readonly string[] = ["closest", "mend", "hint", "hints"];
const flags: readonly string[] = [...ruleFlags, "closest", "mend", "hint"];

type Key = (typeof keys)[number];
export type Address = { [K in Key]?: string | undefined };
/** The rules, the board and the presses made on it: all that Undo takes back. */
export type Puzzle = Pick<Address, (typeof puzzleKeys)[number]>;

/** How much of an answer is shown. */
const modes = ["answer", "steps", "hint"] as const;
export type Mode = (typeof modes)[number];
const views = [...modes, "play", "teach", "puzzles", "picture"] as const;

/** What a tap changes, while the board is being edited and not pressed. */
const edits = ["board", "pieces", "holes", "locked", "faces", "order", "goal"] as const;
export type Edit = (typeof edits)[number];

export type Part = "solve" | "play" | "teach";

export interface Screen {
  part: Part | "puzzles" | "picture";
  edit?: Edit | undefined;
  /** Of My puzzle or of a picture; absent for the first. */
  step?: string | undefined;
}

/** As the value of `pieces`: none is drawn yet. */
export const noPieces = "0";

function pick(address: Address, wanted: readonly Key[]): Address {
  return Object.fromEntries(wanted.filter((key) => address[key]).map((key) => [key, address[key]]));
}

/** The package takes every option as text too. An address is taken at its word, where typed text might be asked about. */
export const optionsOf = (address: Address) => ({ ...pick(address, ruleKeys), literal: true }) as RuleOptions;
/** All that holds for any board of the puzzle. */
export const rulesOf = (address: Address): Puzzle => pick(address, lookKeys);
export const puzzleOf = (address: Address): Puzzle => pick(address, puzzleKeys);
/** It differs wherever the rules do. */
export const rulesKey = (address: Address) => formatFragment(pick(address, ruleKeys));
export const startOf = (puzzle: Puzzle): Puzzle => ({ ...rulesOf(puzzle), board: puzzle.start ?? puzzle.board });
export const modeOf = (address: Address): Mode => modes.find((mode) => mode === address.view) ?? "answer";
const editOf = (address: Address) => edits.find((edit) => edit === address.edit);

export function screenOf(address: Address): Screen {
  const { view, step } = address;
  if (view === "puzzles" || view === "picture" || view === "play") return { part: view };
  return view === "teach" ? { part: view, edit: editOf(address), step } : { part: "solve", edit: editOf(address) };
}

export const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

function objection(key: Key, value: string): string | undefined {
  if (key === "view" && !views.some((view) => view === value)) return `There is no view ${quoted(value)}.`;
  if (key === "edit" && !editOf({ edit: value })) return `There is no way to edit ${quoted(value)}.`;
  if (flags.includes(key) && value !== "1" && value !== "0") return `${key} must be 1 or 0, not ${quoted(value)}.`;
  if ((key === "par" || key === "hints") && !/^[1-9]\d{0,8}$/.test(value))
    return `${key} must be a whole number above 0, not ${quoted(value)}.`;
  if (key === "pressed" && !value.split(",").every((run) => /^[1-9]\d{0,8}(x[1-9]\d{0,14})?$/.test(run)))
    return `pressed must be a list of move numbers, not ${quoted(value)}.`;
  if (key === "colours" && !value.split(",").every((colour) => /^[\da-f]{6}$/i.test(colour)))
    return `colours must be a list such as ff0000,00ff00, not ${quoted(value)}.`;
  if (key === "fewest" && value !== "presses" && value !== "runs")
    return `fewest must be presses or runs, not ${quoted(value)}.`;
  return undefined;
}

function readKeys(fragment: string): { address: Address; problems: string[] } {
  const address: Address = {};
  const problems: string[] = [];
  for (const part of fragment.replace(/^#/, "").split("&").filter(Boolean).map(withNewKeys)) {
    const [name = "", ...rest] = part.split("=");
    const key = keys.find((known) => known === name);
    if (!key) {
      problems.push(`There is no setting ${quoted(name)}.`);
      continue;
    }
    let value;
    try {
      value = decodeURIComponent(rest.join("=").replaceAll("+", " "));
    } catch {
      problems.push(`The value of ${key} is cut short or wrongly encoded.`);
      continue;
    }
    if (value === "" || (value === "0" && offAtZero.includes(key))) continue;
    const problem = key in address ? `${key} is given twice.` : objection(key, value);
    if (problem) problems.push(problem);
    else address[key] = value;
  }
  return { address, problems };
}

/** Reads what it can of a link, and tells of each part that it had to leave out. */
export function parseFragment(fragment: string) {
  const { address, problems } = readKeys(fragment);
  if (!address.view) delete address.pressed;
  return { address, problems };
}

/** As a document holds it. */
export const parsePuzzle = (fragment: string): Puzzle => readKeys(fragment).address;

// Slashes and commas stay readable. Marks that a chat program might take for the end of a sentence do not.
function encode(value: string): string {
  return encodeURIComponent(value)
    .replace(/%2F|%2C/g, decodeURIComponent)
    .replace(/[!'()*]|[._]$/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function formatFragment(address: Address): string {
  return `#${keys.flatMap((key) => (address[key] ? [`${key}=${encode(address[key])}`] : [])).join("&")}`;
}

export const addressIn = (fragment: string) => parseFragment(fragment).address;
