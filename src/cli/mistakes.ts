// What the format allows, but an author seldom means.
import type { Effect, Layer } from "sparkdrift";
import { unusedKeys } from "../format/unused-keys.js";
import { layersOf } from "./layers.js";

type Mistake = [key: string, problem: string];
type Rule = (layer: Layer) => (Mistake | false)[];

/** The plain numbers of a literal or a range. */
function numbersOf(value: unknown): number[] {
  return [value].flat().filter((each) => typeof each === "number");
}

function isAlways(look: unknown, test: (value: number) => boolean): boolean {
  const { start, end = start } = (Object(look).start === undefined ? { start: look } : look) as Record<
    string,
    unknown
  >;
  return [start, end].flat().every((each) => typeof each === "number" && test(each));
}

/** A falling pair is written as a change; one who means a range puts the smaller first. */
const rangeForFade: Rule = (layer) =>
  (["alpha", "size"] as const).map((key) => {
    const [from, to] = numbersOf(layer[key]);
    const fade = `{ "start": ${from}, "end": ${to} }`;
    return (
      from > to && [
        key,
        `[${from}, ${to}] is a range, drawn once for each particle, not a fade. For a fade, write ${fade}.`,
      ]
    );
  });

const neverSeen: Rule = (layer) => {
  const isFree = layer.onSpawn || layer.onUpdate || layer.subEmitters || layer.render?.mode === "none";
  return (["alpha", "size", "life"] as const).map(
    (key) =>
      !isFree &&
      isAlways(layer[key], (value) => value === 0) && [key, "it is always 0, so no particle is seen."],
  );
};

const radians: Rule = ({ rotation, spin, spread, shape }) => {
  const { angle, arc } = (shape ?? {}) as Record<string, unknown>;
  return Object.entries({ rotation, spin, spread, "shape.angle": angle, "shape.arc": arc }).map(
    ([key, value]) => {
      const quarters = numbersOf(value).find((each) =>
        [1, 2, 4, 8].some((n) => Math.abs(Math.abs(each) - (n * Math.PI) / 4) < 0.004),
      );
      return (
        quarters !== undefined && [
          key,
          `${quarters} looks like radians, but angles are degrees. Did you mean ${Math.round(quarters / (Math.PI / 4)) * 45}?`,
        ]
      );
    },
  );
};

const milliseconds: Rule = ({ life, delay }) =>
  Object.entries({ life, delay }).map(
    ([key, value]) =>
      isAlways(value, (seconds) => seconds >= 500) && [
        key,
        `${JSON.stringify(value)} looks like milliseconds, but times are seconds.`,
      ],
  );

const endlessGrowth: Rule = (layer) => {
  const flows = layer.emit?.rate && (layer.duration === undefined || layer.loop);
  const removes = (layer.behaviors ?? []).some(({ type }) => type === "collector" || type === "collider");
  const isBounded =
    (layer.capacity ?? layer.emit?.total) !== undefined || layer.killWhen || layer.energy || removes;
  return [
    !!flows &&
      layer.life === "forever" &&
      !isBounded && [
        "life",
        'births never end and "forever" particles never die. Give the layer a capacity.',
      ],
  ];
};

const RULES = [rangeForFade, neverSeen, radians, milliseconds, endlessGrowth];

export function likelyMistakes(effect: Effect): string[] {
  const mistakes = layersOf(effect).flatMap(([prefix, layer]) =>
    RULES.flatMap((rule) => rule(layer)).flatMap((mistake) =>
      mistake ? `${prefix}${mistake[0]}: ${mistake[1]}` : [],
    ),
  );
  return [...mistakes, ...unusedKeys(effect).map(({ path, message }) => `${path}: ${message}`)];
}
