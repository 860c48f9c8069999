// Particle Designer's model, which Cocos and Starling share but for details.
import type { Layer } from "../../format/generated/public.js";
import { quoted } from "../../format/wording.js";
import { ImportError } from "../error.js";
import type { Fields } from "../fields.js";
import type { Shelf } from "../images/shelf.js";
import { between, formula, halfInterval, joined, tidy } from "../writing.js";
import { blendOf } from "./blend.js";
import { colorsOf, sizeOf, spriteOf } from "./looks.js";
import { motionOf } from "./motion.js";
import { varied, type Dialect, type Varied } from "./varied.js";

/** Those that Cocos and Starling ignore too, and the emitter's own place. */
// prettier-ignore
const IGNORED = [
  "sourcePositionx", "sourcePositiony", "absolutePosition", "blendAdditive", "version",
  "startScale", "startScaleVar", "endScale", "endScaleVar", "startSpin", "startSpinVar", "endSpin", "endSpinVar",
  "spriteFrameUuid", "textureUuid",
];
const FRAME = 1 / 60;
const STARLING_CAPACITY = 16383;

/** Those that draw no life are never seen, so they are taken out of the rate and the rest share the range. */
function survivors({ base, variance }: Varied): { share: number; life: Layer["life"] } {
  const [shortest, longest] = [Math.max(base - variance, 0), Math.max(base + variance, 0)];
  const share = variance > 0 ? (longest - shortest) / (2 * variance) : Math.sign(longest);
  return { share, life: between(shortest, longest) };
}

function durationOf(file: Fields, dialect: Dialect): number {
  const duration = file.number("duration", 0);
  if (dialect === "pex" ? duration < 0 || !file.has("duration") : duration === -1) return Infinity;
  if (duration > 0) return duration;
  file.warn("duration", `${duration} lasts one frame, taken as 1/60 s. For no end, write -1.`);
  return FRAME;
}

function birthsOf(file: Fields, dialect: Dialect): Layer {
  const most = Math.floor(file.number("maxParticles"));
  if (most < 0) file.refuse("maxParticles", "0 or more");
  const capacity = dialect === "pex" ? Math.min(most, STARLING_CAPACITY) : most;
  const lifespan = varied(
    file,
    file.spelling("particleLifeSpan", "particleLifespan"),
    file.spelling("particleLifespanVariance", "particleLifeSpanVariance"),
  );
  if (dialect === "pex") lifespan.base = Math.max(lifespan.base, 0.01);
  const { share, life } = survivors(lifespan);
  const seconds = durationOf(file, dialect);
  const lasting = (start = 0): number | undefined => (seconds < Infinity ? tidy(seconds - start) : undefined);
  const stated = file.number("emissionRate", 0);
  const tries = stated > 0 ? stated : (capacity - (dialect === "pex" ? 1 : 0)) / Math.abs(lifespan.base);
  const rate = tidy(tries * share);
  if (share === 0 || !(tries > 0) || lifespan.base < 0) {
    file.warn(
      share === 0 || lifespan.base < 0 ? "particleLifespan" : "maxParticles",
      "no particle is ever seen.",
    );
    return { capacity, life };
  }

  if (tries === Infinity) {
    // Each free place is filled at once. Thirty times the rate of deaths does that, and at least all in a frame.
    if (seconds < 4 * FRAME)
      file.warn(
        "particleLifespan",
        "with 0 and so short a duration, Cocos shows fewer particles the lower its frame rate: half at worst. All are shown here.",
      );
    const refill = tidy(capacity * Math.max(60, 60 / lifespan.variance));
    return { capacity, duration: lasting(), emit: { rate: refill, bursts: [{ count: capacity }] }, life };
  }

  // Starling's first birth is at 0, and Cocos's after one interval.
  const half = halfInterval(tries);
  if (dialect === "pex")
    return { capacity, duration: lasting(-(half ?? 0)), prewarm: half, emit: { rate }, life };
  const delay = half !== undefined && half < seconds ? half : undefined;
  // Cocos's clock stands still while it is full, which costs it one birth in each round. Among few, that shows.
  const skips = lifespan.variance === 0 && stated <= 0 && capacity < 100;
  const killWhen = skips ? formula`mod(id, ${capacity + 1}) == ${capacity}` : undefined;
  return { capacity, delay, duration: lasting(delay), emit: { rate }, life, killWhen };
}

export async function designerLayer(
  file: Fields,
  dialect: Dialect,
  shelf: Shelf,
  yUp?: boolean,
): Promise<Layer> {
  if (!["maxParticles", "particleLifespan", "emitterType"].some((key) => file.has(key))) {
    const keys = file.keys.slice(0, 4).map((key) => key.slice(0, 40));
    throw new ImportError(
      `This ${dialect} is not a particle emitter: it has no "maxParticles", ${keys.length > 0 ? `but keys such as ${quoted(keys)}` : "nor any other key"}.`,
    );
  }
  const textured = await spriteOf(file, dialect, shelf);
  const layer = joined(
    { name: file.text("configName") },
    birthsOf(file, dialect),
    motionOf(file, dialect, yUp),
    sizeOf(file, dialect),
    colorsOf(file, dialect),
    textured.layer,
    blendOf(file, textured),
  );
  file.skip(...IGNORED);
  file.warnOfUnread();
  return layer;
}
