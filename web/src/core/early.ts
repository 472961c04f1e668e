// Stands in for the core while that loads, for plain Lights Out alone: enough to copy a board on the first screen.
// web/tests/parity.spec.ts holds it to what the core gives.
import { type Puzzle, rulesKey } from "../address";
import type { Calls, Core, Layout, Position } from "./types";

export class NotLoaded extends Error {
  constructor() {
    super("the solver is still loading");
  }
}

const maxSide = 128;

function need(condition: unknown): asserts condition {
  if (!condition) throw new NotLoaded();
}

function statesOf(address: Puzzle): number {
  const { puzzle = "lights-out", size, states = "2", goal } = address;
  need(
    puzzle === "lights-out" &&
      rulesKey(address) === rulesKey({ puzzle: address.puzzle, size, states: address.states, goal }),
  );
  need(/^[2-9]$/.test(states));
  return Number(states);
}

function write({ address, rowLengths, cells }: Calls["write"]["takes"]): string {
  const [states, columns = 0] = [statesOf(address), rowLengths[0]];
  need(rowLengths.every((length) => length === columns) && cells.every((state) => state >= 0 && state < states));
  return rowLengths.map((_, row) => cells.slice(row * columns, (row + 1) * columns).join("")).join("/");
}

function open({ address }: Calls["open"]["takes"]): Layout {
  const { board, size, goal = "off" } = address;
  const states = statesOf(address);
  need(goal === "off" || goal === "on" || goal === "uniform");
  const typed = board?.split("/");
  const [rows = 0, columns = 0] = typed ? [typed.length, typed[0]?.length] : (size ?? "5x5").split("x").map(Number);
  need([rows, columns].every((side) => Number.isInteger(side) && side > 0 && side <= maxSide));
  need((size ?? `${rows}x${columns}`) === `${rows}x${columns}`);
  const cells = typed ? Array.from(typed.join(""), Number) : Array<number>(rows * columns).fill(0);
  const rowLengths = Array<number>(rows).fill(columns);
  const written = write({ address, rowLengths, cells });
  need(cells.length === rows * columns && (board ?? written) === written);
  return {
    title: "Lights Out",
    states,
    cellStates: cells.map(() => states),
    symbols: [],
    grid: true,
    rowLengths,
    size: `${rows}x${columns}`,
    tiling: "squares",
    centres: cells.map((_, cell) => [cell % columns, Math.floor(cell / columns)]),
    corners: [],
    locked: [],
    names: [],
    cells,
    board: written,
    given: board !== undefined,
    goal,
    goalCells: cells.map(() => (goal === "on" ? states - 1 : 0)),
    wrap: false,
    litOnly: false,
    unlitOnly: false,
    reversible: false,
    endStops: false,
    ordered: false,
    unitCosts: true,
    shapes: ["cross"],
    stencil: false,
    counters: false,
    pieces: null,
    moves: cells.map((_, cell) => ({ kind: "cell", index: cell, name: "cross", cell })),
  };
}

function steps({ address, move }: Calls["steps"]["takes"]): number[] {
  const { centres } = open({ address });
  const pressed = centres[move];
  need(pressed);
  return centres.map(([x, y]) => Number(Math.abs(x - pressed[0]) + Math.abs(y - pressed[1]) <= 1));
}

function press({ address, runs }: Calls["press"]["takes"]): Position {
  need(runs.length === 0);
  const { cells, states, goal, goalCells } = open({ address });
  const counts = Array.from({ length: states }, (_, state) => cells.filter((other) => other === state).length);
  const target = goal === "uniform" ? counts.indexOf(Math.max(...counts)) : goalCells[0];
  return { cells, wrong: [...cells.keys()].filter((cell) => cells[cell] !== target), barred: [], cost: 0, made: [] };
}

const calls: Partial<Record<keyof Calls, (input: never) => unknown>> = { open, write, steps, press };

/** Throws `NotLoaded` for all that it leaves to the core. */
export const earlyCore = ((name: keyof Calls, input: never) => {
  const call = calls[name];
  need(call);
  return call(input);
}) as Core;
