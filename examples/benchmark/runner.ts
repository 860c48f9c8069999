// A worker that times one case. Each case has a fresh one, so that none runs on code that another has shaped.
import { createSimulation, type Case } from "../../bench/cases.js";
import { measure } from "../../bench/measure.js";

addEventListener("message", ({ data }: MessageEvent<Case>) => {
  createSimulation(data)
    .then((simulation) => postMessage(measure(simulation)))
    .catch(reportError);
});
