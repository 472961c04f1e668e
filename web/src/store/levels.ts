// The levels that a puzzle has had in Play. Undo takes back presses alone, so it loses neither a level nor its hints.
import { type Address, rulesKey } from "../address";
import { formatPressed, parsePressed, split, total } from "../runs";
import { changed, type Timeline, timelineOf } from "./timeline";

export interface Level {
  /** Those that it was made for. Under others it waits. */
  rules: string;
  /** Absent until it is made. */
  board?: string | undefined;
  par?: number | undefined;
  presses: Timeline<null>;
  hints: number;
  /** The presses after which a hint was shown. */
  hinted: string[];
}

const maxLevels = 20;
const maxLinkUndos = 30;

export const newLevel = (rules: string, par?: number): Level => ({
  rules,
  par,
  presses: timelineOf(""),
  hints: 0,
  hinted: [],
});

export const isPlayed = ({ presses, hints }: Level) => presses.undo.length + presses.redo.length + hints > 0;

/** What Undo goes back through, for presses that come with an address. The last is all of them. */
export function pressedOneByOne(pressed: string | undefined): string[] {
  const runs = parsePressed(pressed);
  const count = Math.min(total(runs), maxLinkUndos);
  return Array.from({ length: count + 1 }, (_, made) => formatPressed(split(runs, total(runs) - count + made)[0]));
}

export function levelIn(address: Address): Level {
  const level = newLevel(rulesKey(address), address.par === undefined ? undefined : Number(address.par));
  if (address.board === undefined) return level;
  const [first = "", ...rest] = pressedOneByOne(address.pressed);
  const presses = rest.reduce((timeline, text) => changed(timeline, text, null), timelineOf<null>(first));
  const hints = Number(address.hints ?? address.hint ?? 0);
  return { ...level, board: address.board, presses, hints, hinted: address.hint ? [presses.now] : [] };
}

/** The level in play comes first among those of its rules. */
export const levelFor = (levels: Level[], rules: string) => levels.find((level) => level.rules === rules);

/** With the level in play changed. */
export function withLevel(levels: Level[], level: Level): Level[] {
  const old = levelFor(levels, level.rules);
  return [level, ...levels.filter((other) => other !== old)].slice(0, maxLevels);
}

/** With another level in play. The last stays behind it, if it was made. */
export function withNextLevel(levels: Level[], level: Level): Level[] {
  const made = levels.filter(({ board }) => board !== undefined);
  const last = levelFor(made, level.rules);
  return [level, ...made.filter((other) => other === last || isPlayed(other))].slice(0, maxLevels);
}

/** With the level before in play again, or nothing if there is none. */
export function withPreviousLevel(levels: Level[], rules: string): Level[] | undefined {
  const [last, previous] = levels.filter((level) => level.rules === rules);
  return last && previous && [...levels.filter((level) => level !== last), ...(last.board ? [last] : [])];
}
