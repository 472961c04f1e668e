import { expect } from "@playwright/test";
import type { Player } from "./player";

/** The game in the player's other hand. It knows nothing of the page or the solver. */
export class Game {
  presses = 0;

  /** `steps` has a row for each button. */
  constructor(
    public cells: number[],
    readonly steps: number[][],
    readonly sizes: number[],
    readonly stops = false,
  ) {}

  press(button: number, way = 1) {
    this.presses++;
    this.cells = this.cells.map((state, cell) => {
      const [next, size = 2] = [state + way * (this.steps[button]?.[cell] ?? 0), this.sizes[cell]];
      if (this.stops && (next < 0 || next >= size)) throw new Error(`piece ${cell + 1} jams`);
      return (next + size) % size;
    });
  }

  /** Does what the page says, step by step, to the end. `forwards` is the word for a step on. */
  async follow(player: Player, forwards = "clockwise") {
    await player.choose("Step by step");
    await player.says("to go");
    const headline = player.status.locator("strong");
    for (let said; (said = await headline.innerText()) !== "Solved!";) {
      const [, button, way, often = ""] = /(\d+)(?: (left|right|\w*clockwise))?(.*)/.exec(said) ?? [];
      const count = ["", " twice", " three times"].indexOf(often) + 1 || Number(often.slice(2));
      for (let time = 0; time < count; time++) this.press(Number(button) - 1, !way || way === forwards ? 1 : -1);
      await player.push("Pressed it, next");
      await expect(headline).not.toHaveText(said);
    }
  }
}

/** Lights Out on 5x5, from its rows. */
export function lightsOut(board: string): Game {
  const cells = Array.from(board.replaceAll("/", ""), Number);
  const apart = (a: number, b: number) => Math.abs((a % 5) - (b % 5)) + Math.abs(Math.floor(a / 5) - Math.floor(b / 5));
  const steps = cells.map((_, button) => cells.map((_, cell) => Number(apart(button, cell) <= 1)));
  return new Game(cells, steps, Array<number>(25).fill(2));
}

/** The address of a board made by pressing at random. It has 11^22 solutions, which no search gets through. */
export function hardPuzzle(): string {
  const places = [...Array(12).keys()];
  const pressed = (row: number, column: number) => ((row * 12 + column) ** 3 % 1009) % 11;
  const cell = (row: number, column: number) =>
    places.reduce((sum, other) => sum + pressed(row, other) + pressed(other, column), -pressed(row, column)) % 11;
  const hard = places.map((row) => places.map((column) => cell(row, column)).join(",")).join("/");
  return `states=11&press=row-and-column&board=${hard}`;
}
