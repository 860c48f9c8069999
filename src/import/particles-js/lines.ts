// The lines between particles, and those behind them.
import type { Layer } from "../../format/generated/public.js";
import { clamp, tidy } from "../writing.js";
import { colorsOf, colorValueOf, RANDOM } from "./color.js";
import { FPS, type Options } from "./options.js";
import type { Interactivity } from "./pointer.js";
import { mean } from "./values.js";

/** A trail that fades by 1 / length in each frame, over three times that many frames. */
const FADE = [1, 0.47, 0.22, 0.1, 0];
const LONGEST_TRAIL = 10;

export function linksOf(particles: Options, { hover, modes }: Interactivity): Layer {
  const between = particles.feature("links");
  if (!between && !hover.has("grab")) return {};
  const links = particles.group("links");
  const grab = hover.has("grab") ? modes.group("grab") : undefined;
  const grabLinks = grab?.group("links");
  const own = colorsOf(links, "color");
  const grabColors = grabLinks ? colorsOf(grabLinks, "color") : [];
  const colors = between || grabColors.length === 0 ? own : grabColors;
  if (grabColors.length > 0 && String(grabColors) !== String(colors)) grabLinks!.lacks("color");
  if (colors.includes(RANDOM) && links.flag("blink")) links.lacks("blink");
  if (links.number("frequency", 1) < 1) links.lacks("frequency");
  links.leaveOut("shadow", "triangles");
  links.skip("enable", "id", "distance", "opacity", "blink", "consent");
  grabLinks?.skip("blink", "consent");
  return {
    links: {
      distance: between ? Math.max(links.number("distance", 100), 0) : 0,
      width: Math.max(links.number("width", 1), 0),
      // A "random" line mixes the colours of its particles.
      color: colors.includes(RANDOM) ? undefined : colorValueOf(colors),
      alpha: between && clamp(links.number("opacity", 1), 0, 1),
      pointerDistance: grab && Math.max(grab.number("distance", 100), 0),
      pointerAlpha: grabLinks && clamp(mean(grabLinks.range("opacity", 1)), 0, 1),
    },
  };
}

/** `move.trail` fades the whole canvas, and the effect "trail" draws a ribbon. Both become ribbons. */
export function trailOf(particles: Options): Layer {
  const fading = particles.group("move").feature("trail");
  const effect = particles.group("effect");
  const types = effect.each("type");
  effect.skip("close", "fill", "options");
  for (const [holder, key] of types) if (!["trail", "none"].includes(holder.text(key)!)) holder.lacks(key);
  const ribbon =
    types.some(([holder, key]) => holder.text(key) === "trail") && effect.group("options").group("trail");
  const frames = ribbon ? mean(ribbon.range("length", 10)) : 3 * (fading?.number("length", 10) ?? 0);
  fading?.skip("fill", "fillColor");
  if (!(frames > 0)) return {};
  const duration = tidy(clamp(frames / FPS, 0.001, LONGEST_TRAIL));
  if (ribbon) return { trail: { duration, texture: "square", alpha: ribbon.flag("fade") ? [1, 0] : 1 } };
  return { trail: { duration, texture: "square", width: 1, alpha: FADE } };
}
