// Keeps the player's place in an answer.
import { useMemo } from "preact/hooks";
import { puzzleOf } from "./address";
import { type Search, useSearch } from "./core/search";
import type { Result } from "./core/types";
import { here, type Page } from "./session";

/** The search for a board's answer, with the best that it has found. */
export interface Answer {
  search: Search<Result>;
  result: Result | undefined;
  /** One entry a press; absent until there is a way. */
  moves: number[] | undefined;
}

function useAnswerOf(search: Search<Result>): Answer {
  const result = search.value ?? search.progress?.answer;
  const moves = useMemo(() => {
    if (result?.status !== "optimal" && result?.status !== "feasible") return undefined;
    return result.sequence ?? result.presses?.flatMap((times, move) => Array<number>(times).fill(move));
  }, [result]);
  return { search, result, moves };
}

export function useAnswer({ module, address }: Page, wanted: boolean): Answer {
  const input = { address: puzzleOf(address), closest: address.closest === "1" };
  return useAnswerOf(useSearch(module, "solve", wanted ? input : undefined));
}

export function tally(moves: number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const move of moves) counts.set(move, (counts.get(move) ?? 0) + 1);
  return counts;
}

/** What is left of the moves after the presses, or nothing if the player has strayed from them. */
function remainder(moves: number[], pressed: number[], ordered: boolean): number[] | undefined {
  if (pressed.length === 0) return moves;
  if (ordered) return pressed.every((move, i) => move === moves[i]) ? moves.slice(pressed.length) : undefined;
  const owed = tally(pressed);
  const left = moves.filter((move) => {
    const count = owed.get(move) ?? 0;
    owed.set(move, count - 1);
    return count <= 0;
  });
  return left.length + pressed.length === moves.length ? left : undefined;
}

export type WayOn = Answer & { strayed: boolean };

/** The way on from the presses made. It searches again only if they are not part of the answer. */
export function useWayOn(page: Page, answer: Answer, wanted: boolean): WayOn {
  const left = answer.moves && remainder(answer.moves, page.pressed, page.layout.ordered);
  const strayed = answer.moves !== undefined && left === undefined;
  const input = strayed && wanted ? { address: here(page), closest: page.address.closest === "1" } : undefined;
  const detour = useAnswerOf(useSearch(page.module, "solve", input));
  return strayed ? { ...detour, strayed } : { ...answer, moves: left, strayed };
}
