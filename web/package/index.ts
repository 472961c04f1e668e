// minflip: the fewest presses for a toggle puzzle, proved, or a proof that there is no solution.
import { InputError, type Report, type Request, startCore, valueOf } from "./core.js";
import { files, threads } from "./node.js";
import { packText, Speller } from "./spelling.js";
import type { Analysis, Finding, Hint, Level, Minflip, Pack, Result, SolveOptions, WorkOptions } from "./types.js";
import { inWorker } from "./workers.js";

export { InputError };
export type * from "./types.js";

export interface LoadOptions {
  /** The address, the path or the bytes of minflip.wasm, where a bundler does not carry that file along. */
  wasm?: string | URL | ArrayBuffer | ArrayBufferView;
}

const levelKeys = ["name", "board", "par", "presses", "sequence"];

/** One call, ready to run here or in a worker. */
interface Task<Value> {
  request: Request;
  options: WorkOptions;
  read: (value: unknown) => Value;
  /** What it gives when its worker is ended. */
  stopped?: (best: Result) => Value;
}

function task<Value>(
  call: string,
  options: WorkOptions,
  read: Task<Value>["read"],
  speller = new Speller(),
): Task<Value> {
  const { progress, warn, signal, ...rest } = checked(options);
  for (const [name, value] of Object.entries({ progress, warn }))
    if (value && typeof value !== "function") throw new InputError(`${name} is not a function`);
  if (signal && typeof signal.addEventListener !== "function") throw new InputError("signal is not an AbortSignal");
  const texts = speller.options(rest);
  return { request: { call, options: texts, largest: speller.largest }, options, read };
}

function checked<Options>(options: Options): Options {
  if (typeof options !== "object" || !options || Array.isArray(options))
    throw new InputError('the options are an object, such as { puzzle: "flip-game" }');
  return options;
}

/** A level may stand for its rules. */
function rulesOf(options: WorkOptions): WorkOptions {
  if (!("board" in checked(options) && "presses" in options)) return options;
  return Object.fromEntries(Object.entries(options).filter(([key]) => !levelKeys.includes(key)));
}

function onBoard<Value>(call: string, board: unknown, options: WorkOptions, more?: object): Task<Value> {
  const speller = new Speller();
  const text = board === undefined || board === null ? undefined : speller.board(board);
  const made = task(call, rulesOf(options), (value) => value as Value, speller);
  return { ...made, request: { ...made.request, board: text, ...more } };
}

function solving(call: string) {
  return (board?: unknown, options: SolveOptions = {}): Task<Hint> => {
    const { fill, slips, ...rest } = checked(options);
    const state = new Speller().options({ fill });
    if (state.fill !== undefined && board !== undefined && board !== null)
      throw new InputError("give a board or fill, not both");
    return { ...onBoard(call, board, rest, { ...state, slips }), stopped: (best) => ({ ...best, stopped: "signal" }) };
  };
}

const tasks = {
  solve: solving("solve"),
  hint: solving("hint"),
  analyze: (options: WorkOptions = {}) => task("analyze", options, (value) => value as Analysis),
  generate: (options: WorkOptions = {}) =>
    task("generate", options, (value): Pack => {
      const { levels, ...more } = value as { levels: Level[] };
      return Object.assign(levels, more);
    }),
  check: (levels: unknown, options: WorkOptions = {}): Task<Finding[]> => {
    const read = (lines: unknown) =>
      (lines as string).split("\n").flatMap((line) => (line ? (JSON.parse(line) as Finding) : []));
    const made = task("check", options, read);
    // An empty list is a pack with nothing wrong in it, but empty text is more likely a slip.
    const pack = Array.isArray(levels) && levels.length === 0 ? undefined : packText(levels);
    return { ...made, request: { ...made.request, pack } };
  },
};

/** Passes the library's reports to the user's callbacks. Nothing may be thrown through a search, so that waits. */
class Listener {
  best: Result = { status: "unknown", lower_bound: 0 };
  #thrown?: { error: unknown };

  constructor(readonly options: WorkOptions) {}

  /** Returns whether to stop. */
  readonly hear = (report: Report): boolean => {
    const { progress, warn = console.warn, signal } = this.options;
    if (this.#thrown) return true;
    try {
      if ("warning" in report) {
        warn(report.warning);
      } else {
        this.best = { ...(report.progress.answer ?? this.best), lower_bound: report.progress.lower_bound };
        if (!signal?.aborted) progress?.(report.progress);
      }
    } catch (error) {
      this.#thrown = { error };
    }
    return Boolean(this.#thrown ?? signal?.aborted);
  };

  rethrow() {
    if (this.#thrown) throw this.#thrown.error;
  }
}

async function bytesOf(wasm: NonNullable<LoadOptions["wasm"]>): Promise<BufferSource> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return wasm as BufferSource;
  const address = String(wasm);
  if (files && address.startsWith("file:")) return files.readFile(new URL(address));
  if (files && threads && !/^\w\w+:/.test(address)) return files.readFile(address);
  // It is not compiled as it streams, since that fails on hosts that do not know the file's type.
  const response = await fetch(wasm);
  // A development server answers with its home page for a file that it lacks.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`minflip.wasm is not at ${response.url} (status ${response.status})`);
  return response.arrayBuffer();
}

/** Starts the solver. Call it once, and keep what it gives. */
export async function load({ wasm = new URL("./minflip.wasm", import.meta.url) }: LoadOptions = {}): Promise<Minflip> {
  const module = await WebAssembly.compile(await bytesOf(wasm));
  const core = await startCore(module);

  function now<Value>({ request, options, read }: Task<Value>): Value {
    const listener = new Listener(options);
    const reply = core(request, listener.hear);
    listener.rethrow();
    return read(valueOf(reply));
  }

  async function later<Value>({ request, options, read, stopped }: Task<Value>): Promise<Value> {
    const listener = new Listener(options);
    const reply = await inWorker({ module, request }, listener.hear, options.signal);
    listener.rethrow();
    if (reply) return read(valueOf(reply));
    if (stopped) return stopped(listener.best);
    throw options.signal?.reason;
  }

  return {
    solve: (board, options) => now(tasks.solve(board, options)),
    hint: (board, options) => now(tasks.hint(board, options)),
    analyze: (options) => now(tasks.analyze(options)),
    generate: (options) => now(tasks.generate(options)),
    check: (levels, options) => now(tasks.check(levels, options)),
    cells: (board, options = {}) => now(onBoard("cells", board, options)),
    background: {
      solve: async (board, options) => later(tasks.solve(board, options)),
      hint: async (board, options) => later(tasks.hint(board, options)),
      analyze: async (options) => later(tasks.analyze(options)),
      generate: async (options) => later(tasks.generate(options)),
      check: async (levels, options) => later(tasks.check(levels, options)),
    },
    call: (call, input) => valueOf(core({ call, ...input })),
  };
}
