// What runs in a worker.
import { type Core, startCore } from "./core.js";
import { threads } from "./node.js";
import type { Job, Message } from "./workers.js";

const parent = threads?.parentPort;
const send = (message: Message) => (parent ? parent.postMessage(message) : postMessage(message));
let core: Core | undefined;

async function run({ module, request }: Job) {
  try {
    core ??= await startCore(module);
    const start = performance.now();
    const reply = core(request, (report) => {
      send(report);
      return false;
    });
    performance.clearMeasures();
    performance.measure(request.call, { start }); // for the browser's profiler, and for the benchmark
    send(reply);
  } catch (error) {
    core = undefined; // after a trap its memory cannot be trusted
    send({ error: String(error) });
  }
}

if (parent) parent.on("message", (job: Job) => void run(job));
else addEventListener("message", (event: MessageEvent<Job>) => void run(event.data));
