// A text with its undo and redo. Each change holds only the part that differs, as most are one cell of a large board.

interface Change<Note> {
  /** `text` goes in place of `length` characters from `at`. */
  at: number;
  length: number;
  text: string;
  note: Note;
}

export interface Timeline<Note> {
  now: string;
  undo: Change<Note>[];
  redo: Change<Note>[];
}

export type Way = "undo" | "redo";

const maxChanges = 500;
const maxCharacters = 200_000;

export const timelineOf = <Note>(now: string): Timeline<Note> => ({ now, undo: [], redo: [] });

const applied = (text: string, change: Change<unknown>) =>
  text.slice(0, change.at) + change.text + text.slice(change.at + change.length);

function difference<Note>(from: string, to: string, note: Note): Change<Note> {
  const shared = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shared && from[head] === to[head]) head++;
  while (head + tail < shared && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { at: head, length: from.length - head - tail, text: to.slice(head, to.length - tail), note };
}

export function changed<Note>(timeline: Timeline<Note>, text: string, note: Note): Timeline<Note> {
  if (text === timeline.now) return timeline;
  const undo = [...timeline.undo, difference(text, timeline.now, note)].slice(-maxChanges);
  let characters = undo.reduce((sum, change) => sum + change.text.length, 0);
  while (characters > maxCharacters && undo.length > 1) characters -= undo.shift()?.text.length ?? 0;
  return { now: text, undo, redo: [] };
}

export function stepped<Note>(timeline: Timeline<Note>, way: Way): Timeline<Note> {
  const change = timeline[way].at(-1);
  if (!change) return timeline;
  const now = applied(timeline.now, change);
  const rest = timeline[way].slice(0, -1);
  const back = difference(now, timeline.now, change.note);
  return way === "undo"
    ? { now, undo: rest, redo: [...timeline.redo, back] }
    : { now, undo: [...timeline.undo, back], redo: rest };
}

/** The text before the latest changes that all have such a note. */
export function before<Note>({ now, undo }: Timeline<Note>, isSuch: (note: Note) => boolean): string {
  const first = undo.findLastIndex(({ note }) => !isSuch(note)) + 1;
  return undo.slice(first).reduceRight(applied, now);
}
