// Checks that span several keys of a layer, and what follows from several.
import type {
  Behavior,
  BehaviorOf,
  Blend,
  ChangingRate,
  Layer,
  Model,
  Render,
  Sprite,
  SubEmitter,
} from "./generated/checked.js";
import type { Refuse } from "./kinds.js";
import { SHORTEST_PERIOD } from "./limits.js";
import { exceeds, largestLiteral } from "./values.js";

export function frameCount({ frames, columns, rows }: Sprite): number {
  return Array.isArray(frames) ? frames.length : (frames ?? columns * rows);
}

export function blendOf({ render }: Layer): Blend {
  return render.blend ?? (render.mode === "mesh" ? "opaque" : "alpha");
}

/** Whether a mesh is one of the built-in open surfaces about y. */
export function isSurface(mesh: unknown): boolean {
  return mesh === "ring" || mesh === "cylinder" || mesh === "cone" || mesh === "arc";
}

/** Whether it is a mesh that lies in its emitter's axes. Any other is debris, which an emitter in world space does not turn. */
export function isOriented(render: Render): boolean {
  return (
    render.mode === "mesh" && Boolean(render.align ?? render.scale ?? render.turn ?? isSurface(render.mesh))
  );
}

/** Whether it is a ribbon that spans an axis. */
export function isBlade({ mode, axis }: Render): boolean {
  return mode === "ribbon" && axis !== undefined;
}

/** The lower and the upper side of the view's x, and then of its y. */
export const SIDES = ["left", "right", "bottom", "top"] as const;

export function behaviorsOf<Type extends Behavior["type"]>(
  { behaviors }: Layer,
  type: Type,
): BehaviorOf<Type>[] {
  return behaviors.filter((each): each is BehaviorOf<Type> => each.type === type);
}

/** The indices of the `SIDES` that have this response. */
export function sidesWith(edges: BehaviorOf<"edges">, response: BehaviorOf<"edges">["response"]): number[] {
  return SIDES.flatMap((side, index) => ((edges[side] ?? edges.response) === response ? index : []));
}

/** In px, or NaN if a CSS font has no such size before its family. */
export function fontSizeOf(font: string): number {
  return Number(/(?:^|\s)([\d.]+)px(?:\s*\/\s*\S+)?\s+\S/.exec(font)?.[1]);
}

/** Either form of a layer's rate as the longer one. */
export function rateOf({ emit: { rate } }: Layer): ChangingRate {
  return typeof rate === "object" && "start" in rate ? rate : { start: rate };
}

export function meshRule({ positions, indices }: Model, refuse: Refuse): void {
  const step = indices ? 3 : 9;
  if (positions.length % step) {
    refuse(
      "positions",
      `expected ${step} numbers for each ${indices ? "vertex" : "triangle"}, found ${positions.length} in all`,
    );
  }
  if (!indices) return;
  if (indices.length % 3) refuse("indices", `expected 3 for each triangle, found ${indices.length} in all`);
  const vertices = positions.length / 3;
  let beyond = 0;
  while (beyond < indices.length && indices[beyond] < vertices) beyond++;
  if (beyond < indices.length)
    refuse(
      `indices[${beyond}]`,
      `expected one of the ${vertices} vertices, from 0, found ${indices[beyond]}`,
    );
}

export function modelRule(model: Model, refuse: Refuse): void {
  meshRule(model, refuse);
  for (const [name, each] of [
    ["normals", 3],
    ["uvs", 2],
  ] as const) {
    const [wanted, given] = [(model.positions.length / 3) * each, model[name]?.length];
    if (given !== undefined && given !== wanted)
      refuse(name, `expected ${wanted} numbers, ${each} for each vertex, found ${given}`);
  }
}

export function spriteRule(sprite: Sprite, refuse: Refuse): void {
  const { columns, rows, startFrame } = sprite;
  const frames = frameCount(sprite);
  if (Array.isArray(sprite.frames)) {
    if (columns * rows > 1)
      refuse("frames", 'rectangles replace "columns" and "rows". Give one or the other.');
  } else if (frames > columns * rows)
    refuse("frames", `expected at most the sheet's ${columns}×${rows} cells, found ${frames}`);
  if (startFrame !== "random" && exceeds(startFrame, frames - 1)) {
    refuse("startFrame", `expected one of the ${frames} frames, from 0, found ${largestLiteral(startFrame)}`);
  }
}

export function subEmitterRule({ on, rate, perDistance }: SubEmitter, refuse: Refuse): void {
  if (on !== "life") {
    if ((rate ?? perDistance) !== undefined)
      refuse(
        rate === undefined ? "perDistance" : "rate",
        `this needs "on": "life". For a ${on}, give a "count".`,
      );
  } else if ((rate ?? perDistance) === undefined) refuse("on", '"life" needs a "rate" or a "perDistance"');
}

function timingRule(layer: Layer, refuse: Refuse): void {
  const { loop, duration } = layer;
  if (duration === undefined) {
    if (loop) refuse("loop", 'a loop needs a "duration" to repeat');
    if (rateOf(layer).overDuration) {
      refuse("emit.rate.overDuration", 'the layer needs a "duration" for this curve to span');
    }
  } else if (loop && duration < SHORTEST_PERIOD) {
    refuse("duration", `expected a loop of at least ${SHORTEST_PERIOD} seconds, found ${duration}`);
  }
}

function foreverRule(layer: Layer, refuse: Refuse): void {
  const { size, color, alpha, render } = layer;
  const looks: Record<string, unknown> = { size, color, alpha };
  for (const name of ["scale", "turn"] as const)
    for (const axis of ["x", "y", "z"] as const) looks[`render.${name}.${axis}`] = render[name]?.[axis];
  for (const [name, look] of Object.entries(looks)) {
    const key =
      typeof look === "object" && look !== null && ["end", "overLife"].find((candidate) => candidate in look);
    if (key) refuse(`${name}.${key}`, 'this spans a life, but life is "forever"');
  }
  if (
    frameCount(layer.sprite) > 1 &&
    layer.sprite.fps === undefined &&
    !layer.onUpdate.some(({ target }) => target === "frame")
  ) {
    refuse(
      "sprite.fps",
      'without it frames span a life, but life is "forever". Give a rate, or 0 to hold a frame.',
    );
  }
}

export function layerRule(layer: Layer, refuse: Refuse): void {
  timingRule(layer, refuse);
  if (layer.whenFull === "replace" && layer.capacity === undefined)
    refuse("whenFull", 'the layer needs a "capacity" at which to replace its oldest particles');
  if (layer.life === "forever") foreverRule(layer, refuse);
}
