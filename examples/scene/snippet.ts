import stringify from "json-stringify-pretty-compact";
import { defaultsOf, type Params } from "../gallery/params.js";
import { BURST, NIGHT, type LayeredEffect, type EffectScene } from "../scenes/scene.js";

/** What the visitor has made of a scene. */
export interface Setting {
  scene: EffectScene;
  effect: LayeredEffect;
  params: Params;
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

function interaction({ scene: { circle, pointer, handles }, effect }: Setting): string[] {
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
    return on("pointerdown", `emitter.teleport(${place});`, ...bursts);
  }
  if (!handles) return [];
  const [{ name }] = handles;
  return on("pointermove", `const { x, y } = ${place};`, `emitter.setParams({ ${name}X: x, ${name}Y: y });`);
}

/** A whole module that plays the scene as it is set, on a page's first canvas. */
export function snippet(setting: Setting): string {
  const { scene, effect, params } = setting;
  const filters = (["ssao", "bloom"] as const).filter((filter) => setting[filter]?.enabled);
  const { name, view, isReady, position, background = NIGHT } = scene;
  const defaults = defaultsOf(effect);
  const changed = Object.entries(params).filter(([key, value]) => toJson(value) !== toJson(defaults[key]));
  const options = literal({ position, params: changed.length ? Object.fromEntries(changed) : undefined });
  const camera = view.type === "2d" ? { type: "2d", height: view.height } : { ...view, type: undefined };
  const events = interaction(setting);
  return [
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
    "",
  ].join("\n");
}
