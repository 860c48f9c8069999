// CSS's rgb() and hsl() with literal arguments, as in CSS Color Level 4, without `none` and `calc()`.

const NUMBER = "[+-]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:e[+-]?\\d+)?";
const PERCENTAGE = `${NUMBER}%`;
const EITHER = `${NUMBER}%?`;
const HUE = `${NUMBER}(?:deg|grad|rad|turn)?`;

const commas = (first: string, rest: string): string =>
  `${first}(?:\\s*,\\s*${rest}){2}(?:\\s*,\\s*${EITHER})?`;
const spaces = (first: string): string => `${first}(?:\\s+${EITHER}){2}(?:\\s*/\\s*${EITHER})?`;

const RGB = `rgba?\\(\\s*(?:${commas(NUMBER, NUMBER)}|${commas(PERCENTAGE, PERCENTAGE)}|${spaces(EITHER)})`;
const HSL = `hsla?\\(\\s*(?:${commas(HUE, PERCENTAGE)}|${spaces(HUE)})`;

export const COLOR_FUNCTION = new RegExp(`^(?:${RGB}|${HSL})\\s*\\)$`, "i");
/** Text that is meant as one colour function, whether or not its arguments are valid. */
export const COLOR_CALL = /^(?:rgb|hsl)a?\([^()]*\)$/i;
export const COLOR_FUNCTION_SUMMARY =
  'a colour of plain numbers, such as "rgb(255 128 0 / 50%)" or "hsl(30, 100%, 50%)"';

const DEGREES: Record<string, number> = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

/** From 0 to 1, where a plain number of `full` is 100%. */
function fraction(argument: string, full: number): number {
  return clamp(parseFloat(argument) / (argument.endsWith("%") ? 100 : full));
}

/** The specification's `hslToRgb`. */
function hslToRgb([hue, saturation, lightness]: string[]): number[] {
  const degrees = (parseFloat(hue) * DEGREES[/[a-z]+$/.exec(hue)?.[0] ?? "deg"]) % 360 || 0;
  const light = fraction(lightness, 100);
  const amplitude = fraction(saturation, 100) * Math.min(light, 1 - light);
  return [0, 8, 4].map((offset) => {
    const k = (offset + 12 + degrees / 30) % 12;
    return light - amplitude * Math.max(-1, Math.min(k - 3, 9 - k, 1));
  });
}

/** As `#rrggbb`, or `#rrggbbaa` if it is not opaque. `undefined` for any other text. */
export function colorFunctionToHex(text: string): string | undefined {
  if (!COLOR_FUNCTION.test(text)) return undefined;
  const [name, ...args] = text.toLowerCase().split(/[\s(,/)]+/);
  const rgb = name[0] === "h" ? hslToRgb(args) : args.slice(0, 3).map((each) => fraction(each, 255));
  const alpha = fraction(args[3] || "1", 1);
  // The epsilon rounds an exact half upward, as browsers do, when floating point leaves it just below.
  const bytes = (alpha < 1 ? [...rgb, alpha] : rgb).map((each) => Math.round(each * 255 + 1e-9));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
