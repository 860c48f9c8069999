// The colours that calls take.
import { colorProblem, toHexColor } from "../format/colors.js";
import { writeHexColor, type NumberTarget } from "../format/values.js";
import { refuse } from "./arguments.js";

/** three's `Color`. Its own channels are in three's working colour space, which is linear. */
interface ThreeColor {
  readonly isColor: boolean;
  getRGB(target: never, colorSpace: never): unknown;
}

/** Pixi's `Color`, which is sRGB. */
interface PixiColor {
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly alpha: number;
  toNumber(): number;
}

/** Hex text, a CSS name, `rgb()` or `hsl()`; a number such as `0xff8800`; or three's or Pixi's `Color`. */
export type ColorLike = string | number | ThreeColor | PixiColor;

const EXPECTED = 'a colour such as "#ff8800", "orange" or 0xff8800, or three\'s or Pixi\'s Color';

/** Holds a `Color`'s channels until they are checked. */
const channels = { r: NaN, g: NaN, b: NaN, a: NaN };

/** Fills `channels` with sRGB, and tells whether the object is a `Color`. */
function loadChannels(color: Partial<ThreeColor & PixiColor>): boolean {
  if (color.isColor && typeof color.getRGB === "function") {
    // three converts by its own `ColorManagement`, which an application may have turned off.
    color.getRGB(channels as never, "srgb" as never);
    channels.a = 1;
    return true;
  }
  if (typeof color.toNumber !== "function" || !("alpha" in color)) return false;
  channels.r = color.red as number;
  channels.g = color.green as number;
  channels.b = color.blue as number;
  channels.a = color.alpha as number;
  return true;
}

/**
 * Writes red, green, blue and alpha (sRGB, from 0 to 1) at `at`, or throws before it writes any.
 * It allocates nothing for a number, a `Color` or hex text.
 */
export function readColor(what: string, value: unknown, into: NumberTarget, at: number): void {
  if (typeof value === "string") {
    const hex = toHexColor(value);
    if (hex === undefined) throw new TypeError(`${what}: ${colorProblem(value)}`);
    writeHexColor(hex, into, at);
  } else if (typeof value === "number") {
    if (value !== (value & 0xffffff)) refuse(what, "a whole number from 0x000000 to 0xffffff", value);
    into[at] = (value >> 16) / 255;
    into[at + 1] = ((value >> 8) & 255) / 255;
    into[at + 2] = (value & 255) / 255;
    into[at + 3] = 1;
  } else {
    if (typeof value !== "object" || value === null || !loadChannels(value)) refuse(what, EXPECTED, value);
    const { r, g, b, a } = channels;
    if (!Number.isFinite(r + g + b + a)) refuse(what, "a Color with finite channels", r + g + b + a);
    into[at] = Math.min(Math.max(r, 0), 1);
    into[at + 1] = Math.min(Math.max(g, 0), 1);
    into[at + 2] = Math.min(Math.max(b, 0), 1);
    into[at + 3] = Math.min(Math.max(a, 0), 1);
  }
}
