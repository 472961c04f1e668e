// JavaScript's values as the text that the library reads, so that one reader decides what a board or an option is.
import { InputError } from "./core.js";

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
const isRecord = (value: unknown): value is object => typeof value === "object" && value !== null && !isList(value);
const shown = (value: unknown) =>
  ArrayBuffer.isView(value)
    ? "a typed array"
    : isList(value)
      ? "a list"
      : isRecord(value)
        ? "an object"
        : String(value);

function plain(value: unknown): string {
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value);
  throw new InputError(`${shown(value)} is neither text nor a number`);
}

function naming<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

const joined = (mark: string) => (value: unknown) =>
  isList(value) ? Array.from(value, plain).join(mark) : plain(value);

/** The spelling of one request. */
export class Speller {
  /** The largest number among the cells, if one has several digits. */
  largest?: number;

  #cell(value: unknown, none: string): string {
    if (value === null) return none;
    if (typeof value === "boolean") return value ? "1" : "0";
    if (typeof value === "string" && /^[^/;[\]\r\n]+$/.test(value) && value.trim()) return value;
    if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > 255)
      throw new InputError(`${typeof value === "string" ? `"${value}"` : shown(value)} is not a cell`);
    if (value > 9) this.largest = Math.max(this.largest ?? 0, value);
    return String(value);
  }

  board(value: unknown, none = "_"): string {
    if (typeof value === "string") return value;
    if (!isList(value)) throw new InputError(`${shown(value)} is neither text nor a list`);
    const cells = (row: ArrayLike<unknown>) => Array.from(row, (cell) => this.#cell(cell, none)).join();
    const rows = Array.from(value);
    // The library tells rows of text from cells by their quotes and its own symbols.
    if (!rows.some(isList))
      return rows.every((row) => typeof row === "string") ? JSON.stringify(rows) : `[${cells(rows)}]`;
    const spelt = (row: unknown) => {
      if (isList(row)) return cells(row);
      if (typeof row === "string") return this.#cell(row, none);
      throw new InputError(`${shown(row)} is not a row of cells`);
    };
    return `[${rows.map((row, index) => `[${naming(`row ${index + 1}`, () => spelt(row))}]`).join()}]`;
  }

  readonly #forms: Record<string, (value: unknown) => string> = {
    size: joined("x"),
    par: joined(".."),
    states: joined(","),
    press: joined(","),
    symbols: joined(","),
    locked: (value) => this.board(value),
    goal: (value) => (isList(value) ? this.board(value, "?") : plain(value)),
    mask: (value) => {
      const mask = this.board(value);
      if (isList(value) && !mask.includes("_"))
        throw new InputError("it has no hole; write null on each, as 0 is a cell too");
      return mask;
    },
    moves: (value) => {
      if (!isList(value)) return plain(value);
      const rows = Array.from(value);
      if (rows.every((row) => typeof row === "string")) return rows.join("/");
      if (!rows.every(isList)) throw new InputError("give a list of steps for each move");
      return `[${rows.map((row) => `[${joined(",")(row)}]`).join()}]`;
    },
    key: (value) => (isRecord(value) ? Object.entries(value).map(joined("=")).join() : plain(value)),
    avoid: packText,
  };

  options(given: object): Record<string, string> {
    const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
    const form = (name: string) => (Object.hasOwn(this.#forms, name) && this.#forms[name]) || plain;
    return Object.fromEntries(entries.map(([name, value]) => [name, naming(name, () => form(name)(value))]));
  }
}

const needsSpelling = (value: unknown): boolean =>
  isList(value) ? Array.from(value).some(needsSpelling) : value === null || typeof value === "boolean";

/** A list becomes JSON Lines, so a level's line is its place in the list. */
export function packText(levels: unknown): string {
  if (typeof levels === "string") return levels;
  if (!Array.isArray(levels)) throw new InputError(`a pack is text or a list of levels, not ${shown(levels)}`);
  const lists = (key: string, value: unknown) => {
    if (typeof value === "bigint") return String(value);
    if (!isList(value)) return value;
    try {
      return key === "board" || needsSpelling(value)
        ? new Speller().board(value, key === "goal" ? "?" : "_")
        : Array.from(value);
    } catch {
      return JSON.stringify(Array.from(value), (_, cell: unknown) => (typeof cell === "bigint" ? `${cell}n` : cell)); // the library then finds this level invalid, and goes on
    }
  };
  const line = (level: unknown) => JSON.stringify(isRecord(level) ? level : { board: level ?? null }, lists);
  return Array.from(levels, line).join("\n");
}
