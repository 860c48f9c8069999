import { afterimage, bloom, blur, distortion, ssao } from "sparkdrift/filters";
import { count, play, STEP, type Counts, type Playing, type Setting } from "./counts.js";

export { HOST_NAMES, measureHost } from "./hosts.js";

const FILTERS = { afterimage, bloom, blur, distortion, ssao };

export type FilterName = keyof typeof FILTERS;

export interface Result extends Counts {
  /** Median milliseconds in `render`, and until the picture is done. */
  issue: number;
  finish: number;
  device: string;
}

const FRAMES = 5;

function time({ stage, gl }: Playing): Pick<Result, "issue" | "finish"> {
  const pixel = new Uint8Array(4);
  // Browsers return from gl.finish() at once, but cannot give a pixel before it is drawn.
  const wait = (): void => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  wait();
  const samples = Array.from({ length: FRAMES }, () => {
    stage.world.update(STEP);
    const start = performance.now();
    stage.render();
    const issued = performance.now();
    wait();
    return [issued - start, performance.now() - start];
  });
  const [issue, finish] = [0, 1].map(
    (at) => samples.map((sample) => sample[at]).sort((a, b) => a - b)[FRAMES >> 1],
  );
  return { issue, finish };
}

export async function measure(setting: Setting, filter?: FilterName): Promise<Result> {
  const playing = await play(setting, { filters: filter ? [FILTERS[filter]()] : [] });
  const { stage, gl } = playing;
  // Without such a layer the filter has nothing to do.
  if (filter === "distortion") stage.play({ emit: { rate: 600 }, render: { distortion: 0.1 } });
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const device = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  const result = { ...time(playing), ...count(playing, 2), device };
  stage.dispose();
  return result;
}
