// The fragment of the page's address. Links outlive releases, so it holds boards and the presses made, and never a seed
// or a place in an answer: those may differ from one release to the next.
import type { RuleOptions } from "minflip";
import { withNewKeys } from "./old-addresses";
import { ruleFlags, ruleKeys } from "./rule-keys";

const namedRuleKeys = [...ruleKeys, "name"] as const;
const keys = [
  ...namedRuleKeys,
  "board",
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

const views = ["answer", "steps", "hint", "play", "teach", "puzzles"] as const;
export type View = (typeof views)[number];

/** What a tap changes, while the board is being edited and not pressed. */
const edits = ["board", "holes", "locked", "goal"] as const;
export type Edit = (typeof edits)[number];

/** The page's tabs, each of which keeps a state of its own. */
export type Part = "solve" | "play" | "teach";

function pick(address: Address, wanted: readonly Key[]): Address {
  return Object.fromEntries(wanted.filter((key) => address[key]).map((key) => [key, address[key]]));
}

/** The package takes every option as text too. An address is taken at its word, where typed text might be asked about. */
export const optionsOf = (address: Address) => ({ ...pick(address, ruleKeys), literal: true }) as RuleOptions;
export const rulesOf = (address: Address) => pick(address, namedRuleKeys);
export const puzzleOf = (address: Address) => pick(address, [...namedRuleKeys, "board"]);
export const screenOf = (address: Address) => pick(address, ["view", "edit", "step", "mend"]);
export const viewOf = (address: Address): View => views.find((view) => view === address.view) ?? "answer";
export const editOf = (address: Address) => edits.find((edit) => edit === address.edit);

export function partOf({ view }: Address): Part | undefined {
  if (view === "puzzles") return undefined;
  return view === "play" || view === "teach" ? view : "solve";
}

export const sameRules = (...pair: [Address, Address]) =>
  new Set(pair.map((address) => formatFragment(pick(address, ruleKeys)))).size === 1;

const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

function objection(key: Key, value: string): string | undefined {
  if (key === "view" && !views.some((view) => view === value)) return `There is no view ${quoted(value)}.`;
  if (key === "edit" && !editOf({ edit: value })) return `There is no way to edit ${quoted(value)}.`;
  if (flags.includes(key) && value !== "1" && value !== "0") return `${key} must be 1 or 0, not ${quoted(value)}.`;
  if ((key === "par" || key === "hints") && !/^[1-9]\d{0,8}$/.test(value))
    return `${key} must be a whole number above 0, not ${quoted(value)}.`;
  if (key === "pressed" && !/^[1-9]\d{0,8}$/.test(value.replace(/[1-9]\d{0,8},/g, "")))
    return `pressed must be a list of move numbers, not ${quoted(value)}.`;
  return undefined;
}

/** Reads what it can, and tells of each part that it had to leave out. */
export function parseFragment(fragment: string): { address: Address; problems: string[] } {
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
  if (!address.view) delete address.pressed;
  return { address, problems };
}

// Slashes and commas stay readable. Marks that a chat program might take for the end of a sentence do not.
function encode(value: string): string {
  return encodeURIComponent(value)
    .replace(/%2F|%2C/g, decodeURIComponent)
    .replace(/[!'()*]|[._]$/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function formatFragment(address: Address): string {
  return `#${keys.flatMap((key) => (address[key] ? [`${key}=${encode(address[key])}`] : [])).join("&")}`;
}

// An address numbers moves from 1, as a puzzle file does its cells.
export const parsePressed = (text = "") => (text ? text.split(",").map((number) => Number(number) - 1) : []);
export const formatPressed = (moves: number[]) => moves.map((move) => move + 1).join(",");
