// Calls the function that its argument names, and prints the result as JSON.
import { timeCalls, timeFirstCall, timeLoads } from "./calls.js";
import { timeArena } from "./frames.js";
import { timeHierarchy } from "./hierarchy.js";
import { timeOrdering, timeTorches } from "./order.js";
import { timeImage, timeRemoval } from "./removal.js";

const TASKS = {
  timeArena,
  timeOrdering,
  timeTorches,
  timeCalls,
  timeFirstCall,
  timeHierarchy,
  timeImage,
  timeLoads,
  timeRemoval,
};
export type Tasks = typeof TASKS;

const [name, ...inputs] = JSON.parse(process.argv[2]) as [keyof Tasks, ...unknown[]];
console.log(JSON.stringify(await (TASKS[name] as (...inputs: unknown[]) => Promise<unknown>)(...inputs)));
