// The half of render-pictures.ts that runs in the browser.
import { openPlayer } from "../examples/gallery/open-player.js";
import { SCENES } from "../examples/scenes/index.js";
import { NIGHT } from "../examples/scenes/scene.js";

/** A rectangle of a picture, in pixels, and what fills it: a scene's name, or an image's URL. */
export interface Tile {
  source: string;
  x?: number;
  y?: number;
  width: number;
  height: number;
  /** The least number of a scene's pixels to one of the picture's, in each direction. */
  density?: number;
}

export interface Picture {
  tiles: Tile[];
  type: "image/webp" | "image/png";
  quality: number;
}

/** A scene is drawn at least this high and scaled down, so that its finest particles are smooth. */
const LEAST_HEIGHT = 600;

export const names = SCENES.map(({ name }) => name);

const canvas = document.body.appendChild(document.createElement("canvas"));

async function cover(
  pen: CanvasRenderingContext2D,
  url: string,
  { x = 0, y = 0, width, height }: Tile,
): Promise<void> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = Math.min(image.width / width, image.height / height);
  const [across, down] = [scale * width, scale * height];
  pen.drawImage(image, (image.width - across) / 2, image.height - down, across, down, x, y, width, height);
}

async function paint(pen: CanvasRenderingContext2D, tile: Tile): Promise<void> {
  const { source, x = 0, y = 0, width, height, density = 1 } = tile;
  const scene = SCENES.find(({ name }) => name === source);
  if (!scene) return cover(pen, source, tile);
  if (scene.backdrop) await cover(pen, scene.backdrop.href, tile);
  const scale = Math.max(LEAST_HEIGHT / height, density);
  canvas.style.cssText = `width: ${Math.round(scale * width)}px; height: ${Math.round(scale * height)}px`;
  const player = await openPlayer(canvas, scene);
  player.skip(true);
  player.draw();
  pen.drawImage(canvas, x, y, width, height);
  player.stage.dispose();
}

/** Gives a data URL. */
export async function render({ tiles, type, quality }: Picture): Promise<string> {
  const paper = document.createElement("canvas");
  paper.width = Math.max(...tiles.map(({ x = 0, width }) => x + width));
  paper.height = Math.max(...tiles.map(({ y = 0, height }) => y + height));
  const pen = paper.getContext("2d")!;
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, paper.width, paper.height);
  for (const tile of tiles) await paint(pen, tile);
  return paper.toDataURL(type, quality);
}
