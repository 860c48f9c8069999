import { blur } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";

// The first message is the canvas, and the next a new width for it.
onmessage = async ({ data: canvas }) => {
  const stage = await createStage(canvas, { camera: { type: "2d" }, filters: [blur({ radius: 0.3 })] });
  const square = {
    emit: { bursts: [{ time: 0, count: 1 }] },
    life: 100,
    size: 4,
    sprite: { texture: "square" },
  };
  stage.play(square, { position: stage.toWorld(48, 16) });
  onmessage = ({ data: width }) => (canvas.width = width);
};
