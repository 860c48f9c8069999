import fc from "fast-check";
import { expect, test } from "vitest";
import { toHexColor } from "../../src/format/colors.js";
import { COLOR_NAMES } from "../../src/format/generated/color-names.js";
import { parseColor } from "../../src/format/values.js";
import { colorFunctions } from "./color-texts.js";

const probe = document.body.appendChild(document.createElement("i"));

/** Red, green, blue and alpha, from 0 to 255. */
function computed(text) {
  probe.style.color = text;
  const [r, g, b, a = 1] = getComputedStyle(probe)
    .color.match(/[\d.]+/g)
    .map(Number);
  return [r, g, b, Math.round(a * 255)];
}

const bytesOf = (text) => parseColor(toHexColor(text)).map((channel) => Math.round(channel * 255));

test("CSS's 148 names and `transparent` are the browser's colours, in any case", () => {
  const names = COLOR_NAMES.match(/(?<= )[a-z]+/g);
  expect(new Set(names).size).toBe(149);
  for (const name of names) expect(bytesOf(name.toUpperCase()), name).toEqual(computed(name));
});

test("hex colours of every length are the browser's", () => {
  const hex = fc.stringMatching(/^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$/);
  fc.assert(
    fc.property(hex, (text) => void expect(bytesOf(text)).toEqual(computed(text))),
    { seed: 1, numRuns: 300 },
  );
});

test("rgb() and hsl() are valid where the browser takes them, and are its colours", () => {
  let valid = 0;
  const property = fc.property(colorFunctions, (text) => {
    expect(toHexColor(text) !== undefined).toBe(CSS.supports("color", text));
    if (!CSS.supports("color", text)) return;
    // Chromium clamps a saturation or lightness above 100% in some spellings only. The library always does.
    const [name, , ...rest] = text.split(/[\s(,/)]+/);
    if (/^h/i.test(name) && rest.slice(0, 2).some((each) => parseFloat(each) > 100)) return;
    valid++;
    const theirs = computed(text);
    // The browser works in f32, so it may round a half the other way.
    bytesOf(text).forEach((byte, at) => expect(Math.abs(byte - theirs[at])).toBeLessThanOrEqual(1));
  });
  fc.assert(property, { seed: 2, numRuns: 3000 });
  expect(valid).toBeGreaterThan(500);
});

test.each([
  "hsl(30, 100%, 50%)",
  "hsl(120 100% 25%)",
  "hsl(0 0% 50%)",
  "hsl(0, 150%, 30%)",
  "rgb(50% 10% 30% / 0.5)",
  "rgb(0.5 1.5 2.5)",
])("%s is rounded and clamped as the browser does", (text) => expect(bytesOf(text)).toEqual(computed(text)));
