import { timesInChromium, timesInNode } from "../first-calls.js";
import { gzippedSize } from "../size.js";
import { heading, row } from "../table.js";

export async function loading(): Promise<void> {
  heading(
    "Milliseconds in a fresh process, the median of 15:",
    "runtime",
    "`createWorld`",
    "first `load`",
    "both",
    "first `play` and `update`",
  );
  for (const [runtime, all] of Object.entries({
    Node: timesInNode(15),
    Chromium: await timesInChromium(15),
  })) {
    const runs = all.map(([create, load, play]) => [create, load, create + load, play]);
    const median = (column: number): number => runs.map((run) => run[column]).sort((a, b) => a - b)[7];
    if (runs.length > 0) row(runtime, ...runs[0].map((_, column) => median(column).toFixed(1)));
  }

  heading("Minified and gzipped, WebAssembly included:", "import", "kB");
  const core = 'export { createWorld } from "sparkdrift";';
  const stage = 'export { createStage } from "sparkdrift/regl";';
  const apps = {
    "`createWorld`": core,
    "`createStage`, with regl": stage,
    "that, `bloom` and `campfire`": `${stage} export { bloom } from "sparkdrift/filters"; export { campfire } from "sparkdrift/effects";`,
    "`createWorld` and the three.js view, without three": `${core} export * from "sparkdrift/three";`,
    "`createWorld` and the Pixi view, without Pixi": `${core} export * from "sparkdrift/pixi";`,
    "`importEffect`": 'export { importEffect } from "sparkdrift/import";',
    "`sparkdrift/dom`, at a page's first load": 'export * from "sparkdrift/dom";',
    "`sparkdrift/element`, likewise": 'import "sparkdrift/element";',
    "`sparkdrift/react`, likewise, without React": 'export * from "sparkdrift/react";',
  };
  for (const [name, source] of Object.entries(apps))
    row(name, ((await gzippedSize(source)) / 1000).toFixed(1));
  for (const call of ["confetti", "attach"]) {
    const bytes = await gzippedSize(`export { ${call} } from "sparkdrift/dom";`, call);
    row(`all that a plain \`${call}\` fetches`, (bytes / 1000).toFixed(1));
  }
}
