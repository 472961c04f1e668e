// Puzzles that the player has saved by name. Each is an address, so it opens in later releases as a link does.
import { type Address, formatFragment, parseFragment } from "./address";
import { messageOf } from "./core/message";
import { load, store } from "./storage";

/** The newest first. Each has a `name`, and no two the same. Throws if they cannot be read. */
export function savedPuzzles(): Address[] {
  try {
    return ((load("saved").puzzles ?? []) as string[]).map((fragment) => parseFragment(fragment).address);
  } catch (error) {
    throw new Error(`the saved puzzles cannot be read, and are left as they are: ${messageOf(error)}`);
  }
}

/** Puts an address under a name, or with no address deletes the name. */
export function savePuzzle(name: string, address?: Address) {
  const others = savedPuzzles().filter((puzzle) => puzzle.name !== name);
  try {
    store("saved", { puzzles: (address ? [{ ...address, name }, ...others] : others).map(formatFragment) });
  } catch {
    throw new Error("this browser has no room to save it; delete a saved puzzle, or copy the link");
  }
}
