import { expect, onTestFinished, test } from "vitest";
import { EffectPlayer } from "../../examples/gallery/effect-player.js";
import { paramControls } from "../../examples/scene/controls.js";
import { effectSnippet } from "../../examples/scene/effect-snippet.js";
import { sevenLayers } from "../../examples/scenes/seven-layers.js";

test("a scene's controls show CSS colours and vector params, and its snippet has what was changed", async () => {
  const params = { tint: "rgb(255 128 0 / 20%)", edge: "Teal", wind: { x: 2, y: -1 }, still: { x: 1 } };
  const effect = { dimensions: 2, params, layers: [{ color: "tint", velocity: "wind" }] };
  const scene = { name: "breeze", effect, view: { type: "2d", width: 4, height: 4 } };
  const player = await EffectPlayer.open(document.createElement("canvas"), scene);
  onTestFinished(() => player.stage.dispose());
  const form = document.createElement("form");
  form.append(...paramControls(player, (changes) => player.setParams(changes)));
  expect(Object.fromEntries(new FormData(form))).toEqual({
    tint: "#ff8000",
    edge: "#008080",
    "wind x": "2",
    "wind y": "-1",
    "still x": "1",
    "still y": "0",
  });
  for (const [name, value] of Object.entries({ tint: "#0000ff", "wind x": "-3", "wind y": "4" })) {
    form.elements[name].value = value;
    form.elements[name].dispatchEvent(new Event("input"));
  }
  expect(effectSnippet(player, {}).replace(/\s/g, "")).toContain(
    '{params:{tint:"#0000ff33",wind:{x:-3,y:4}}}',
  );
});

test("the first still of the seven-layer explosion draws each of its layers", async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 96 });
  const scene = { ...sevenLayers, scenery: undefined, bloom: false };
  const player = await EffectPlayer.open(canvas, scene);
  onTestFinished(() => player.stage.dispose());
  const gl = canvas.getContext("webgl");
  function light() {
    const pixels = new Uint8Array(4 * 96 * 96);
    player.skip(true);
    player.draw();
    gl.readPixels(0, 0, 96, 96, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.reduce((sum, byte) => sum + byte, 0);
  }
  // All are additive. No task ends in between, so no image can arrive late.
  const whole = light();
  const { layers } = scene.effect;
  for (const left of layers) {
    player.effect = { layers: layers.map((layer) => (layer === left ? { ...layer, emit: {} } : layer)) };
    expect(light(), left.name).toBeLessThan(whole);
  }
});
