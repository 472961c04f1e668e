// Puzzles that the player has saved by name. Each is an address, so it opens in later releases as a link does.
import { type Address, addressIn, formatFragment, startOf } from "../address";
import { messageOf } from "../core/message";
import { writeMakingRoom } from "./documents";
import { read } from "./records";

/** The newest first. Each has a `name`, and no two the same. Throws if they cannot be read. */
export function savedPuzzles(): Address[] {
  try {
    const { puzzles = [] } = (read("saved") ?? {}) as { puzzles?: string[] };
    return puzzles.map(addressIn);
  } catch (error) {
    throw new Error(`the saved puzzles cannot be read, and are left as they are: ${messageOf(error)}`);
  }
}

export const savedAs = (name: string | undefined) => savedPuzzles().find((puzzle) => puzzle.name === name);

export const haveSameStart = (a: Address, b: Address) => formatFragment(startOf(a)) === formatFragment(startOf(b));

/** The name with the first number after it that makes it no saved puzzle's. */
export function freeName(name: string): string {
  let number = 2;
  while (savedAs(`${name} ${number}`)) number++;
  return `${name} ${number}`;
}

function store(puzzles: Address[]) {
  if (!writeMakingRoom("saved", { puzzles: puzzles.map(formatFragment) }))
    throw new Error("this browser has no room to save it; delete a puzzle under Change, or copy the link");
}

const without = (name: string | undefined) => savedPuzzles().filter((puzzle) => puzzle.name !== name);

export const savePuzzle = (address: Address) => store([address, ...without(address.name)]);
export const deleteSaved = (name: string) => store(without(name));
export const renameSaved = (from: string, name: string) =>
  store(savedPuzzles().map((puzzle) => (puzzle.name === from ? { ...puzzle, name } : puzzle)));
