import fc from "fast-check";

const number = fc.oneof(
  fc.integer({ min: -20, max: 400 }).map(String),
  fc.integer({ min: 0, max: 1000 }).map((n) => String(n / 1000)),
  fc.constantFrom(".5", "+7", "1e2", "25E-2", "-725.5"),
);
const withUnit = (...units) => fc.tuple(number, fc.constantFrom(...units)).map((parts) => parts.join(""));
const either = withUnit("", "%", "%");

/** rgb() and hsl() in both syntaxes. About half of them are malformed. */
export const colorFunctions = fc
  .tuple(
    fc.mixedCase(fc.constantFrom("rgb", "rgba", "hsl", "hsla")),
    withUnit("", "", "", "%", "%", "deg", "turn", "rad", "grad"),
    fc.tuple(either, either),
    fc.option(either, { nil: "", freq: 2 }),
    fc.constantFrom([", ", ", "], [",", " ,"], [" ", " / "], [" ", " / "], ["  ", "/"], [" ", ", "]),
    fc.constantFrom("", " "),
  )
  .map(
    ([name, first, rest, alpha, [between, beforeAlpha], pad]) =>
      `${name}(${pad}${[first, ...rest].join(between)}${alpha && beforeAlpha + alpha}${pad})`,
  );
