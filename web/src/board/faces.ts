// How each state is drawn. None is told from another by colour alone.
import type { Layout } from "../core/types";

export interface Face {
  name: string;
  colour: string;
  /** Whether what is drawn on it must be light. */
  dark?: boolean;
  text?: string;
  /** An arrow, in degrees clockwise from up. */
  angle?: number;
  /** In place of that arrow, a curved one: clockwise if above 0. */
  turn?: number;
  lamp?: boolean;
  /** The positions round a dial, and where its hand and its goal are, in degrees. */
  dial?: { ticks: number[]; hand: number; goal: number | undefined };
}

export const off = "#333c55";
export const amber = "#ffc53d";
const hues = [amber, "#6ee7b7", "#c4b5fd", "#fda4af", "#7dd3fc", "#fdba74", "#bef264", "#f0abfc"];
const hue = (index: number) => hues[index % hues.length] ?? amber;

export const maxArrows = 12;
const compass = ["up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left"];

const knownSymbols: Record<string, Face[]> = {
  wb: [
    { name: "white", colour: "#f1f3f9" },
    { name: "black", colour: off, dark: true },
  ],
  HT: [
    { name: "heads", colour: amber },
    { name: "tails", colour: "#b9c3d9" },
  ],
  RGBP: [
    { name: "red", colour: "#ff8a80" },
    { name: "green", colour: "#6ee7a0" },
    { name: "blue", colour: "#7dbcff" },
    { name: "purple", colour: "#d0a2ff" },
  ],
};

function face({ states, symbols, shapes, stencil }: Layout, state: number): Face {
  const symbol = symbols[state];
  if (symbol !== undefined) {
    const known = knownSymbols[symbols.join("")]?.[state];
    return known ? { ...known, text: symbol.toUpperCase() } : { name: symbol, colour: hue(state), text: symbol };
  }
  if (states === 2) return state ? { name: "on", colour: amber, lamp: true } : { name: "off", colour: off, dark: true };
  if (states <= maxArrows && shapes.length === 0 && !stencil) {
    const angle = (360 * state) / states;
    return { name: `facing ${compass[angle / 45] ?? `${Math.round(angle / 30)} o’clock`}`, colour: hue(state), angle };
  }
  if (state === 0) return { name: "off", colour: off, dark: true };
  return { name: `at ${state}`, colour: hue(state - 1), text: String(state) };
}

/** A position, by the symbol or the number that a typed board has for it. */
function position({ symbols }: Layout, state: number, colour: string): Face {
  const text = symbols[state] ?? String(state);
  return { name: `at ${text}`, colour, text };
}

export const facesOf = (layout: Layout, plates: boolean) =>
  Array.from({ length: layout.states }, (_, state) => (plates ? position(layout, state, amber) : face(layout, state)));

export function dialFace(layout: Layout, cell: number, state: number, mirrored: boolean): Face {
  const count = layout.cellStates[cell] ?? layout.states;
  // A dial that stops leaves a gap between its ends.
  const angle = (position: number) => ((mirrored ? -360 : 360) * position) / (layout.endStops ? count * 1.25 : count);
  const goal = layout.goal === "uniform" ? -1 : (layout.goalCells[cell] ?? -1);
  const ticks = count <= 40 ? Array.from({ length: count }, (_, tick) => angle(tick)) : [0];
  return {
    ...position(layout, state, hue(cell)),
    dial: { ticks, hand: angle(state), goal: goal < 0 ? undefined : angle(goal) },
  };
}
