// Node's own modules are asked for at run time, so that a bundler for browsers finds no import to resolve.
const host = (globalThis as { process?: Partial<NodeJS.Process> }).process;

/** Both are undefined in a browser. Electron's pages have Node too, but they also have workers of their own. */
export const files = host?.getBuiltinModule?.("node:fs/promises");
export const threads = "Worker" in globalThis ? undefined : host?.getBuiltinModule?.("node:worker_threads");
