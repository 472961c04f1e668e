// The player's own pictures of the last few boards, to draw the answers on. No link or file holds them.
import { namesStarting, readIfSound, remove, write } from "./records";

export interface Photo {
  /** Of the board alone. */
  url: string;
  tiling: string;
  rowLengths: number[];
  /** Of the face that each cell shows; empty where it shows none. */
  colours: string[];
}

const maxPhotos = 4;
const recordOf = (id: string) => `photo.${id}`;
const known = new Map<string, Photo | undefined>();

export function photoOf(id: string): Photo | undefined {
  if (!known.has(id)) known.set(id, readIfSound(recordOf(id)) as Photo | undefined);
  return known.get(id);
}

export function removePhoto(id: string) {
  known.delete(id);
  remove(recordOf(id));
}

/** Keeps the newest so many. */
export function forgetPhotos(kept = 0) {
  const when = (name: string) => (readIfSound(name) as { taken?: number } | undefined)?.taken ?? 0;
  const names = namesStarting(recordOf("")).sort((a, b) => when(b) - when(a));
  for (const name of names.slice(kept)) remove(name);
}

export function storePhoto(id: string, photo: Photo) {
  known.set(id, photo);
  forgetPhotos(maxPhotos - 1);
  write(recordOf(id), { ...photo, taken: Date.now() });
}
