// Where the player is. Each tab has its own places, and a new one starts from the latest of any tab.
import type { Mode, Part, Screen } from "../address";
import { readIfSound, write } from "./records";

export interface Place extends Screen {
  /** Of the document; absent where the player is choosing one. */
  id?: string | undefined;
}

export interface Places {
  /** The one that was last shown. */
  part?: Part;
  places: Partial<Record<Part, Place>>;
}

interface TabRecord extends Places {
  /** By document, so that neither Back nor another tab shows an answer that this one hides. */
  modes: Record<string, Mode>;
  /** The document and the puzzle for which a hint is shown. */
  hint?: string;
  /** What the address bar was last given, and what for. */
  shown?: { link: string; place: Place };
}

const tabKey = "minflip.tab";
const maxModes = 100;

export const latestPlaces = (): Places => ({ places: {}, ...readIfSound("places") });

export function setLatest(part: Part, place: Place, isShown: boolean) {
  const latest = latestPlaces();
  write("places", { part: isShown ? part : latest.part, places: { ...latest.places, [part]: place } });
}

function readTab(): TabRecord {
  const blank = { places: {}, modes: {} };
  try {
    return { ...blank, ...(JSON.parse(sessionStorage.getItem(tabKey) ?? "{}") as object) };
  } catch {
    return blank;
  }
}

export class Tab {
  record = readTab();

  set(fields: Partial<TabRecord>) {
    this.record = { ...this.record, ...fields };
    try {
      sessionStorage.setItem(tabKey, JSON.stringify(this.record));
    } catch {
      // A reload then starts from the address.
    }
  }

  get part(): Part {
    return this.record.part ?? latestPlaces().part ?? "solve";
  }

  placeOf(part: Part): Place | undefined {
    return this.record.places[part] ?? latestPlaces().places[part];
  }

  setPlace(part: Part, place: Place, isShown: boolean) {
    this.set({ places: { ...this.record.places, [part]: place }, ...(isShown && { part }) });
    setLatest(part, place, isShown);
  }

  setMode(id: string, mode: Mode) {
    const others = Object.entries(this.record.modes).filter(([other]) => other !== id);
    this.set({ modes: { ...Object.fromEntries(others.slice(-maxModes)), [id]: mode } });
  }
}
