// The browser's history says only where the player is. The address beside each entry is a link for copying: it is
// written from the document, and read only where the entry names no document that this browser has.
import type { Place } from "./store/places";

const retryMilliseconds = 1000; // Safari refuses changes that come too fast
let retry = 0;

export function placeInHistory(): Place | undefined {
  clearTimeout(retry);
  return (history.state as { place?: Place } | null)?.place;
}

export function pushPlace(place: Place) {
  try {
    history.pushState({ place }, "");
  } catch (error) {
    console.warn(error); // Back then skips a screen
  }
}

export const urlOf = (link: string) => location.href.replace(/#.*/, "") + (link === "#" ? "" : link);

export function showLink(place: Place, link: string) {
  clearTimeout(retry);
  try {
    history.replaceState({ place }, "", urlOf(link));
  } catch {
    retry = window.setTimeout(() => showLink(place, link), retryMilliseconds);
  }
}
