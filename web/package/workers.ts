// Runs requests in workers. A static host gives no shared memory to set a flag in, so work is stopped by ending its
// worker, which has sent each better answer by then.
import type { Reply, Report, Request } from "./core.js";
import { threads } from "./node.js";

export interface Job {
  module: WebAssembly.Module;
  request: Request;
}
export type Message = Report | Reply;

const mostWorkers = 4; // each may take the whole memory limit

interface Thread {
  listen?: (message: Message) => void;
  post: (job: Job) => void;
  /** An idle worker must not keep Node.js running. */
  rest?: () => void;
  end: () => void;
  broken?: boolean;
}

function startThread(): Thread {
  const tell = (message: Message) => thread.listen?.(message);
  const fail = (cause?: string) => {
    thread.broken = true;
    tell({ error: `minflip's worker could not run: ${cause ?? "its script did not load"}` });
  };
  let thread: Thread;
  if (threads) {
    const file = new URL(/* webpackIgnore: true */ /* @vite-ignore */ "./worker.js", import.meta.url);
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new threads.Worker(file, { execArgv: [] });
    worker.on("message", tell).on("error", ({ message }) => fail(message));
    const post = (job: Job) => {
      worker.ref();
      worker.postMessage(job);
    };
    thread = { post, rest: () => worker.unref(), end: () => void worker.terminate() };
  } else {
    // Bundlers find the worker's file by this very form.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => tell(data);
    worker.onerror = ({ message }) => fail(message);
    thread = { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
  }
  return thread;
}

const idle: Thread[] = [];
const waiting = new Set<() => void>();
let running = 0;

/** Gives no reply if the signal ends the job, or the listener does by returning true. */
export function inWorker(job: Job, listen: (report: Report) => boolean, signal?: AbortSignal) {
  return new Promise<Reply | undefined>((resolve) => {
    let thread: Thread | undefined;
    const finish = (reply?: Reply) => {
      signal?.removeEventListener("abort", abort);
      resolve(reply);
      if (waiting.delete(start) || !thread) return;
      thread.listen = undefined;
      thread.rest?.();
      if (reply && !thread.broken) idle.push(thread);
      else thread.end();
      thread = undefined;
      running--;
      startNext();
    };
    const abort = () => finish();
    const start = () => {
      try {
        thread = idle.pop() ?? startThread();
      } catch (error) {
        finish({ error: `minflip's worker could not start: ${String(error)}` });
        return;
      }
      running++;
      thread.listen = (message) => {
        if ("value" in message || "error" in message) finish(message);
        else if (listen(message)) finish();
      };
      thread.post(job);
    };
    waiting.add(start);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    startNext();
  });
}

function startNext() {
  for (const start of waiting) {
    if (running === mostWorkers) return;
    waiting.delete(start);
    start();
  }
}
