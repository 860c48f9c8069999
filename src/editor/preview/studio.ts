// Draws effects out of sight, for thumbnails and exports.
import type { CameraOptions } from "sparkdrift/regl";
import { Playback } from "./playback.js";
import { type Take } from "./replay.js";
import { supplyTextures } from "./textures.js";

export interface Shoot {
  takes: { take: Take; frame: number }[];
  camera: CameraOptions;
  /** Of one cell, in pixels. */
  width: number;
  height: number;
  columns: number;
  background: string;
  bloom: boolean;
}

/** Gives a sheet with a cell for each take, left to right from the top. */
export async function shoot({
  takes,
  camera,
  width,
  height,
  columns,
  background,
  bloom,
}: Shoot): Promise<Blob> {
  const sheet = new OffscreenCanvas(columns * width, Math.ceil(takes.length / columns) * height);
  const context = sheet.getContext("2d")!;
  // A stage takes its size from the page.
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = `position:fixed;left:100vw;top:0;width:${width}px;height:${height}px`;
  let playback: Playback | undefined;
  try {
    playback = await Playback.on(canvas, 1);
    playback.background = background;
    playback.stage.camera = camera;
    playback.bloom.enabled = bloom;
    for (const [index, { take, frame }] of takes.entries()) {
      await supplyTextures(playback.stage, take.effect);
      playback.show(take, frame);
      playback.stage.render();
      context.drawImage(
        canvas,
        (index % columns) * width,
        Math.floor(index / columns) * height,
        width,
        height,
      );
    }
  } finally {
    playback?.stage.dispose();
    canvas.remove();
  }
  return sheet.convertToBlob();
}
