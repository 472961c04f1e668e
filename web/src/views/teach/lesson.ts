import type { Draft } from "../../core/types";
import type { Page } from "../../session";
import type { Pane } from "../frame";

/** One step of My puzzle. Unless it has an action of its own, that is to go on to the next. */
export interface Step {
  /** In the address; absent for the first. */
  id: string | undefined;
  /** In the row of steps, and in full for a screen reader. */
  tab: string;
  name?: string;
  pane: () => Omit<Pane, "action"> & Partial<Pane>;
}

/** What the steps of a puzzle of listed moves work with. */
export interface Lesson {
  page: Page;
  draft: Draft;
  /** Changes the number or the size of things, but asks first if that would forget something that was taught. */
  reshape: (draft: Draft) => void;
}
