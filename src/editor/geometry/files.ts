// Models and pictures as the data of shapes.
import type { JsonObject } from "../document/json.js";

export const isModel = ({ name }: File): boolean => /\.(gltf|glb)$/i.test(name);

/** The `positions` and `indices` of the first model among the files. */
export async function meshIn(files: File[]): Promise<JsonObject> {
  const model = files.find(isModel);
  if (!model) throw new Error("Expected a .gltf or .glb file.");
  return (await import("./gltf.js")).readModel(model, files);
}

/** Pixels along a side. Births are spread over each pixel, so more would only make the file longer. */
const LARGEST_IMAGE = 192;

/** The `width`, `height` and `data` of an image shape. */
export async function pixelsIn(file: File): Promise<JsonObject> {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await picture.decode();
  } catch {
    throw new Error("It is not a picture that this browser can read.");
  } finally {
    URL.revokeObjectURL(picture.src);
  }
  const scale = Math.min(1, LARGEST_IMAGE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(picture, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, height, data: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
}
