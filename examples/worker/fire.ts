import { campfire } from "sparkdrift/effects";
import { createStage, type Stage } from "sparkdrift/regl";

let canvas: OffscreenCanvas;
let opening: Promise<Stage> | undefined;

async function light(): Promise<Stage> {
  const stage = await createStage(canvas, {
    background: "#06070d",
    camera: { position: { y: 2.6, z: 6.2 }, target: { y: 1.8 } },
  });
  stage.play(campfire);
  stage.render();
  postMessage("lit");
  return stage;
}

// The page sends canvas.transferControlToOffscreen() once. A worker sees
// neither layout nor preferences, so the page reports each change of those.
addEventListener("message", ({ data }) => {
  canvas ??= data.canvas;
  opening ??= light();
  opening
    .then((stage) => {
      Object.assign(canvas, data.size);
      stage.reducedMotion = data.isPaused;
      stage.wake();
    })
    .catch(reportError);
});
