// A page that shows what a scene shows: its stage, camera, backdrop and geometry, around the lines that play in it.
import { LEAST_ASPECT } from "../gallery/framing.js";
import { BACKDROP_FIT, SKIP_RATE, stageOptionsOf } from "../gallery/staging.js";
import type { Scene, View } from "../scenes/scene.js";
import { literal } from "./literal.js";

/** The text of the files that a scene draws from. */
export interface Assets {
  /** SVG. */
  backdrop?: string;
  /** JavaScript that declares `level()`, which returns the scene's `build` and `load`. */
  level?: string;
}

/** What the visitor has made of a scene. A player is one. */
export interface Setting<Shown extends Scene = Scene> {
  scene: Shown;
  framing: { view: View };
  bloom?: { enabled?: boolean };
  ssao?: { enabled?: boolean };
}

/** What plays on the stage. */
export interface Program {
  /** Imports and constants. */
  head?: string[];
  /** Of the world. */
  options?: object;
  lines: string[];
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
    "  const aspect = canvas.clientWidth / canvas.clientHeight;",
    ...lines.map((line) => `  ${line}`),
    "}).observe(canvas);",
  ];
}

/** Calls the program's `advance(seconds)` before each update, and first runs ahead as `Player.skip` does. */
export function loop({ start }: Scene): string[] {
  const skip = [
    `// Begins ${start} s in.`,
    `for (let step = 0; step < ${Math.round((start ?? 0) * SKIP_RATE)}; step++) {`,
    `  advance(1 / ${SKIP_RATE});`,
    `  stage.world.update(1 / ${SKIP_RATE});`,
    "}",
  ];
  return [...(start ? skip : []), "stage.onFrame(advance);"];
}

function backdropLines(svg: string): string[] {
  return [
    "",
    `const backdrop = encodeURIComponent(\`${svg.trim()}\`);`,
    `canvas.style.background = \`url("data:image/svg+xml,\${backdrop}") ${BACKDROP_FIT}\`;`,
  ];
}

export function stagePage(setting: Setting, { backdrop, level }: Assets, program: Program): string {
  const { scene, framing } = setting;
  const filters = (["ssao", "bloom"] as const).filter((filter) => setting[filter]?.enabled);
  const options = { ...stageOptionsOf(scene), ...program.options, camera: cameraOf(framing.view) };
  return [
    '<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>',
    '<script type="module">',
    'import { createStage } from "sparkdrift/regl";',
    ...(filters.length ? [`import { ${filters.join(", ")} } from "sparkdrift/filters";`] : []),
    ...(program.head ?? []),
    "",
    'const canvas = document.querySelector("canvas");',
    "const stage = await createStage(canvas, {",
    ...Object.entries(options).map(([key, value]) => `  ${key}: ${literal(value).replaceAll("\n", "\n  ")},`),
    ...(filters.length ? [`  filters: [${filters.join("(), ")}()],`] : []),
    "});",
    ...(level ? [`const { ${"load" in scene ? "build, load" : "build"} } = level();`, "build(stage);"] : []),
    ...program.lines,
    ...fit(framing.view),
    ...(backdrop ? backdropLines(backdrop) : []),
    ...(level ? ["", "// The level, with the geometry and the shaders that draw it.", level.trim()] : []),
    "</script>",
    "",
  ].join("\n");
}
