import type { Draft } from "../../core/types";
import type { Desk } from "../../desk";
import { type Page, show } from "../../page";
import type { EditorPane } from "../editors";

/** One step of My puzzle. Unless it has an action of its own, that is to go on to the next. */
export interface Step {
  id: string;
  /** In the row of steps, and in full for a screen reader. */
  tab: string;
  name?: string;
  /** Whether it counts as seen only once it is answered. */
  asks?: boolean;
  pane: () => EditorPane;
}

/** What the steps of a puzzle of listed moves work with. */
export interface Lesson {
  page: Page;
  draft: Draft;
  /** Whether it was finished before, so that the player has a game under way. */
  mending: boolean;
  /**
   * Changes the number or the size of things, but asks first if that would forget something that was taught. `make` is
   * given the draft from before the latest such changes, so that what one took away the next brings back.
   */
  reshape: (make: (from: Draft) => Draft, goal?: number) => void;
}

export const showStep = (page: Page, step: string) => show(page, { part: "teach", step, edit: undefined });

export const isSeen = ({ document: { lesson } }: Page, step: string) => lesson?.seen?.includes(step) ?? true;

/** There is no answer until every step is seen. */
export function markSeen(desk: Desk, step: string) {
  desk.update((document) => {
    const seen = document.lesson?.seen;
    return seen && !seen.includes(step) ? { ...document, lesson: { seen: [...seen, step] } } : document;
  });
}

/** `all` has every step, as a lesson from a link has no list of its own. */
export function markUnseen(desk: Desk, step: string, all: string[]) {
  desk.update((document) => {
    const { lesson } = document;
    return lesson
      ? { ...document, lesson: { seen: (lesson.seen ?? all).filter((other) => other !== step) } }
      : document;
  });
}
