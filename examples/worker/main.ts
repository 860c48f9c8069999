import { campfire } from "sparkdrift/effects";
import { createStage } from "sparkdrift/regl";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { prefersStillness } from "../gallery/show.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./fire.ts?raw";

/** Milliseconds. */
const BLOCK = 2000;

async function main(): Promise<void> {
  let isPaused = prefersStillness();
  const stage = await createStage(element<HTMLCanvasElement>("onscreen"), {
    background: "#06070d",
    camera: { position: { y: 2.6, z: 6.2 }, target: { y: 1.8 } },
    autoStart: false,
  });
  stage.play(campfire);

  const placeholder = element<HTMLCanvasElement>("offscreen");
  const canvas = placeholder.transferControlToOffscreen();
  const worker = new Worker(new URL("fire.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) => showFailure(message || "The worker did not start."));
  // Without a GPU, each of the worker's first calls would wait for a whole frame of the page's.
  worker.addEventListener("message", () => stage.start());
  worker.postMessage({ canvas, isPaused }, [canvas]);

  function report(): void {
    const [width, height] = [placeholder.clientWidth, placeholder.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    worker.postMessage({ size: { width, height }, isPaused });
    stage.reducedMotion = isPaused;
    element("pause").textContent = isPaused ? "Play" : "Pause";
  }

  new ResizeObserver(report).observe(placeholder);
  element("pause").addEventListener("click", () => {
    isPaused = !isPaused;
    report();
  });
  element("block").addEventListener("click", () => {
    element("notice").textContent = "The page is blocked…";
    // The delay lets the browser show the notice first.
    setTimeout(() => {
      for (const end = performance.now() + BLOCK; performance.now() < end;);
      element("notice").textContent = "";
    }, 100);
  });
  document.body.classList.add("ready");
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
main().catch(showFailure);
