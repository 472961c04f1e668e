// Sliding locks for the tests, and how a player teaches one.
import { Game } from "./game";
import type { Player } from "./player";

// Six plates with eight links, and no pin in the middle: the median of real locks.
export const links = [
  [1, 1, 0, -1, 0, 0],
  [0, 1, 1, 0, 1, 0],
  [0, 0, 1, 0, 0, 0],
  [0, 0, 0, 1, 0, 0],
  [0, 0, 0, 1, 1, 0],
  [1, 0, 0, 1, 1, 1],
];
export const lockOf = (pins: number[], steps: number[][]) =>
  new Game(pins, steps, Array<number>(pins.length).fill(7), true);
export const lock = () => lockOf([6, 6, 6, 4, 0, 1], links);
export const open = Array<number>(6).fill(3);

export async function markDrags(player: Player, game: Game, own: number) {
  await player.says(`What does plate ${own + 1} drag?`);
  for (const [plate, step] of game.steps[own]?.entries() ?? [])
    if (step && plate !== own) await player.push(`Plate ${plate + 1}: ${step > 0 ? "same way" : "opposite"}`);
}

export async function copyPins(player: Player, game: Game) {
  await player.says("Where are the pins now?");
  for (const [plate, pin] of game.cells.entries()) await player.push(`Plate ${plate + 1} at ${pin + 1}`);
}

/** From the first plate's links to the answer. */
export async function teachLock(player: Player, game: Game) {
  for (const own of game.steps.keys()) {
    await markDrags(player, game, own);
    await player.push("Next");
  }
  await copyPins(player, game);
  await player.push("Solve it");
}
