import fc from "fast-check";
import { createWorld, EffectError } from "sparkdrift";
import { expect, test } from "vitest";
import { expectNear, newborn } from "../playing.js";

const world = await createWorld({ seed: 1 });

function refusal(effect) {
  try {
    world.load(effect);
  } catch (error) {
    expect(error).toBeInstanceOf(EffectError);
    return error;
  }
  return undefined;
}

test.each(
  [
    [{ params: { power: 1 }, size: "2 * pwoer" }, "size", 5, 'unknown name "pwoer". Did you mean "power"?'],
    [{ layers: [{ onUpdate: ["x = 1", "y = sinn(x)"] }] }, "layers[0].onUpdate[1]", 5, 'Did you mean "sin"?'],
    [{ size: "Math.sin(1)" }, "size", 1, 'Did you mean "sin"?'],
    [{ life: "forver" }, "life", 1, 'Did you mean "forever"?'],
    [{ size: "constructor" }, "size", 1, "unknown name"],
    [{ size: "1 + __proto__" }, "size", 5, "unknown name"],
    [{ size: "toString(1)" }, "size", 1, "unknown function"],
    [{ size: "x.length" }, "size", 1, "unknown name"],
    [{ size: "random" }, "size", 1, "is a function"],
    [{ size: "clamp(x, 1)" }, "size", 1, "takes 3 arguments, found 2"],
    [{ size: "(1 + 2" }, "size", 7, 'expected ")", found the end'],
    [{ size: "1 +" }, "size", 4, "expected a number or a name"],
    [{ size: "" }, "size", 1, "found the end"],
    [{ size: "x ^ 2" }, "size", 3, "pow(a, b)"],
    [{ size: "1e99" }, "size", 1, "too large"],
    [{ size: "1 + #fff" }, "size", 5, "expected a number"],
    [{ killWhen: "y = 0" }, "killWhen", 3, '"=="'],
    [{ onSpawn: ["vy == 0"] }, "onSpawn[0]", 4, 'expected "="'],
    [{ onSpawn: [" age = 0"] }, "onSpawn[0]", 2, '"age" cannot be assigned'],
    [{ onSpawn: ["szie = 0"] }, "onSpawn[0]", 1, 'Did you mean "size"?'],
    [{ params: { size: 1 }, onSpawn: ["size = 0"] }, "onSpawn[0]", 1, "cannot be assigned"],
    [{ params: { tint: "#fff" }, size: "tint" }, "size", 1, '"tint.r"'],
    [{ emit: { rate: "1 + age" } }, "emit.rate", 5, "belongs to a particle"],
    [{ behaviors: [{ type: "flock", radius: "size" }] }, "behaviors[0].radius", 1, "belongs to a particle"],
    [{ life: "size", size: "2 * life" }, "life", 1, "Use `onSpawn`"],
    [{ size: `${"(".repeat(65)}1${")".repeat(65)}` }, "size", 65, "64 operations deep"],
    [{ size: `1${"+x".repeat(64)}` }, "size", 128, "64 operations deep"],
    [{ size: "-".repeat(1e7) }, "size", 2001, "2000 characters"],
    [{ params: { "my power": 1 } }, "params.my power", undefined, "letters, digits"],
    [{ params: { power: { value: 9, max: 1 } } }, "params.power.value", undefined, "found 9"],
    [{ params: { n: 1 }, attributes: { n: 1 } }, "attributes.n", undefined, "a param already"],
    [{ attributes: { count: 1 } }, "attributes.count", undefined, "already"],
  ].map(([effect, ...rest]) => [...rest, effect]),
)("a mistake in %s at column %s says %j", (path, column, message, effect) => {
  const error = refusal(effect);
  expect([error.path, error.column]).toEqual([path, column]);
  expect(error.message).toContain(message);
  expect(error.message.includes(`column ${column} `)).toBe(column !== undefined);
});

test("any text either compiles or is refused with a column inside it", () => {
  const words = fc.constantFrom(
    ...'x 1 .5 e ( ) , ? : - ! * % < = & | # . sin pow random constructor é " \\ \n'.split(" "),
    " ",
    "&&",
  );
  const texts = fc.oneof(
    fc.array(words, { maxLength: 8 }).map((list) => list.join("")),
    fc.string({ unit: "binary" }),
  );
  let accepted = 0;
  const property = fc.property(texts, fc.boolean(), (text, isAssignment) => {
    const source = isAssignment ? `x=${text}` : text;
    const error = refusal(isAssignment ? { onUpdate: [source] } : { killWhen: source });
    if (!error) accepted++;
    else expect(error.column >= 1 && error.column <= source.length + 1).toBe(true);
  });
  fc.assert(property, { seed: 13, numRuns: 5000 });
  expect(accepted).toBeGreaterThan(20);
});

test("a colour expression may begin with a colour", async () => {
  const { r, g, b } = await newborn(1, { color: "#ff3300 * 0.5" });
  expectNear([r[0], g[0], b[0]], [0.5, 0x33 / 255 / 2, 0], 1e-6);
});
