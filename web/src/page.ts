// What a screen works with: the document as the core reads it, and the ways to change it.
import { type Address, formatFragment, parsePuzzle, type Puzzle, rulesKey, rulesOf, type Screen } from "./address";
import type { Desk } from "./desk";
import { formatPressed, type Run } from "./runs";
import { here, open, salvage, type Session, shapeOf, withPresses } from "./session";
import { type Document, puzzleIn, withPuzzle } from "./store/documents";
import { type Level, levelFor, newLevel, withLevel } from "./store/levels";
import { type Photo, photoOf } from "./store/photos";
import { before, changed, stepped, type Timeline, type Way } from "./store/timeline";

export interface Page extends Session {
  desk: Desk;
  document: Document;
  screen: Screen;
  /** In Play. The puzzle is then its rules and this level's board and presses. */
  level?: Level;
  /** Whether the player has asked for the next press. */
  hinted: boolean;
  /** Why part of the document could not be read. */
  problem?: string | undefined;
}

const opened = new Map<string, ReturnType<typeof salvage>>();
const maxOpened = 4;

/** A large board is slow to read, and most redrawing changes no puzzle. */
function read(fragment: string) {
  const known = opened.get(fragment) ?? salvage(parsePuzzle(fragment));
  opened.delete(fragment);
  opened.set(fragment, known);
  for (const old of [...opened.keys()].slice(0, -maxOpened)) opened.delete(old);
  return known;
}

function fitting(photo: Photo | undefined, { layout, switches }: Session): Photo | undefined {
  const fits = photo?.tiling === layout.tiling && photo.rowLengths.join() === layout.rowLengths.join();
  return fits && switches.length === 0 ? photo : undefined;
}

export function pageOf(desk: Desk, document: Document, screen: Screen): Page {
  const { session, problem } = read(document.puzzle.now);
  const photo = screen.part === "solve" && !screen.edit ? fitting(photoOf(document.id), session) : undefined;
  if (screen.part !== "play") return { ...session, photo, desk, document, screen, hinted: desk.showsHint, problem };
  const shape = shapeOf(session);
  // The core makes no levels of counters, so there the puzzle's own board is the level.
  const board = session.layout.counters ? session.layout.board : undefined;
  const rules = rulesKey(shape);
  const stored = levelFor(document.levels, rules);
  const level = stored && (board === undefined || stored.board === board) ? stored : { ...newLevel(rules), board };
  const played = read(formatFragment({ ...shape, board: level.board, pressed: level.presses.now }));
  return {
    ...played.session,
    desk,
    document,
    screen,
    level,
    hinted: level.hinted.includes(level.presses.now),
    problem: problem ?? played.problem,
  };
}

/** The whole puzzle, and the screen that shows it. */
export function linkOf({ desk, document, screen, puzzle, layout, pressed, level, hinted }: Page): Address {
  const common = { name: document.name, pressed: formatPressed(pressed), hint: hinted ? "1" : undefined };
  if (level) {
    const [par, hints] = [level.par, level.hints].map((number) => (number ? String(number) : undefined));
    return { ...rulesOf(puzzle), ...common, board: level.board, view: "play", par, hints };
  }
  const { part, edit, step } = screen;
  if (part === "teach")
    return { ...puzzle, ...common, view: part, edit, step, mend: document.lesson ? undefined : "1", hint: undefined };
  const view = desk.mode === "answer" && pressed.length === 0 ? undefined : desk.mode;
  // The plain address stays plain, so that a bookmark of it goes on where the player was.
  if (document.puzzle.now === "#" && !view && edit === "board") return {};
  return { ...puzzle, ...common, board: puzzle.board ?? (edit ? undefined : layout.board), view, edit };
}

export function show({ desk, document, screen }: Page, next: Partial<Screen>, how: "push" | "replace" = "push") {
  desk.visit({ part: screen.part, edit: screen.edit, step: screen.step, ...next, id: document.id }, how);
}

export const changeLevel = ({ desk }: Page, level: Level) =>
  desk.update((document) => ({ ...document, levels: withLevel(document.levels, level) }));

/** Throws if the core refuses the puzzle. Returns false if another tab changed the document first. */
export function commit(page: Page, next: Puzzle, resizing = false): boolean {
  const { desk, screen, level } = page;
  const { puzzle } = open(next);
  if (level) return changeLevel(page, { ...level, presses: changed(level.presses, puzzle.pressed ?? "", null) });
  const { part, edit, step } = screen;
  const note = { screen: { part, edit, step }, ...(resizing && { resizing }) };
  return desk.update((document) => withPuzzle(document, puzzle, note));
}

/** One step for Undo. If the core refuses it, the player is told why. */
export function change(page: Page, make: () => Puzzle, then?: Partial<Screen>) {
  page.desk.attempt(() => {
    if (commit(page, make()) && then) show(page, then, then.step ? "push" : "replace");
  });
}

/**
 * Each of a run of changes to sizes starts from the puzzle as it was before them all. So a row less and then a row more
 * loses nothing.
 */
export const beforeResizing = ({ document }: Page) =>
  read(before(document.puzzle, ({ resizing }) => resizing === true)).session;

export const resize = (page: Page, make: (from: Session) => Puzzle) =>
  page.desk.attempt(() => commit(page, make(beforeResizing(page)), true));

export const press = (page: Page, runs: Run[]) => change(page, () => withPresses(page, [...page.pressed, ...runs]));

/** The board as it stands, to be corrected. A mend brings it in step with the game, which still has its start. */
export function settled(page: Page): Puzzle {
  const { screen, document, puzzle, layout, pressed } = page;
  const isMending = screen.part === "teach" && !document.lesson && !layout.pieces;
  const start = puzzle.start ?? (pressed.length > 0 ? layout.board : undefined);
  return { ...here(page), start: isMending ? start : undefined };
}

/** Undo or Redo, if there is any. It shows the screen on which the change was made, so that none goes unseen. */
export function stepper(page: Page, way: Way): (() => void) | undefined {
  const { desk, document, level } = page;
  const timeline: Timeline<unknown> = level?.presses ?? document.puzzle;
  if (timeline[way].length === 0) return undefined;
  if (level) return () => void changeLevel(page, { ...level, presses: stepped(level.presses, way) });
  const { part = "solve", edit, step } = document.puzzle[way].at(-1)?.note.screen ?? {};
  return () => {
    if (desk.update((stored) => ({ ...stored, puzzle: stepped(stored.puzzle, way) })))
      show(page, { part, edit, step }, part === page.screen.part ? "replace" : "push");
  };
}

/** A link to a part that is not on the screen, for opening it in another tab. */
export function linkTo(document: Document | undefined, view: string | undefined): string {
  if (!document) return formatFragment({ view });
  const puzzle = puzzleIn(document);
  const mend = view === "teach" && !document.lesson ? "1" : undefined;
  return formatFragment({ ...(view === "play" ? rulesOf(puzzle) : puzzle), name: document.name, view, mend });
}
