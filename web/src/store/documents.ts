// One stored document for each puzzle that the player works on. It is the only copy that changes.
import {
  type Address,
  formatFragment,
  type Mode,
  modeOf,
  parsePuzzle,
  type Puzzle,
  puzzleOf,
  rulesOf,
  type Screen,
  screenOf,
} from "../address";
import { isPlayed, type Level, levelIn, pressedOneByOne } from "./levels";
import { forgetPhotos, removePhoto } from "./photos";
import { hold, namesStarting, readIfSound, remove, write } from "./records";
import { changed, type Timeline, timelineOf } from "./timeline";

/** Of a change. */
export interface Note {
  /** Where it was made, and so where Undo shows it. */
  screen: Screen;
  resizing?: true;
}

export interface Document {
  id: string;
  name?: string | undefined;
  /** When it was last changed, in milliseconds. */
  used: number;
  /** A `Puzzle`, as a fragment. */
  puzzle: Timeline<Note>;
  /** For a tab that has not shown it yet. */
  mode: Mode;
  /** Absent once My puzzle has been gone through. `seen` has the steps so far; a link's has none, and all count. */
  lesson?: { seen?: string[] | undefined } | undefined;
  levels: Level[];
  /** Where it came from a picture: how each face looked there, by its colour. */
  thumbs?: Record<string, number[]>;
}

const recordOf = (id: string) => `puzzle.${id}`;
const maxUntouched = 30;

export const puzzleIn = (document: Document): Puzzle => parsePuzzle(document.puzzle.now);

export const withPuzzle = (document: Document, puzzle: Puzzle, note: Note): Document => ({
  ...document,
  puzzle: changed(document.puzzle, formatFragment(puzzleOf(puzzle)), note),
});

/** Whether the player has done anything in it. */
export const isTouched = ({ puzzle, levels, thumbs }: Document) =>
  thumbs !== undefined || puzzle.undo.length + puzzle.redo.length > 0 || levels.some(isPlayed);

// `crypto.randomUUID` is only for secure pages.
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** It is not stored yet. */
export function documentOf(address: Address): Document {
  const screen = screenOf(address);
  const playing = screen.part === "play";
  const states = playing
    ? [rulesOf(address)]
    : pressedOneByOne(address.pressed).map((pressed) => ({ ...puzzleOf(address), pressed }));
  const first: Document = {
    id: newId(),
    name: address.name,
    used: Date.now(),
    puzzle: timelineOf(formatFragment(states[0] ?? {})),
    mode: modeOf(address),
    lesson: screen.part === "teach" && !address.mend ? { seen: address.step ? undefined : [] } : undefined,
    levels: playing ? [levelIn(address)] : [],
  };
  return states.reduce((document, puzzle) => withPuzzle(document, puzzle, { screen }), first);
}

export function readDocument(id: string | undefined): Document | undefined {
  return id === undefined ? undefined : (readIfSound(recordOf(id)) as Document | undefined);
}

/** The newest first. */
export function allDocuments(): Document[] {
  const all = namesStarting(recordOf("")).flatMap((name) => (readIfSound(name) as Document | undefined) ?? []);
  return all.sort((a, b) => b.used - a.used);
}

export function removeDocument(id: string) {
  remove(recordOf(id));
  removePhoto(id);
}

/** Where the browser is full, answers and photos go first, and then what Undo holds of the oldest puzzles. No puzzle does. */
export function writeMakingRoom(name: string, record: object): boolean {
  if (write(name, record)) return true;
  remove("answers");
  forgetPhotos();
  for (const old of allDocuments().reverse()) {
    if (write(name, record)) return true;
    const puzzle = { ...old.puzzle, undo: old.puzzle.undo.slice(-1), redo: old.puzzle.redo.slice(-1) };
    if (recordOf(old.id) !== name) write(recordOf(old.id), { ...old, puzzle });
  }
  return write(name, record);
}

/** Returns whether it will outlast this tab. */
export function writeDocument(document: Document): boolean {
  const kept = writeMakingRoom(recordOf(document.id), document);
  if (!kept) hold(recordOf(document.id), document);
  return kept;
}

/** A puzzle that was only looked at is still whole in the link that opened it. */
export function forgetUntouched() {
  const untouched = allDocuments().filter((document) => !isTouched(document) && document.name === undefined);
  for (const { id } of untouched.slice(maxUntouched)) removeDocument(id);
}
