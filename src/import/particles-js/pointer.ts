// The hover and click modes that act on living particles.
import type { Layer } from "../../format/generated/public.js";
import { found } from "../../format/wording.js";
import { formula, joined } from "../writing.js";
import { paintOf, tinted } from "./color.js";
import { PACE } from "./motion.js";
import { FPS, type Dialect, type Options } from "./options.js";
import { mean } from "./values.js";

export interface Interactivity {
  hover: Set<string>;
  click: Set<string>;
  modes: Options;
  parallax?: Options;
}

const HOVER_MODES = ["attract", "bounce", "bubble", "grab", "parallax", "repulse", "slow", "trail"];
const CLICK_MODES = ["attract", "bubble", "emitter", "emitters", "pause", "push", "remove", "repulse"];

const POINTER = ["pointerX", "pointerY"];
const CLICK = ["click.x", "click.y"];
const TO_POINTER = "length(x - pointerX, y - pointerY)";
const TO_CLICK = "length(x - click.x, y - click.y)";

/** Seconds since the last click, or long ago for a particle that is younger. */
const CLICK_CLOCK: Layer = {
  attributes: { clicks: "click.z", sinceClick: 1e9 },
  onUpdate: ["sinceClick = clicks == click.z ? sinceClick + dt : dt", "clicks = click.z"],
};

/** tsParticles's easings, as formulas of 1 − t. */
const EASINGS: Record<string, (rest: string) => string> = {
  "ease-out-quad": (rest) => `1 - pow(${rest}, 2)`,
  "ease-out-cubic": (rest) => `1 - pow(${rest}, 3)`,
  "ease-out-quart": (rest) => `1 - pow(${rest}, 4)`,
  "ease-out-quint": (rest) => `1 - pow(${rest}, 5)`,
  "ease-out-sine": (rest) => `cos(${rest} * pi / 2)`,
  "ease-out-circ": (rest) => `sqrt(max(1 - pow(${rest}, 2), 0))`,
  "ease-out-expo": (rest) => `1 - exp2(10 * (${rest} - 1))`,
  "ease-out-back": (rest) => `1 - 2.70158 * pow(${rest}, 3) + 1.70158 * pow(${rest}, 2)`,
  "ease-out-linear": (rest) => `1 - ${rest}`,
};

function modesOf(event: Options | undefined, known: string[]): Set<string> {
  const names = (event?.each("mode") ?? []).flatMap(([holder, key]) => {
    const mode = holder.text(key)!;
    if (!known.includes(mode) && mode !== "none") holder.lacks(key, `the mode ${found(mode)}`);
    return known.includes(mode) ? mode : [];
  });
  return new Set(names);
}

export function interactivityOf(interactivity: Options): Interactivity {
  const events = interactivity.group("events");
  const modes = interactivity.group("modes");
  const onHover = events.feature("onHover");
  const hover = modesOf(onHover, HOVER_MODES);
  interactivity.skip("detectsOn", "detect_on", "mouse");
  events.skip("resize");
  modes.skip(...modes.keys);
  const parallax = hover.has("parallax") ? modes.group("parallax") : onHover?.feature("parallax");
  return { hover, click: modesOf(events.feature("onClick"), CLICK_MODES), modes, parallax };
}

/** Both libraries move a particle, and leave its velocity alone. `way` is the distance from (x, y), in pixels. */
function displaced(way: string, [x, y]: string[]): Layer {
  return {
    attributes: { shove: 0 },
    onUpdate: [
      `shove = (${way}) / max(length(x - ${x}, y - ${y}), 0.001)`,
      `x += shove * (x - ${x})`,
      `y += shove * (y - ${y})`,
    ],
  };
}

function pushOf(mode: Options, isPull: boolean, distance: string, when: string): string {
  const radius = Math.max(mode.number("distance", 200), 1e-3);
  const ease = EASINGS[mode.choice("easing", ...Object.keys(EASINGS))](formula`${distance} / ${radius}`);
  const strength = mode.number("speed", 1) * mode.number("factor", isPull ? 1 : 100);
  const step = formula`clamp(${strength} * (${ease}), ${Number(isPull)}, ${mode.number("maxSpeed", 50)}) * ${FPS} * dt`;
  mode.skip("duration", "divs");
  return formula`${when} && ${distance} < ${radius} ? ${isPull ? `-min(${step}, ${distance})` : step} : 0`;
}

/**
 * Within its reach, a click replaces a particle's velocity with k / d² outward, so d³ grows steadily. Beyond it, the
 * particle keeps the last of that speed until the time is over.
 */
function blastOf(mode: Options, moveSpeed: number): Layer {
  const k = Math.min((Math.max(mode.number("distance", 200), 0) / 6) ** 3, 1e9);
  const [reach, pace] = [Math.sqrt(k), Math.min(Math.abs(mode.number("speed", 1) * moveSpeed) * PACE, 1e6)];
  mode.skip("easing", "factor", "maxSpeed", "divs");
  const near = formula`pow(pow(${TO_CLICK}, 3) + ${3 * k * pace} * dt, 1 / 3) - ${TO_CLICK}`;
  return joined(
    {
      attributes: { blasted: 0 },
      onUpdate: [
        formula`blasted = sinceClick < ${mode.number("duration", 0.4)} && (blasted || ${TO_CLICK} < ${reach})`,
        "x -= blasted * vx * dt",
        "y -= blasted * vy * dt",
      ],
    },
    displaced(formula`blasted ? max(${near}, ${pace} * dt) : 0`, CLICK),
  );
}

