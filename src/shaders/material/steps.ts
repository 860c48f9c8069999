// A pixel program's steps as GLSL statements. Step n gives `valueN`. If that may stand for NaN, `isNumberN` says
// whether it does not, and if it leads to a texture's coordinate, `slopeN` is about its change from pixel to pixel.
import type { PixelCode, PixelStep } from "../../format/material/program.js";
import { DOMAINS, TESTS, VALUES } from "./functions.js";

/** A texture's coordinate is as steep after these as before. Any other function is taken to be level. */
// prettier-ignore
const KEEPS_SLOPE = [
  "+", "-", "-()", "%", "mod", "fract", "abs", "min", "max", "clamp", "mix", "?", "length", "sin", "cos", "finite",
];

export function valueName(place: number): string {
  return `value${place}`;
}

function sourceGlsl({ op, args, index = 0 }: PixelStep): string | undefined {
  if (op === "number") return `pixelNumbers${index >> 4}[${(index >> 2) & 3}][${index & 3}]`;
  if (op === "input") return `particleInputs${index >> 2}.${"xyzw"[index & 3]}`;
  if (op === "channel") return `${valueName(args[0])}.${"xyzw"[index]}`;
  if (op === "facing") return "min(abs(dot(normal, normalizeOr(eye.xyz - position * eye.w, normal))), 1.0)";
  return op === "u" ? "pixelUv.x" : op === "v" ? "pixelUv.y" : undefined;
}

/** They follow the setting of `pixelUv`, its `pixelSlopes`, and `particleInputs1` and the rest. */
export function stepsGlsl({ steps }: PixelCode): string[] {
  const lines: string[] = [];
  const checks: (string | undefined)[] = [];
  const slopes = new Map<number, string | undefined>();
  const declare = (type: string, name: string, value: string): string => {
    lines.push(`${type} ${name} = ${value};`);
    return name;
  };

  function slopeGlsl({ op, args }: PixelStep): string | undefined {
    if (op === "u" || op === "v") return op === "u" ? "pixelSlopes.x" : "pixelSlopes.y";
    const [a, b] = args.map(valueName);
    const scaled = (place: number, scale: (slope: string) => string): string | undefined => {
      const slope = slopeOf(place);
      return slope && scale(slope);
    };
    if (op === "/") return scaled(args[0], (slope) => `quotient(${slope}, abs(${b}))`);
    const parts =
      op === "*"
        ? [b, a].map((other, side) => scaled(args[side], (slope) => `bounded(${slope} * abs(${other}))`))
        : KEEPS_SLOPE.includes(op)
          ? args.map(slopeOf)
          : [];
    return parts.reduce((most, part) => (most && part ? `max(${most}, ${part})` : (most ?? part)), undefined);
  }

  function slopeOf(place: number): string | undefined {
    if (!slopes.has(place)) {
      const slope = slopeGlsl(steps[place]);
      slopes.set(place, slope && declare("float", `slope${place}`, slope));
    }
    return slopes.get(place);
  }

  function texelGlsl({ op, args, index }: PixelStep): string {
    const [u, v] = args.map(valueName);
    // A coordinate that is taken to be level may not be, so it keeps the slope that it began with.
    const [across, up] = args.map((place, axis) => slopeOf(place) ?? `pixelSlopes.${"xy"[axis]}`);
    const where = `vec2(${u}, 1.0 - ${v}), 1.0 / max(vec2(${across}, ${up}), 1e-6)`;
    if (op === "sprite") return `straight(readSprite(${where}, offset, width))`;
    return `straight(readImage(pixelTexture${index}, pixelCell${index}, ${where}, vec2(${op === "sample" ? "1.0" : "0.0"})))`;
  }

  /** The value, and the conditions for it to be a number. */
  function numberGlsl({ op, args }: PixelStep): [value: string, ...conditions: (string | undefined)[]] {
    const names = args.map(valueName);
    const given = args.map((place) => checks[place]);
    const known = given.filter(Boolean).join(" && ");
    const unlessNaN = (value: string): string => (known ? `(${known} ? ${value} : 0.0)` : value);
    const [first, second] = names.map((name, at) => `(${given[at] ? `${given[at]} && ` : ""}${name} != 0.0)`);
    if (op === "!") return [`float(!${first})`];
    if (op === "&&" || op === "||") return [`float(${first} ${op} ${second})`];
    if (op === "!=") return [`1.0 - ${unlessNaN(`float(${names[0]} == ${names[1]})`)}`];
    if (op === "?") {
      const [, yes, no] = given;
      return [
        `${first} ? ${names[1]} : ${names[2]}`,
        (yes ?? no) && `(${first} ? ${yes ?? true} : ${no ?? true})`,
      ];
    }
    const test = TESTS[op];
    return test ? [unlessNaN(test(...names))] : [VALUES[op](...names), known, DOMAINS[op]?.(...names)];
  }

  steps.forEach((step, place) => {
    if (["sprite", "sample", "lookUp"].includes(step.op))
      return declare("vec4", valueName(place), texelGlsl(step));
    const source = sourceGlsl(step);
    const [value, ...conditions] = source ? [source] : numberGlsl(step);
    declare("float", valueName(place), value);
    const check = conditions.filter(Boolean).join(" && ");
    if (check) checks[place] = declare("bool", `isNumber${place}`, check);
  });
  return lines;
}
