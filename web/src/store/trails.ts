// Moves the record `minflip.trails` of 0.1.0 into documents. It held each part's latest addresses, the oldest first.
import { type Address, addressIn, formatFragment, type Part, puzzleOf, rulesKey, rulesOf, screenOf } from "../address";
import { type Document, documentOf, withPuzzle, writeDocument } from "./documents";
import { levelIn, withLevel, withNextLevel } from "./levels";
import { setLatest } from "./places";
import { readIfSound, remove } from "./records";

type Trails = Partial<Record<Part, unknown[]>> & { part?: Part };

const isStartScreen = (address: Address) => address.view === "teach" && Object.keys(rulesOf(address)).length === 0;

/** A trail went on from one puzzle to the next. */
function puzzlesIn(trail: Address[]): Address[][] {
  const puzzles: Address[][] = [];
  let last: Address | undefined;
  for (const address of trail) {
    const renamed = last?.name !== undefined && last.name !== address.name;
    const replaced = address.view === "play" && last && rulesKey(last) !== rulesKey(address);
    if (!last || last.puzzle !== address.puzzle || renamed || replaced) puzzles.push([]);
    last = isStartScreen(address) ? undefined : address;
    if (last) puzzles.at(-1)?.push(last);
  }
  return puzzles;
}

function continued(document: Document, address: Address): Document {
  const { name, mode, lesson } = documentOf(address);
  if (address.view !== "play")
    return { ...withPuzzle(document, address, { screen: screenOf(address) }), name, mode, lesson };
  const isSame = document.levels[0]?.board === address.board;
  return { ...document, levels: (isSame ? withLevel : withNextLevel)(document.levels, levelIn(address)) };
}

export function migrateTrails() {
  const trails = readIfSound("trails") as Trails | undefined;
  if (!trails) return;
  let kept = true;
  let taught: Document | undefined;
  for (const part of ["teach", "solve", "play"] as const) {
    const trail = (trails[part] ?? []).filter((entry) => typeof entry === "string").map(addressIn);
    const last = trail.at(-1);
    for (const addresses of puzzlesIn(trail)) {
      const [first, end] = [addresses[0], addresses.at(-1)];
      if (!first || !end) continue;
      // Solve and My puzzle each had a copy of a finished puzzle.
      const isTaught = part === "solve" && end === last && taught?.puzzle.now === formatFragment(puzzleOf(end));
      const document = addresses.reduce(continued, isTaught && taught ? taught : documentOf(first));
      kept = writeDocument(document) && kept;
      if (end !== last) continue;
      if (part === "teach" && !document.lesson) taught = document;
      setLatest(part, { ...screenOf(end), id: document.id }, part === trails.part);
    }
  }
  if (kept) remove("trails");
}