/** The pointer is a disc of that radius, which a particle hits 10 pixels early. Each has the mass of its area. */
function reboundOf(mode: Options): Layer {
  const radius = Math.max(mode.number("distance", 200), 0);
  const approach = `min(vx * (x - pointerX) + vy * (y - pointerY), 0) / pow(${TO_POINTER}, 2)`;
  const rebound = formula`2 / (1 + pow(size / ${2 * radius}, 2))`;
  return {
    attributes: { shove: 0 },
    onUpdate: [
      formula`shove = hasPointer && ${TO_POINTER} < ${radius + 10} ? ${rebound} * ${approach} : 0`,
      "vx -= shove * (x - pointerX)",
      "vy -= shove * (y - pointerY)",
    ],
  };
}

export function isPushed({ hover, click }: Interactivity): boolean {
  return hover.has("repulse") || hover.has("attract") || click.has("attract");
}

export function pointerMotionOf({ hover, click, modes, parallax }: Interactivity, moveSpeed: number): Layer {
  const parts: Layer[] = readsClicks(click) ? [CLICK_CLOCK] : [];
  for (const name of ["repulse", "attract"]) {
    const isPull = name === "attract";
    if (hover.has(name))
      parts.push(displaced(pushOf(modes.group(name), isPull, TO_POINTER, "hasPointer"), POINTER));
    else if (click.has(name)) {
      const mode = modes.group(name);
      const lasts = formula`sinceClick < ${mode.number("duration", 0.4)}`;
      parts.push(isPull ? displaced(pushOf(mode, true, TO_CLICK, lasts), CLICK) : blastOf(mode, moveSpeed));
    }
  }
  if (hover.has("bounce")) parts.push(reboundOf(modes.group("bounce")));
  if (hover.has("slow")) {
    const slow = modes.group("slow");
    const radius = slow.number("radius", 200);
    const lost = formula`hasPointer && ${TO_POINTER} < ${radius} ? 1 - ${TO_POINTER} / ${radius * slow.number("factor", 3)} : 0`;
    parts.push({
      attributes: { shove: 0 },
      onUpdate: [`shove = ${lost}`, "x -= shove * vx * dt", "y -= shove * vy * dt"],
    });
  }
  if (parallax) {
    const kept = 1 - 1 / Math.max(parallax.number("smooth", 10), 1);
    const follow = (axis: string): string =>
      formula`parallax${axis} = hasPointer ? mix(pointer${axis} * radius / ${parallax.number("force", 2)}, parallax${axis}, pow(${kept}, ${FPS} * dt)) : parallax${axis}`;
    parts.push({
      attributes: { parallaxX: 0, parallaxY: 0 },
      onUpdate: [..."XY"].map(follow),
      offset: { x: "parallaxX", y: "parallaxY" },
    });
  }
  return joined(...parts);
}

export function readsClicks(click: Set<string>): boolean {
  return ["repulse", "attract", "bubble"].some((mode) => click.has(mode));
}

export interface Bubble {
  /** Sets the attribute `swell`, from 0 to 1. */
  layer: Layer;
  /** A formula for the attribute `radius` or `opacity`, whose greatest value is given. */
  swollen(name: "radius" | "opacity", max: number): string;
  recolors?: Layer;
}

export function bubbleOf({ hover, click, modes }: Interactivity, dialect: Dialect): Bubble | undefined {
  if (!hover.has("bubble") && !click.has("bubble")) return undefined;
  const mode = modes.group("bubble");
  const [distance, duration] = [mode.number("distance", 200), mode.number("duration", 0.4)];
  const isClassic = dialect === "particles.js";
  const isHover = hover.has("bubble");
  // particles.js shrinks a clicked bubble as slowly as it grew, and tsParticles at once.
  const pulse = isClassic
    ? formula`max(1 - abs(1 - sinceClick / ${duration}), 0)`
    : formula`(sinceClick < ${duration}) * sinceClick / ${duration}`;
  const swell = isHover
    ? formula`hasPointer * max(1 - ${TO_POINTER} / ${distance}, 0)`
    : formula`(${TO_CLICK} < ${distance}) * ${pulse}`;
  const paint = paintOf(mode);
  const amount = mode.flag("mix") ? "swell" : "swell > 0";
  mode.skip("speed", "divs");
  return {
    layer: { attributes: { swell: 0 }, onUpdate: [`swell = ${swell}`] },
    recolors: tinted(paint, "swell", amount),
    swollen(name, max) {
      const key = name === "radius" ? "size" : name;
      const goal = mean(mode.range(key, max));
      if (goal === max || (goal === 0 && name === "opacity" && isHover && !isClassic)) return name;
      if (!isHover || (isClassic && name === "radius" && goal < max))
        return formula`mix(${name}, ${goal}, swell)`;
      if (goal < max) return formula`max(${name} - ${max - goal} * swell, min(${goal}, ${name}))`;
      if (!isClassic) return formula`(${name} + ${goal - max} * swell)`;
      return name === "radius" ? formula`(radius + ${goal} * swell)` : formula`max(opacity, ${goal} * swell)`;
    },
  };
}
