import type { Layer } from "../../format/generated/public.js";
import { SHORTEST_PERIOD } from "../../format/limits.js";
import type { Fields } from "../fields.js";
import type { Shelf } from "../images/shelf.js";
import { between, formula, halfInterval, joined, tidy } from "../writing.js";
import { artOf } from "./art.js";
import { readBehaviors } from "./behaviors.js";
import { readEase } from "./curves.js";
import { LEGACY_KEYS, readLegacy } from "./legacy.js";
import { looksOf } from "./looks.js";
import { motionOf } from "./motion.js";
import { mentionOf, pairOf } from "./settings.js";
import { spawnOf } from "./spawn.js";

/** Single births that are further apart than this read better as bursts than as a rate. */
const SLOW = 0.25;

function positive(file: Fields, key: string, fallback: number): number {
  const value = file.number(key, 0);
  return value > 0 ? value : fallback;
}

/** Each wave first takes its interval off the emitter's life, and Pixi's rounding decides the last one. */
function wavesIn(seconds: number, interval: number): number {
  if (seconds / interval > 1e5) return Math.ceil(seconds / interval) - 1;
  let waves = 0;
  for (let left = seconds - interval; left > 0; left -= interval) waves++;
  return waves;
}

function birthsOf(file: Fields, perWave: number): Layer {
  const interval = positive(file, "frequency", 1);
  const seconds = positive(file, "emitterLifetime", Infinity);
  const waves = wavesIn(seconds, interval);
  if (!file.flag("emit", true))
    file.warn(
      "emit",
      "an effect always starts when it is played. Call stop() on its emitter to hold it back.",
    );
  if (waves === 0) {
    file.warn("emitterLifetime", "it is no longer than `frequency`, so nothing is ever emitted, as in Pixi.");
    return {};
  }
  if (interval >= SHORTEST_PERIOD && (perWave > 1 || interval > SLOW)) {
    const repeats = waves === 1 ? {} : { cycles: waves < Infinity ? waves : ("forever" as const), interval };
    return { emit: { bursts: [{ count: perWave, ...repeats }] } };
  }
  // Pixi's first birth is at 0.
  const rate = tidy(perWave / interval);
  return {
    duration: waves < Infinity ? tidy(waves * interval) : undefined,
    prewarm: halfInterval(rate),
    emit: { rate },
  };
}

function lifeOf(file: Fields): Layer {
  if (!file.has("lifetime")) file.refuse("lifetime", "{ min, max } in seconds");
  const lifetime = file.group("lifetime");
  const life = between(lifetime.number("min"), lifetime.number("max"), 0);
  const chance = positive(file, "spawnChance", 1);
  return { life: chance < 1 ? formula`random() < ${chance} ? ${life} : 0` : life };
}

export async function pixiLayer(file: Fields, form: "pixi" | "pixi-legacy", shelf: Shelf): Promise<Layer> {
  const settings = form === "pixi" ? readBehaviors(file, shelf) : readLegacy(file, shelf.names);
  const perWave = Math.ceil(positive(file, "particlesPerWave", 1));
  const ease = readEase(file);
  const spawn = spawnOf(settings.spawn, pairOf(file.group("pos"), "x", "y"), perWave);
  const art = await artOf(
    settings.art ?? { type: "random", names: shelf.names, mention: mentionOf(file, "textures") },
    shelf,
  );
  const layer = joined(
    { capacity: Math.ceil(positive(file, "maxParticles", 1000)) },
    birthsOf(file, perWave),
    lifeOf(file),
    spawn.layer,
    motionOf(settings, spawn.heading, ease),
    looksOf(settings, art.width, ease),
    art.layer,
    { render: file.flag("addAtBack") ? { sort: "oldestInFront" } : undefined },
  );
  file.skip("autoUpdate", ...LEGACY_KEYS);
  file.warnOfUnread();
  return layer;
}
