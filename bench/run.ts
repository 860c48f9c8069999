// `npm run bench`: prints the tables of docs/performance.md and docs/accuracy.md. Name parts after `--` to run those alone.
import { cpus } from "node:os";
import { bundleProcesses } from "./compare.js";
import { accuracy } from "./parts/accuracy.js";
import { arena, busy, calls, colliders, level, order, removal } from "./parts/game.js";
import { loading } from "./parts/loading.js";
import { dots } from "./parts/page.js";
import { custom, emitters, scenes, sorting, steady, threads } from "./parts/throughput.js";

const PARTS: Record<string, () => void | Promise<void>> = {
  arena,
  order,
  scenes,
  busy,
  colliders,
  level,
  calls,
  removal,
  emitters,
  steady,
  threads,
  sorting,
  custom,
  loading,
  dots,
  accuracy,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". Give any of: ${Object.keys(PARTS).join(", ")}.`);
await bundleProcesses();
console.log(`Node ${process.versions.node}, ${cpus()[0].model}`);
for (const name of wanted) await PARTS[name]();
