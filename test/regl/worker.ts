import { blur } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";

/** Answers with the bright pixels of the middle row, before and after the canvas is widened. */
async function answer(canvas: OffscreenCanvas) {
  const stage = await createStage(canvas, { camera: { type: "2d" }, filters: [blur({ radius: 0.5 })] });
  const gl = canvas.getContext("webgl")!;
  const square = { emit: { bursts: [{ time: 0, count: 1 }] }, life: 100, size: 8, sprite: { texture: "square" } };
  stage.play(square, { position: stage.toWorld(48, 16) });
  async function brightPixels() {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const data = new Uint8Array(4 * canvas.width);
    gl.readPixels(0, 16, canvas.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return [...Array(canvas.width).keys()].filter((x) => data[4 * x] > 128);
  }
  const before = await brightPixels();
  canvas.width = 128;
  const after = await brightPixels();
  stage.dispose();
  return { hasDom: "document" in self, row: [before, after] };
}

onmessage = ({ data }) => answer(data).then(postMessage, (error) => postMessage(String(error.stack)));
