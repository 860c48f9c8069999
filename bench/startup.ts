// Prints the milliseconds of the first calls in a fresh process.
import { createWorld, type Effect } from "sparkdrift";
import fields from "./scenes/fields.json";

const times = [performance.now()];
const world = await createWorld();
times.push(performance.now());
const effect = world.load(fields as Effect);
times.push(performance.now());
world.play(effect);
world.update(1 / 60);
times.push(performance.now());
console.log(JSON.stringify(times.slice(1).map((time, index) => time - times[index])));
