// One running copy of the C++ library.
import create from "./minflip.js";
import type { Progress } from "./types.js";

type ErrorFields = Omit<InputError, "name" | "stack">;

/** Bad rules, a bad board or a bad option. Its fields are the parts of its message, and absent where unknown. */
export class InputError extends Error {
  override name = "InputError";
  declare cause: string;
  /** Whose value is at fault. */
  declare option?: string;
  /** Such as "board". */
  declare source?: string;
  declare line?: number;
  declare advice?: string;
  /** The option that would mend it. */
  declare advised_option?: string;

  constructor(message: string, fields?: ErrorFields) {
    super(message);
    Object.assign(this, { cause: message }, fields);
  }
}

export interface Request {
  call: string;
  /** These go round JSON. */
  pixels?: Uint8Array | Uint8ClampedArray;
  [key: string]: unknown;
}
/** What the command would print, and keys to go beside its own. */
export interface Printed {
  printed: string;
}
export type Report = { progress: Omit<Progress, "answer"> & { answer?: Printed } } | { warning: string };
export type Reply = { value: unknown } | { error: string; input?: ErrorFields };

/** The listener returns whether to stop, and must not throw. */
export type Core = (request: Request, listen?: (report: Report) => boolean) => Reply;

export async function startCore(module: WebAssembly.Module): Promise<Core> {
  let listener: ((report: Report) => boolean) | undefined;
  const wasm = await new Promise<Awaited<ReturnType<typeof create>>>((resolve, reject) => {
    create({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
      onReport: (json) => listener?.(JSON.parse(json) as Report) ?? false,
    }).then(resolve, reject);
  });
  return ({ pixels, ...request }, listen = () => false) => {
    if (listener) throw new InputError("minflip cannot be called from its own callback");
    // Half of a surrogate pair has no UTF-8. JSON.stringify alone would pass it on as an escape.
    const json = JSON.stringify(request, (_, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
    );
    const text = wasm.stringToNewUTF8(json);
    const copy = wasm._malloc(pixels?.length ?? 1) >>> 0;
    if (pixels && copy) wasm.HEAPU8.set(pixels, copy);
    let reply = 0;
    try {
      listener = listen;
      reply = text && copy && wasm._minflip_call(text, copy);
      return reply ? (JSON.parse(wasm.UTF8ToString(reply)) as Reply) : { error: "the memory ran out" };
    } finally {
      listener = undefined;
      wasm._free(text);
      wasm._free(copy);
      wasm._free(reply);
    }
  };
}

export function valueOf(reply: Reply): unknown {
  if ("error" in reply) throw reply.input ? new InputError(reply.input.message, reply.input) : new Error(reply.error);
  return reply.value;
}
