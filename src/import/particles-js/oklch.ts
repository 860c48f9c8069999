// CSS's oklch(), by Ottosson's matrices from Oklab to linear sRGB. A colour outside sRGB is clipped.
import { hexOf } from "../writing.js";

const OKLCH = /^oklch\(\s*(\d*\.?\d+)(%?)\s+(\d*\.?\d+)(%?)\s+(-?\d*\.?\d+)(?:deg)?\s*(?:\/[^)]*)?\)$/i;
const TO_CONES = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const TO_LINEAR = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

const times = (matrix: number[][], [x, y, z]: number[]): number[] =>
  matrix.map(([a, b, c]) => a * x + b * y + c * z);

/** `undefined` for any other text. Alpha is dropped. */
export function oklchToHex(text: string): string | undefined {
  const match = OKLCH.exec(text.slice(0, 100));
  if (!match) return undefined;
  const lightness = Number(match[1]) * (match[2] ? 0.01 : 1);
  const chroma = Number(match[3]) * (match[4] ? 0.004 : 1);
  const hue = (Number(match[5]) * Math.PI) / 180;
  const cones = times(TO_CONES, [lightness, chroma * Math.cos(hue), chroma * Math.sin(hue)]).map(
    (root) => root ** 3,
  );
  return hexOf(
    times(TO_LINEAR, cones).map((linear) =>
      linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear,
    ),
  );
}
