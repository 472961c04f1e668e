// How each state is drawn. None is told from another by colour alone.
import type { Layout } from "../core/types";
import { colourName, isDark } from "./colours";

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

function face({ states, symbols, shapes, stencil, pieces }: Layout, state: number): Face {
  const symbol = symbols[state];
  if (symbol !== undefined) {
    const known = knownSymbols[symbols.join("")]?.[state];
    return known ? { ...known, text: symbol.toUpperCase() } : { name: symbol, colour: hue(state), text: symbol };
  }
  if (states === 2) return state ? { name: "on", colour: amber, lamp: true } : { name: "off", colour: off, dark: true };
  if (states <= maxArrows && shapes.length === 0 && !stencil && !pieces) {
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

/** In the player's own colour. With no label it goes by that colour's name, and still bears its number. */
function coloured(layout: Layout, state: number, colours: string[]): Face {
  const plain = face(layout, state);
  const colour = colours[state];
  if (colour === undefined) return plain;
  const look = { colour, dark: isDark(colour) };
  if (plain.angle !== undefined) return { ...plain, ...look };
  const symbol = layout.symbols[state];
  if (symbol !== undefined) return { ...look, name: symbol, text: symbol };
  const name = colourName(colour);
  const isShared = colours.slice(0, layout.states).some((other, at) => at !== state && colourName(other) === name);
  return { ...look, name: isShared ? `${name} ${state}` : name, text: String(state) };
}

export const facesOf = (layout: Layout, plates: boolean, colours: string[]) =>
  Array.from({ length: layout.states }, (_, state) =>
    plates ? position(layout, state, amber) : coloured(layout, state, colours),
  );

export function counterFace({ goalCells }: Layout, cell: number, value: number): Face {
  const text = String(value).replace("-", "−");
  return value === goalCells[cell]
    ? { name: text, text, colour: off, dark: true }
    : { name: text, text, colour: amber };
}

export function dialFace(layout: Layout, cell: number, state: number, mirrored: boolean, colour = hue(cell)): Face {
  const count = layout.cellStates[cell] ?? layout.states;
  // A dial that stops leaves a gap between its ends.
  const angle = (position: number) => ((mirrored ? -360 : 360) * position) / (layout.endStops ? count * 1.25 : count);
  const goal = layout.goal === "uniform" ? -1 : (layout.goalCells[cell] ?? -1);
  const ticks = count <= 40 ? Array.from({ length: count }, (_, tick) => angle(tick)) : [0];
  return {
    ...position(layout, state, colour),
    dark: isDark(colour),
    dial: { ticks, hand: angle(state), goal: goal < 0 ? undefined : angle(goal) },
  };
}
