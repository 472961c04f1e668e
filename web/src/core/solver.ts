// The solver, which is most of what the page downloads, and so arrives after the first screen.
import { load, type Minflip } from "minflip";
import { noPieces, type Puzzle } from "../address";
import { earlyCore } from "./early";
import type { Core } from "./types";

let loaded: Minflip | undefined;

export const solver = load().then((minflip) => (loaded = minflip));
export const isLoaded = () => loaded !== undefined;

export const core: Core = (name, input) => {
  if (!loaded) return earlyCore(name, input);
  const { address } = input as { address?: Puzzle };
  // The library has no puzzle of no pieces.
  const asked = address?.pieces === noPieces ? { ...input, address: { ...address, pieces: "1" } } : input;
  return (loaded.call as Core)(name, asked);
};
