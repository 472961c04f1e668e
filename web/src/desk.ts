// What this tab has before it: a place, the document of that place, and any notice. All changes go through here.
import {
  type Address,
  formatFragment,
  type Mode,
  parseFragment,
  type Part,
  puzzleOf,
  rulesOf,
  screenOf,
} from "./address";
import { NotLoaded } from "./core/early";
import { Question, questionOf } from "./core/message";
import { solver } from "./core/solver";
import { placeInHistory, pushPlace, showLink } from "./history";
import type { Shot } from "./picture/shot";
import { openStrictly, salvage, shapeOf } from "./session";
import {
  type Document,
  documentOf,
  forgetUntouched,
  isTouched,
  newId,
  readDocument,
  writeDocument,
} from "./store/documents";
import { isPlayed } from "./store/levels";
import { type Place, Tab } from "./store/places";
import { migrateTrails } from "./store/trails";
import { sentence } from "./words";

type How = "push" | "replace";

/** All that a tap can be about. */
const workIn = ({ puzzle, levels }: Document) => [puzzle.now, levels[0]?.board, levels[0]?.presses.now].join(" ");

const hintKey = ({ id, puzzle }: Document) => id + puzzle.now;

export class Desk {
  /** Absent while an address waits for the solver to read it. */
  place: Place | undefined;
  document: Document | undefined;
  notice: Question | undefined;
  /** The lesson that the player has just left, where the puzzle on the screen might be taken for it. */
  leftLesson: Place | undefined;
  /** The picture that is being made a puzzle. */
  shot: Shot | undefined;
  onChange?: () => void;
  private readonly tab = new Tab();
  /** What this tab showed before another tab changed it. */
  private overtaken: Document | undefined;
  private toldOfNoRoom = false;

  /** Takes up the browser's current entry. */
  arrive() {
    migrateTrails();
    const link = location.hash || "#";
    const { shown } = this.tab.record;
    const place = placeInHistory() ?? (shown?.link === link ? shown.place : undefined);
    if (place && (place.id === undefined || readDocument(place.id))) {
      this.visit(place, "replace");
      return;
    }
    if (link === "#") {
      this.resume(this.tab.part, "replace");
      return;
    }
    try {
      const { address, problems } = parseFragment(link);
      this.begin(address, "replace", problems);
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      this.place = this.document = undefined;
      this.onChange?.();
    }
  }

  visit(place: Place, how: How = "push") {
    const isSame = JSON.stringify(place) === JSON.stringify(this.place);
    if (how === "push" && !isSame) pushPlace(place);
    // Another tab may have deleted the one that is shown.
    this.document = readDocument(place.id) ?? (place.id === this.document?.id ? this.document : undefined);
    this.place = place;
    this.notice = this.overtaken = this.leftLesson = undefined;
    const { part, id } = place;
    if (part === "solve" && id !== this.tab.placeOf("solve")?.id && !this.isPlaying())
      this.tab.setPlace("play", { part: "play", id }, false);
    if (part !== "puzzles" && part !== "picture" && id !== undefined) this.tab.setPlace(part, place, true);
    if (part === "solve" && id !== undefined) this.tab.setMode(id, this.mode);
    this.onChange?.();
  }

  /** Starts a new document, and leaves the last as it is. Throws `NotLoaded` if it needs the solver. */
  begin(given: Address, how: How = "push", problems: string[] = []) {
    const screen = screenOf(given);
    const isChoosing = screen.part === "teach" && Object.keys(rulesOf(given)).length === 0;
    if (screen.part === "puzzles" || screen.part === "picture" || isChoosing) {
      this.visit({ part: screen.part }, how);
      return;
    }

    const { session, problem } = salvage(puzzleOf(given), openStrictly);
    const { puzzle, layout, position } = session;
    // A puzzle's own start is no level: Play makes one.
    const level = { ...puzzle, ...shapeOf(session), board: given.board && puzzle.board };
    const { name, view, mend, step, par, hint, hints } = given;
    const document = documentOf({
      ...(screen.part === "play" ? level : puzzle),
      name,
      view,
      mend,
      step,
      par,
      hint,
      hints,
    });
    forgetUntouched();
    writeDocument(document);
    if (hint && screen.part === "solve") this.tab.set({ hint: hintKey(document) });
    const all = problem ? [...problems, problem] : problems;
    // There is no verdict before there is a board.
    const isBlank = screen.part === "solve" && !layout.given && !puzzle.pressed;
    const edit = screen.edit ?? (isBlank && (position.wrong.length === 0 || all.length > 0) ? "board" : undefined);
    this.visit({ ...screen, edit, id: document.id }, how);
    if (all.length > 0)
      this.tell(new Question(["Part of this address could not be used.", ...all.slice(0, 3).map(sentence)].join(" ")));
  }

