// minflip: the fewest presses for a toggle puzzle, proved, or a proof that there is no solution.
import { InputError, type Printed, type Report, type Request, startCore, valueOf } from "./core.js";
import { files, threads } from "./node.js";
import type { ReadOptions, SolveOptions } from "./options.js";
import type { Analysis, Finding, Hint, Level, Minflip, Pack, Pixels, Reading, Result, WorkOptions } from "./types.js";
import { sent, sentEntries } from "./values.js";
import { inWorker } from "./workers.js";

export { InputError };
export type * from "./options.js";
export type * from "./types.js";

export interface LoadOptions {
  /** The address, the path or the bytes of minflip.wasm, where a bundler does not carry that file along. */
  wasm?: string | URL | ArrayBuffer | ArrayBufferView;
}

const levelKeys = ["name", "board", "par", "presses", "sequence", "places"];

/** One call, ready to run here or in a worker. */
interface Task<Value> {
  request: Request;
  options: WorkOptions;
  read: (value: unknown) => Value;
  /** What it gives when its worker is ended. */
  stopped?: (best: Result) => Value;
}

function parsed(value: unknown): object {
  const { printed, ...more } = value as Printed;
  return Object.assign(JSON.parse(printed) as object, more);
}

/** `literal` takes text with two readings as it stands, as the keys of a level or of a page's address are taken. */
type TaskOptions = WorkOptions & { literal?: boolean };

function task<Value>(call: string, options: TaskOptions, read: Task<Value>["read"], more?: object): Task<Value> {
  const { progress, warn, signal, literal, ...rest } = checked(options);
  for (const [name, value] of Object.entries({ progress, warn }))
    if (value && typeof value !== "function") throw new InputError(`${name} is not a function`);
  if (signal && typeof signal.addEventListener !== "function") throw new InputError("signal is not an AbortSignal");
  return { request: { call, options: Object.fromEntries(sentEntries(rest)), literal, ...more }, options, read };
}

function checked<Options>(options: Options): Options {
  if (typeof options !== "object" || !options || Array.isArray(options))
    throw new InputError('the options are an object, such as { puzzle: "flip-game" }');
  return options;
}

/** A level may stand for its rules. */
function rulesOf(options: WorkOptions): TaskOptions {
  if (!("board" in checked(options) && "presses" in options)) return options;
  return { ...Object.fromEntries(Object.entries(options).filter(([key]) => !levelKeys.includes(key))), literal: true };
}

/** A pack's keys have - where the options have _. */
function packOf(value: unknown): Pack {
  const pack = parsed(value) as Pack;
  const respelt = (level: Level) =>
    Object.entries(level).map(([key, field]) => [key.replaceAll("-", "_"), field as unknown]);
  return Object.assign(
    pack,
    pack.map((level) => Object.fromEntries(respelt(level)) as Level),
  );
}

function solving(call: string) {
  return (board?: unknown, options: SolveOptions & { slips?: boolean } = {}): Task<Hint> => {
    const { slips, ...rest } = checked(options);
    const made = task(call, rulesOf(rest), (value) => parsed(value) as Hint, { board: sent(board ?? null), slips });
    return { ...made, stopped: (best) => ({ ...best, stopped: "signal" }) };
  };
}

function reading(picture: Pixels | undefined, options: ReadOptions = {}): Task<Reading> {
  const { width = 0, height = 0, data } = picture ?? {};
  const isWhole = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0;
  if (!isWhole || !ArrayBuffer.isView(data) || data.byteLength !== data.length || data.length !== 4 * width * height)
    throw new InputError("a picture is an ImageData: its width, its height, and its data with 4 bytes for each pixel");
  return task("read", options, (value) => parsed(value) as Reading, { width, height, pixels: data });
}

const findings = (lines: unknown) =>
  (lines as string).split("\n").flatMap((line) => (line ? (JSON.parse(line) as Finding) : []));

const tasks = {
  solve: solving("solve"),
  hint: solving("hint"),
  read: reading,
  analyze: (options: WorkOptions = {}) => task("analyze", options, (value) => parsed(value) as Analysis),
  generate: (options: WorkOptions = {}) => task("generate", options, packOf),
  check: (levels: unknown, options: WorkOptions = {}) => task("check", options, findings, { pack: sent(levels) }),
  cells: (board: unknown, options: WorkOptions = {}) =>
    task("cells", rulesOf(options), (value) => value as ReturnType<Minflip["cells"]>, { board: sent(board) }),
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
        const { answer, ...figures } = report.progress;
        const better = answer && (parsed(answer) as Result);
        this.best = { ...(better ?? this.best), lower_bound: figures.lower_bound };
        if (!signal?.aborted) progress?.({ ...figures, ...(better && { answer: better }) });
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
    read: (picture, options) => now(tasks.read(picture, options)),
    analyze: (options) => now(tasks.analyze(options)),
    generate: (options) => now(tasks.generate(options)),
    check: (levels, options) => now(tasks.check(levels, options)),
    cells: (board, options) => now(tasks.cells(board, options)),
    background: {
      solve: async (board, options) => later(tasks.solve(board, options)),
      hint: async (board, options) => later(tasks.hint(board, options)),
      read: async (picture, options) => later(tasks.read(picture, options)),
      analyze: async (options) => later(tasks.analyze(options)),
      generate: async (options) => later(tasks.generate(options)),
      check: async (levels, options) => later(tasks.check(levels, options)),
    },
    call: (call, input) => valueOf(core({ call, ...input })),
  };
}
