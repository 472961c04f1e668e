// A search of the package, in its worker, as the state of a view.
import type { Minflip, Progress, WorkOptions } from "minflip";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./message";
import { solver } from "./solver";

interface Outcome<Value> {
  state: "idle" | "running" | "done" | "stopped" | "failed";
  value?: Value;
  progress?: Progress;
  error?: string;
}

export interface Search<Value> extends Outcome<Value> {
  /** The newest report. `progress` changes only with the best answer. */
  live: { readonly current: Progress | undefined };
  stop: () => void;
  restart: () => void;
}

/** Searches whenever the input changes, which must be plain data. With no input it is idle. */
export function useSearch<Input, Value>(
  input: Input | undefined,
  search: (minflip: Minflip, input: Input, hooks: Pick<WorkOptions, "progress" | "signal">) => Promise<Value>,
): Search<Value> {
  const json = input === undefined ? undefined : JSON.stringify(input);
  const [attempt, setAttempt] = useState(0);
  const key = `${attempt} ${json ?? ""}`;
  const [latest, setLatest] = useState<Outcome<Value> & { key?: string }>({ state: "idle" });
  const end = useRef<(() => void) | undefined>(undefined);
  const latestSearch = useRef(search);
  latestSearch.current = search;
  const live = useRef<Progress | undefined>(undefined);

  useLayoutEffect(() => {
    setLatest({ key, state: json ? "running" : "idle" });
    live.current = undefined;
    if (!json) return;
    let shown: Progress | undefined;
    let restUntil = 0;
    // A large board is slow to draw, so only news redraws it, and the page then rests for longer than that took.
    const show = () => {
      const progress = live.current;
      const now = performance.now();
      if (now < restUntil || (shown && shown.answer === progress?.answer)) return;
      shown = progress;
      restUntil = Infinity;
      setLatest((before) => ({ ...before, progress }));
      requestAnimationFrame(() => setTimeout(() => (restUntil = now + 5 * Math.min(performance.now() - now, 2000))));
    };
    const controller = new AbortController();
    const { signal } = controller;
    const progress = (report: Progress) => {
      live.current = { ...report, answer: report.answer ?? live.current?.answer };
      show();
    };
    const settle = (outcome: Outcome<Value>) => signal.aborted || setLatest({ key, ...outcome });
    const run = latestSearch.current;
    solver
      .then((minflip) => run(minflip, JSON.parse(json) as Input, { progress, signal }))
      .then(
        (value) => settle({ state: "done", value }),
        (error: unknown) => settle({ state: "failed", error: messageOf(error), progress: live.current }),
      );
    end.current = () => controller.abort();
    return end.current;
  }, [json, key]);

  return {
    ...(latest.key === key ? latest : { state: json ? "running" : "idle" }),
    live,
    stop: () => {
      end.current?.();
      const progress = live.current;
      setLatest((before) => (before.state === "running" ? { ...before, state: "stopped", progress } : before));
    },
    restart: () => setAttempt(attempt + 1),
  };
}