  /** Opens a part as it was left. The first time, it takes the puzzle that is on the screen. */
  resume(part: Part, how: How = "push") {
    const place = this.tab.placeOf(part);
    const document = readDocument(place?.id);
    const lesson = this.place?.part === "teach" && this.document?.lesson ? this.place : undefined;
    // Two tabs that both start from nothing are about two boards.
    const isBorrowed = document && !this.tab.record.places[part] && !isTouched(document);
    if (place && isBorrowed) this.visitCopy(place, document, how);
    else if (place && document) this.visit(place, how);
    else if (part === "teach") this.visit({ part }, how);
    else if (!this.document || this.document.lesson) this.begin(part === "play" ? { view: part } : {}, how);
    else this.visit({ part, edit: part === "solve" ? "board" : undefined, id: this.document.id }, how);
    if (part !== "teach" && document) this.leftLesson = lesson;
  }

  private visitCopy(place: Place, document: Document, how: How) {
    const copy = { ...document, id: newId(), used: Date.now() };
    forgetUntouched();
    writeDocument(copy);
    this.tab.setMode(copy.id, this.modeOf(document));
    this.visit({ ...place, id: copy.id }, how);
  }

  /** Changes the document as it is stored now. If another tab got there first, that is shown instead. */
  update(change: (document: Document) => Document): boolean {
    if (this.refresh() || !this.document) return false;
    const before = workIn(this.document);
    this.document = { ...change(this.document), used: Date.now() };
    if (workIn(this.document) !== before) this.notice = this.overtaken = undefined;
    if (!writeDocument(this.document) && !this.toldOfNoRoom) {
      this.toldOfNoRoom = true;
      this.notice = new Question("This browser is not keeping your work. Copy the link before you close the page.");
    }
    this.onChange?.();
    return true;
  }

  /** Follows what other tabs have done. Returns whether the work on the screen was out of date. */
  refresh(): boolean {
    const { place, document: shown } = this;
    const stored = readDocument(shown?.id);
    this.document = stored ?? shown;
    this.onChange?.();
    if (!place || !shown || !stored || workIn(stored) === workIn(shown)) return false;
    if (place.part !== "play" && stored.puzzle.now !== shown.puzzle.now) {
      const own = (this.overtaken ??= shown);
      const keep = { name: "Keep both", run: () => this.visitCopy(place, own, "replace") };
      this.notice = new Question("Another tab has changed this puzzle, and this one has followed it.", [keep]);
    }
    return true;
  }

  tell(notice: Question | undefined) {
    this.notice = notice;
    this.onChange?.();
  }

  /** Shows why, if it throws. What needs the solver is done when that has loaded, unless the player has moved on. */
  attempt(act: () => void) {
    try {
      act();
    } catch (error) {
      const notice = questionOf(error);
      this.tell(notice);
      if (error instanceof NotLoaded) solver.then(() => this.notice === notice && this.attempt(act), console.warn);
    }
  }

  showLink(address: Address) {
    const { place } = this;
    const link = formatFragment(address);
    if (!place) return;
    const isShown = (location.hash || "#") === link && JSON.stringify(placeInHistory()) === JSON.stringify(place);
    if (isShown) return;
    showLink(place, link);
    this.tab.set({ shown: { link, place } });
  }

  /** The part that was last shown. */
  get part(): Part {
    return this.tab.part;
  }

  documentIn(part: Part): Document | undefined {
    return readDocument(this.tab.placeOf(part)?.id);
  }

  /** Play follows Solve to each new puzzle, unless a level is under way. */
  private isPlaying(): boolean {
    const level = this.documentIn("play")?.levels[0];
    return level !== undefined && isPlayed(level);
  }

  modeOf(document: Document | undefined): Mode {
    return document ? (this.tab.record.modes[document.id] ?? document.mode) : "answer";
  }

  get mode(): Mode {
    return this.modeOf(this.document);
  }

  setMode(mode: Mode) {
    if (!this.document) return;
    this.tab.setMode(this.document.id, mode);
    this.tab.set({ hint: undefined });
    this.update((document) => ({ ...document, mode }));
  }

  /** A player who wants only hints must not be shown the answer for bringing another puzzle. */
  get wantsHintsOnly(): boolean {
    return this.modeOf(this.documentIn("solve")) === "hint";
  }

  inSolve(address: Address): Address {
    return { ...address, view: this.wantsHintsOnly ? "hint" : address.view };
  }

  solve(id: string) {
    const hides = this.wantsHintsOnly;
    this.visit({ part: "solve", id });
    if (hides) this.setMode("hint");
  }

  get showsHint(): boolean {
    return this.document !== undefined && this.tab.record.hint === hintKey(this.document);
  }

  showHint() {
    if (this.document) this.tab.set({ hint: hintKey(this.document) });
    this.onChange?.();
  }
}
