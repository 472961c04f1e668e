// Where each part of the page has been. A part's last address is its state, and those before it are what Undo returns to.
import {
  type Address,
  formatFragment,
  formatPressed,
  parsePressed,
  parseFragment,
  type Part,
  partOf,
  puzzleOf,
  sameRules,
  screenOf,
  viewOf,
} from "./address";
import { load, store } from "./storage";

const maxUndos = 200;
const maxLinkUndos = 30;
const maxStoredLength = 50_000; // of a part's earlier addresses, as they are written at every tap

export class Trails {
  private readonly trails: Record<Part, string[]> = { solve: [], play: [], teach: [] };
  /** The part that was last shown. */
  part: Part = "solve";

  constructor() {
    try {
      const record = load("trails");
      for (const part of ["solve", "play", "teach"] as const) {
        this.trails[part] = ((record[part] ?? []) as unknown[]).filter((entry) => typeof entry === "string");
        if (record.part === part) this.part = part;
      }
    } catch (error) {
      console.warn(error); // the page works without them
    }
  }

  /** A part's state, or what it was so many changes ago. */
  last(part: Part, ago = 0): Address | undefined {
    const fragment = this.trails[part].at(-1 - ago);
    return fragment === undefined ? undefined : parseFragment(fragment).address;
  }

  record(address: Address, replace = false) {
    this.add(address, replace);
    this.save();
  }

  /** An address from outside comes with no changes to undo but its presses. */
  arrive(address: Address) {
    const part = partOf(address);
    if (part && this.trails[part].at(-1) !== formatFragment(address)) {
      const pressed = parsePressed(address.pressed);
      for (let made = Math.max(0, pressed.length - maxLinkUndos); made < pressed.length; made++)
        this.add({ ...address, pressed: formatPressed(pressed.slice(0, made)), hint: undefined });
    }
    this.record(address);
  }

  /** Drops the last change in the part that is shown, and gives its state from before, for the page to go to. */
  undo(): Address | undefined {
    const [now, earlier] = [this.last(this.part), this.last(this.part, 1)];
    if (!now || !earlier) return undefined;
    // A hint that has been seen cannot be taken back.
    const state = earlier.board === now.board ? { ...earlier, hints: now.hints } : earlier;
    this.trails[this.part].splice(-2, 1);
    this.add(state, true);
    return state;
  }

  private add(address: Address, replace = false) {
    const part = partOf(address);
    if (!part) return;
    this.part = part;
    const [trail, fragment] = [this.trails[part], formatFragment(address)];
    if (trail.at(-1) === fragment) return;
    this.keepInStep(address);
    if (replace) trail.pop();
    if (trail.at(-1) !== fragment) trail.push(fragment);
    if (trail.length > maxUndos) trail.shift();
  }

  /** While Solve has My puzzle's rules they are one game: each has the board as it stands, and the rules as mended. */
  private keepInStep(next: Address) {
    const [solving, teaching] = [this.last("solve"), this.last("teach")];
    if (!solving || !teaching?.mend) return;
    const game = { ...puzzleOf(next), pressed: next.pressed };
    if (this.part === "solve" && next.board && sameRules(next, teaching))
      this.trails.teach.splice(-1, 1, formatFragment({ ...screenOf(teaching), ...game }));
    if (this.part === "teach" && next.mend && sameRules(solving, teaching))
      this.trails.solve.splice(-1, 1, formatFragment({ ...game, view: viewOf(solving) }));
  }

  private save() {
    const tail = (trail: string[]) => {
      let [first, length] = [trail.length - 1, 0];
      while (first > 0 && (length += trail[first - 1]?.length ?? 0) < maxStoredLength) first--;
      return trail.slice(first);
    };
    const { solve, play, teach } = this.trails;
    try {
      store("trails", { part: this.part, solve: tail(solve), play: tail(play), teach: tail(teach) });
    } catch (error) {
      console.warn(error);
    }
  }
}
