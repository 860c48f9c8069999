import stringify from "json-stringify-pretty-compact";
import { LEAST_ASPECT } from "../gallery/framing.js";
import { defaultsOf, type Params } from "../gallery/params.js";
import { onCanvas } from "../scenes/html.js";
import { BURST, NIGHT, REST_BEFORE_REPLAY } from "../scenes/scene.js";
import type { EffectScene, LayeredEffect, View } from "../scenes/scene.js";

/** What the visitor has made of a scene. */
export interface Setting {
  scene: EffectScene;
  effect: LayeredEffect;
  params: Params;
  /** Where the camera has been moved from the scene's own. */
  view?: View;
  bloom?: { enabled?: boolean };
  ssao?: { enabled?: boolean };
}

const WIDTH = 72;

export function toJson(value: unknown): string {
  return stringify(value, { maxLength: WIDTH, indent: 2 });
}

/** As JSON, but with bare keys. */
function literal(value: unknown): string {
  return toJson(value).replace(/"(?:[^"\\]|\\.)*"(:?)/g, (text, colon) =>
    colon && /^"[a-z_$][\w$]*":$/i.test(text) ? text.replaceAll('"', "") : text,
  );
}

function interaction({ scene: { circle, pointer, handles, isReady, isBrief }, effect }: Setting): string[] {
  const place = "stage.toWorld(event.clientX, event.clientY)";
  const on = (type: string, ...lines: string[]): string[] => [
    `canvas.addEventListener("${type}", (event) => {`,
    ...lines.map((line) => `  ${line}`),
    "});",
  ];
  if (circle) {
    return [
      "requestAnimationFrame(function move(now) {",
      "  const t = now / 1000;",
      `  emitter.moveTo({ x: ${circle} * Math.cos(t), z: ${circle} * Math.sin(t) });`,
      "  requestAnimationFrame(move);",
      "});",
    ];
  }
  if (pointer === "follow") return on("pointermove", `emitter.moveTo(${place});`);
  if (pointer === "burst") {
    const bursts = effect.layers.map(({ name }) => `emitter.burst(${BURST}, "${name}");`);
    return on("click", `emitter.teleport(${place});`, ...bursts);
  }
  if (isReady && isBrief) {
    return [
      "// It plays once, so this starts it again.",
      'emitter.on("complete", () => {',
      `  setTimeout(() => emitter.start(), ${1000 * REST_BEFORE_REPLAY});`,
      "});",
    ];
  }
  if (!handles) return [];
  const [{ name }] = handles;
  return on("pointermove", `const { x, y } = ${place};`, `emitter.setParams({ ${name}X: x, ${name}Y: y });`);
}

const rounded = (value: number): number => Number(value.toFixed(3));

function cameraOf(view: View): object {
  if (view.type === "2d") return { type: "2d", height: view.height };
  const axes = Object.entries(view.position).filter(([, value]) => rounded(value) !== 0);
  const position = Object.fromEntries(axes.map(([axis, value]) => [axis, rounded(value)]));
  return { position, target: view.target, fov: view.fov };
}

/** As `Framing.camera`. */
function fit(view: View): string[] {
  const lines =
    view.type === "2d"
      ? [`stage.camera.height = Math.max(${view.height}, ${view.width} / aspect);`]
      : [
          `const slope = ${rounded(Math.tan((view.fov * Math.PI) / 360))} * Math.max(${LEAST_ASPECT} / aspect, 1);`,
          "stage.camera.fov = (360 / Math.PI) * Math.atan(slope);",
        ];
  return [
    "",
    "// Keeps the sides in view on a narrow canvas.",
    "new ResizeObserver(() => {",
    "  const aspect = canvas.width / canvas.height;",
    ...lines.map((line) => `  ${line}`),
    "}).observe(canvas);",
  ];
}

function changedParams({ effect, params }: Setting): [string, Params[string]][] {
  const defaults = defaultsOf(effect);
  return Object.entries(params).filter(([key, value]) => toJson(value) !== toJson(defaults[key]));
}

/** A ready effect in one element. The element fits its own camera, and has no filters. */
export function tagSnippet(setting: Setting): string {
  const { name, background = NIGHT } = setting.scene;
  const changed = changedParams(setting);
  const params = changed.some(([, value]) => typeof value === "object")
    ? `'${JSON.stringify(Object.fromEntries(changed))}'`
    : `"${changed.map(([key, value]) => `${key}: ${value}`).join("; ")}"`;
  return [
    '<script type="module">import "sparkdrift/element";</script>',
    "",
    "<spark-drift",
    `  effect="${name}"`,
    ...(changed.length ? [`  params=${params}`] : []),
    `  style="height: 400px; background: ${background}"`,
    "></spark-drift>",
    "",
  ].join("\n");
}

/** A whole page that plays the scene as it is set. */
export function snippet(setting: Setting): string {
  const { scene, effect, view = scene.view } = setting;
  const filters = (["ssao", "bloom"] as const).filter((filter) => setting[filter]?.enabled);
  const { name, start, isReady, position, background = NIGHT } = scene;
  const changed = changedParams(setting);
  const options = literal({ position, params: changed.length ? Object.fromEntries(changed) : undefined });
  const camera = cameraOf(view);
  const events = [...(start ? [`emitter.seek(${start});`] : []), ...interaction(setting)];
  const lines = [
    'import { createStage } from "sparkdrift/regl";',
    ...(filters.length ? [`import { ${filters.join(", ")} } from "sparkdrift/filters";`] : []),
    ...(isReady
      ? [`import { ${name} } from "sparkdrift/effects";`]
      : ["", `const ${name} = ${literal(effect)};`]),
    "",
    'const canvas = document.querySelector("canvas");',
    "const stage = await createStage(canvas, {",
    `  background: "${background}",`,
    `  camera: ${literal(camera).replaceAll("\n", "\n  ")},`,
    ...(filters.length ? [`  filters: [${filters.join("(), ")}()],`] : []),
    "});",
    `${events.length ? "const emitter = " : ""}stage.play(${name}${options === "{}" ? "" : `, ${options}`});`,
    ...events,
    ...(scene.build ? ["// The stones are added with stage.add: see examples/geometry."] : []),
    ...fit(view),
  ];
  return onCanvas(lines.join("\n"));
}
