// The colours of a stage and a renderer, which take whatever the world's calls take.
import { readColor, type ColorLike } from "../world/colors.js";
import type { Field } from "./live.js";

export type Rgb = [number, number, number];
export type Rgba = [number, number, number, number];

const channels = new Float64Array(4);

function hexOfChannels(): string {
  const digits = Array.from(channels, (channel) =>
    Math.round(255 * channel)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${digits.slice(0, digits[3] === "ff" ? 3 : 4).join("")}`;
}

/** Text is kept as it is. Anything else is kept as hex text, so that a later change to a `Color` does not show. */
export function colorField(fallback: string): Field<string> {
  return (what, color = fallback) => {
    readColor(what, color, channels, 0);
    return typeof color === "string" ? color : hexOfChannels();
  };
}

export function premultiplied(background: string): Rgba {
  readColor("background", background, channels, 0);
  const [r, g, b, a] = channels;
  return [r * a, g * a, b * a, a];
}

/**
 * For a colour that is given in every frame. The result is reused. Text is parsed only when it changes, because a name
 * or `rgb()` allocates; a `Color` may have changed in place, and is read each time.
 */
export function rgbReader(what: string): (color: ColorLike) => Rgb {
  const rgb: Rgb = [0, 0, 0];
  let last: ColorLike | undefined;
  return (color) => {
    if (typeof color === "string" && color === last) return rgb;
    readColor(what, color, channels, 0);
    last = color;
    for (let index = 0; index < 3; index++) rgb[index] = channels[index];
    return rgb;
  };
}
