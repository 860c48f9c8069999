// For comparing a lit layer with three's own shading.
import { expect } from "vitest";

export function placed(light, x, y, z) {
  light.position.set(x, y, z);
  return light;
}

/** The image of the view, and of three's own mesh in its place. */
export function drawBoth({ scene, view, draw }, mesh) {
  const image = draw();
  scene.add(mesh);
  view.visible = false;
  const expected = draw();
  view.visible = true;
  scene.remove(mesh);
  expect(expected.measure().sum).toBeGreaterThan(50);
  return [image, expected];
}
