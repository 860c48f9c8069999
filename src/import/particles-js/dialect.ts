// The two libraries share most keys, but neither their defaults nor all their laws.
import type { Fields } from "../fields.js";
import { Options, type Dialect } from "./options.js";

/** Older versions of tsParticles also read the keys of particles.js, so its own decide. */
const TSPARTICLES_KEYS =
  /^(key|emitters|background|fullScreen|fpsLimit|detectRetina|detectsOn|links|lineLinked|outModes?|onHover|onClick|animation|paint|options|quantity|area|min|preset|rotate|gravity|life)$/;
const CLASSIC_KEYS = /^(\w+_\w+|onhover|onclick|anim)$/;

function keysIn(value: unknown, depth: number): string[] {
  if (depth === 0 || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => [key, ...keysIn(each, depth - 1)]);
}

export function dialectOf(config: Record<string, unknown>): Dialect {
  const keys = keysIn(config, 4);
  if (keys.some((key) => TSPARTICLES_KEYS.test(key))) return "tsparticles";
  // Without this flag, nothing moves in tsParticles.
  const moves = Object(Object(config.particles).move).enable !== undefined;
  return moves && !keys.some((key) => CLASSIC_KEYS.test(key)) ? "tsparticles" : "particles.js";
}

const CLASSIC = {
  particles: {
    number: { value: 400, density: { enable: true, area: 800 } },
    shape: { stroke: { color: "#ff0000" } },
    opacity: { animation: { speed: 2, minimumValue: 0 } },
    size: { value: 20, animation: { speed: 20, minimumValue: 0 } },
    links: { enable: true },
    move: { enable: true },
  },
  interactivity: {
    events: { onHover: { enable: true, mode: "grab" }, onClick: { enable: true, mode: "push" } },
    modes: { bubble: { size: 80 } },
  },
};

const VERSION_3 = { particles: { opacity: { animation: { speed: 2 } }, size: { animation: { speed: 5 } } } };

/** Where they differ from those of tsParticles 4, which has `paint`. */
export function defaultsOf(dialect: Dialect, file: Fields): Options {
  if (dialect === "particles.js") return new Options(file.beside(CLASSIC));
  return new Options(file.beside("paint" in Object(file.raw("particles")) ? {} : VERSION_3));
}
