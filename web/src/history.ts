import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Address, formatFragment, parseFragment } from "./address";
import { Trails } from "./trails";

/**
 * A run of taps makes one entry in the browser's history, so that Back leaves the board and does not replay it. Undo
 * takes back each of them, but not a "replace".
 */
export type Go = (address: Address, how?: "push" | "tap" | "replace") => void;

export const trails = new Trails();

function arrive(): string {
  trails.arrive(parseFragment(location.hash).address);
  return location.hash;
}

function start(): string {
  // A phone closes an installed page while the player is in the game, and opens it again with no address.
  const last = trails.last(trails.part);
  if (last && !location.hash && matchMedia("(display-mode: standalone)").matches)
    history.replaceState(null, "", formatFragment(last));
  return arrive();
}

export function useFragment(): [string, Go] {
  const [fragment, setFragment] = useState(start);
  const tapping = useRef(false);
  const retry = useRef(0);

  useEffect(() => {
    const follow = () => {
      clearTimeout(retry.current);
      tapping.current = false;
      setFragment(arrive());
    };
    follow();
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
    };
  }, []);

  const go = useCallback<Go>((address, how = "push") => {
    const next = formatFragment(address);
    const replace = how === "replace" || (how === "tap" && tapping.current) || next === location.hash;
    if (how !== "replace") tapping.current = how === "tap";
    const record = () => {
      try {
        history[replace ? "replaceState" : "pushState"](null, "", next);
      } catch {
        retry.current = window.setTimeout(record, 1000); // Safari refuses changes that come too fast
      }
    };
    clearTimeout(retry.current);
    record();
    trails.record(address, how === "replace");
    setFragment(next);
  }, []);

  return [fragment, go];
}
