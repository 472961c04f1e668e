// JavaScript's values as JSON that loses nothing, for `input_of` in web/binding/calls.cpp. The library judges them.

type Sent = null | boolean | number | string | Sent[] | { record: [string, Sent][] } | { foreign: string };

const deepest = 5; // a list of levels, a level, its pieces, a piece and a row; a list may hold itself

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

export function sent(value: unknown, depth = 0): Sent {
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === "function") return { foreign: "a function" };
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- it is no object
  if (typeof value !== "object") return { foreign: String(value) };
  if (depth === deepest) return { foreign: isList(value) ? "a list" : "an object" };
  if (isList(value)) return Array.from(value, (item) => sent(item, depth + 1));
  return { record: sentEntries(value, depth + 1) };
}

/** Those that are undefined are left out. */
export function sentEntries(object: object, depth = 0): [string, Sent][] {
  return Object.entries(object).flatMap(([key, value]) => (value === undefined ? [] : [[key, sent(value, depth)]]));
}
