import { defaultsOf, type Params } from "../gallery/params.js";
import { BURST, NIGHT, REST_BEFORE_REPLAY, type EffectScene, type LayeredEffect } from "../scenes/scene.js";
import { literal, toJson } from "./literal.js";
import { loop, stagePage, type Assets, type Setting } from "./snippet.js";

interface EffectSetting extends Setting<EffectScene> {
  effect: LayeredEffect;
  params: Params;
  stage?: { world: { stats: { threads: number } } };
}

const playsOnce = ({ isReady, isBrief }: EffectScene): boolean => Boolean(isReady && isBrief);

/** `listen` is the call that subscribes to the emitter's events. */
function replay(listen: string, emitter: string): string[] {
  return [
    "// It plays once, so this starts it again.",
    `${listen}("complete", () => {`,
    `  setTimeout(() => ${emitter}.start(), ${1000 * REST_BEFORE_REPLAY});`,
    "});",
  ];
}

function circling(scene: EffectScene): string[] {
  const { circle, scenery } = scene;
  return [
    "let time = 0;",
    "function advance(seconds) {",
    "  time += seconds;",
    `  const place = { x: ${circle} * Math.cos(time), z: ${circle} * Math.sin(time) };`,
    "  emitter.moveTo(place);",
    ...(scenery?.onEmitter ? ["  companion.moveTo(place);"] : []),
    "}",
    ...loop(scene),
  ];
}

function interaction({ scene, effect }: EffectSetting): string[] {
  const { pointer, handles } = scene;
  const place = "stage.toWorld(event.clientX, event.clientY)";
  const on = (type: string, ...lines: string[]): string[] => [
    `canvas.addEventListener("${type}", (event) => {`,
    ...lines.map((line) => `  ${line}`),
    "});",
  ];
  if (pointer === "follow") return on("pointermove", `emitter.moveTo(${place});`);
  if (pointer === "burst") {
    const bursts = effect.layers.map(({ name }) => `emitter.burst(${BURST}, "${name}");`);
    return on("click", `emitter.teleport(${place});`, ...bursts);
  }
  if (playsOnce(scene)) return replay("emitter.on", "emitter");
  if (!handles) return [];
  const [{ name }] = handles;
  return on("pointermove", `const { x, y } = ${place};`, `emitter.setParams({ ${name}X: x, ${name}Y: y });`);
}

function changedParams({ effect, params }: EffectSetting): [string, Params[string]][] {
  const defaults = defaultsOf(effect);
  return Object.entries(params).filter(([key, value]) => toJson(value) !== toJson(defaults[key]));
}

/** A ready effect in one element. The element fits its own camera, and has no filters. */
export function tagSnippet(setting: EffectSetting): string {
  const { name, background = NIGHT } = setting.scene;
  const changed = changedParams(setting);
  const params = changed.some(([, value]) => typeof value === "object")
    ? `'${JSON.stringify(Object.fromEntries(changed))}'`
    : `"${changed.map(([key, value]) => `${key}: ${value}`).join("; ")}"`;
  return [
    "<spark-drift",
    `  effect="${name}"`,
    ...(changed.length ? [`  params=${params}`] : []),
    `  style="height: 400px; background: ${background}"`,
    "></spark-drift>",
    '<script type="module">',
    'import "sparkdrift/element";',
    ...(playsOnce(setting.scene)
      ? [
          "",
          'const tag = document.querySelector("spark-drift");',
          ...replay("tag.addEventListener", "tag.emitter"),
        ]
      : []),
    "</script>",
    "",
  ].join("\n");
}

/** A whole page that plays the scene as it is set. */
export function effectSnippet(setting: EffectSetting, assets: Assets): string {
  const { scene, effect } = setting;
  const { name, start, isReady, circle, seed, scenery: { still, onEmitter } = {} } = scene;
  const threads = setting.stage?.world.stats.threads ?? 1;
  const changed = changedParams(setting);
  const options = literal({
    position: circle ? { x: circle } : scene.position,
    params: changed.length ? Object.fromEntries(changed) : undefined,
    seed,
  });
  const driving = circle
    ? circling(scene)
    : [...(start ? [`emitter.seek(${start});`] : []), ...interaction(setting)];
  return stagePage(setting, assets, {
    head: isReady
      ? [`import { ${name} } from "sparkdrift/effects";`]
      : ["", `const ${name} = ${literal(effect)};`],
    options: threads > 1 ? { threads } : {},
    lines: [
      ...(still ? [`stage.play(${literal(still)});`] : []),
      ...(onEmitter ? [`const companion = stage.play(${literal(onEmitter)});`] : []),
      `${driving.length ? "const emitter = " : ""}stage.play(${name}${options === "{}" ? "" : `, ${options}`});`,
      ...driving,
    ],
  });
}
