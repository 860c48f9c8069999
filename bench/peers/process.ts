// Runs the one case in its argument in Node, and prints the result as JSON.
import { Session } from "node:inspector/promises";
import { getHeapStatistics } from "node:v8";
import { measure, type Case } from "./measure.js";

// Node loads 3 MB of its own on the first use of a web API, which is no engine's memory.
await new Response(new Blob([]).stream()).arrayBuffer();

const session = new Session();
session.connect();
// Node would otherwise exit while it waits for the inspector.
setInterval(() => {}, 10);
const measurement = await measure(JSON.parse(process.argv[2]) as Case, {
  memory() {
    const heap = getHeapStatistics();
    return heap.used_heap_size + heap.external_memory;
  },
  send: async (method, parameters) => session.post(method, parameters),
});
process.stdout.write(JSON.stringify(measurement), () => process.exit());
