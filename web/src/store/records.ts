// What the page keeps on the device: JSON records in `localStorage`, each with a format number.
const format = 1;
const prefix = "minflip.";

/** Records that the browser would not take. They last until the tab is closed. */
const unkept = new Map<string, string>();

function textOf(name: string): string | null {
  try {
    return unkept.get(name) ?? localStorage.getItem(prefix + name);
  } catch {
    return null; // the player has turned storage off
  }
}

/** Nothing if there is none. Throws where it cannot be read, so that nobody writes over it unawares. */
export function read(name: string): object | undefined {
  const text = textOf(name);
  if (text === null) return undefined;
  const record = JSON.parse(text) as { format?: unknown };
  if (record.format !== format) throw new Error("they were stored by a later version of this page");
  return record;
}

/** For a record that the page can do without. */
export function readIfSound(name: string): object | undefined {
  try {
    return read(name);
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it. */
export function write(name: string, record: object): boolean {
  try {
    localStorage.setItem(prefix + name, JSON.stringify({ format, ...record }));
    unkept.delete(name);
    return true;
  } catch {
    return false;
  }
}

/** Keeps in this tab what the browser has no room for. */
export const hold = (name: string, record: object) => void unkept.set(name, JSON.stringify({ format, ...record }));

export function remove(name: string) {
  unkept.delete(name);
  if (textOf(name) !== null) localStorage.removeItem(prefix + name);
}

export function namesStarting(start: string): string[] {
  const names = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) names.add(key.slice(prefix.length));
  } catch {
    // Storage is turned off.
  }
  return [...names].filter((name) => name.startsWith(start));
}

/** Asks the browser not to clear the records when it is short of room. Only a secure page may ask. */
export function askToKeep() {
  if ("storage" in navigator) navigator.storage.persist().catch(console.warn);
}
