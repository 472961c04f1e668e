// The same puzzle with another outline, another number of states or other faces.
import { type Puzzle, rulesOf } from "../address";
import { formatColours, palette, parseColours } from "../board/colours";
import { goalState, isTiled, placesOf } from "../board/scene";
import { core } from "../core/solver";
import { ANY, HOLE, type Layout } from "../core/types";
import { here, maskOf, type Session, withoutHoles, writeState } from "../session";

/** What a change of size may alter. */
export type Sizes = Pick<Layout, "rowLengths" | "size" | "states"> & Pick<Puzzle, "press" | "wrap">;

export const sizesOf = ({ layout: { rowLengths, size, states }, puzzle: { press, wrap } }: Session): Sizes => ({
  rowLengths,
  size,
  states,
  press,
  wrap,
});

/** Whether the rules hold on a board of any size and outline. */
export const isSizable = ({ layout }: Session) =>
  isTiled(layout) && layout.moves.every((move) => move?.kind !== "listed");

/** The value of `locked`. Only a puzzle file can have locks of its own to override with none. */
export const writeLocks = ({ puzzle }: Session, rowLengths: number[], cells: number[]) =>
  cells.includes(1) || puzzle.rules ? core("write", { address: {}, rowLengths, cells }) : undefined;

/** Further states get the next numbers that are free, and the colours that are. */
function facesFor({ puzzle, layout }: Session, states: number): Puzzle {
  const labels = layout.symbols.slice(0, states);
  for (let number = 1; labels.length < states; number++)
    if (!labels.includes(String(number))) labels.push(String(number));
  const own = parseColours(puzzle.colours);
  const colours = [...own, ...Object.values(palette).filter((colour) => !own.includes(colour))].slice(0, states);
  return { symbols: puzzle.symbols && labels.join(","), colours: puzzle.colours && formatColours(colours) };
}

/** The same cells under other sizes, as far as they fit. */
export function refit(from: Session, sizes: Sizes): Puzzle {
  const { puzzle, layout, position } = from;
  const { rowLengths, states, press, wrap } = sizes;
  const cellAt = new Map(placesOf(layout.rowLengths).map((place, cell) => [place.join(), cell]));
  const sources = placesOf(rowLengths).map((place) => cellAt.get(place.join()) ?? -1);
  const fitting = (state: number) => (layout.counters ? state : Math.min(state, states - 1));
  const fit = (cells: number[], blank = 0) => sources.map((source) => fitting(cells[source] ?? blank));
  const rules: Puzzle = { ...rulesOf(here(from)), mask: undefined, goal: "off" };
  if (states !== layout.states) Object.assign(rules, { states: String(states) }, facesFor(from, states));
  const write = (cells: number[]) => core("write", { address: rules, rowLengths, cells });
  const size = layout.grid ? sizes.size : puzzle.size;
  // A new cell is at its goal, as it is in a game that the player has not begun to copy.
  const blank = layout.goal === "state" ? goalState(layout) : 0;
  const goals: Partial<Record<Layout["goal"], () => string>> = {
    board: () => write(fit(withoutHoles(layout.goalCells))),
    state: () => writeState(rules, fitting(blank)),
  };
  return {
    ...rules,
    size,
    press,
    wrap,
    mask: layout.cells.includes(HOLE) || (layout.grid && !size) ? write(fit(maskOf(layout.cells))) : undefined,
    locked: layout.locked.length > 0 ? writeLocks(from, rowLengths, fit(layout.locked)) : undefined,
    goal: goals[layout.goal]?.() ?? puzzle.goal,
    board: layout.given ? write(fit(position.cells, blank)) : undefined,
  };
}

export interface Faces {
  /** Empty where the states go by their numbers. */
  labels: string[];
  /** Empty for the page's own. */
  colours: string[];
}

/** With these faces. `order` has the old state for each new one, and the board and the goal look as they did. */
export function refaced(from: Session, { labels, colours }: Faces, order?: number[]): Puzzle {
  const { puzzle, layout } = from;
  const { states, rowLengths, goal } = layout;
  const plain = { ...rulesOf(puzzle), states: String(states), symbols: undefined, mask: undefined, goal: "uniform" };
  // Only other symbols take a puzzle's own away.
  const hasOwn = core("open", { address: plain }).symbols.length > 0;
  const symbols = labels.length === 0 && hasOwn ? [...Array(states).keys()] : labels;
  const rules = { ...plain, symbols: symbols.join(","), colours: formatColours(colours) };
  const renumbered = (state: number) => (order && state !== HOLE && state !== ANY ? order.indexOf(state) : state);
  const write = (cells: number[]) => core("write", { address: rules, rowLengths, cells: cells.map(renumbered) });
  const goalText = () => {
    if (goal === "uniform") return goal;
    return goal === "board" ? write(withoutHoles(layout.goalCells)) : writeState(rules, renumbered(goalState(layout)));
  };
  return {
    ...rules,
    goal: goalText(),
    mask: puzzle.mask && write(maskOf(layout.cells)),
    board: puzzle.board && write(layout.cells),
    start: puzzle.start && write(core("open", { address: { ...puzzle, board: puzzle.start } }).cells),
    pressed: puzzle.pressed,
  };
}
