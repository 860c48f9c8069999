// A whole particles.js or tsParticles config. It becomes layers in CSS pixels, from the centre of the view.
import { isObject } from "../../format/check.js";
import type { Effect, Layer } from "../../format/generated/public.js";
import type { PageSettings } from "../../format/page.js";
import { ImportError } from "../error.js";
import type { Fields } from "../fields.js";
import { checkLimit } from "../limits.js";
import { clamp, formula, hexOf, joined, tidy } from "../writing.js";
import { channelsOf, CLEAR, colorsOf, isConstant } from "./color.js";
import { defaultsOf } from "./dialect.js";
import { particlesOf, pointerSourceOf, sourceOf, type Source } from "./emitters.js";
import { isSwitchedOn, Options, type Dialect } from "./options.js";
import { sharesOf, type Context } from "./particles.js";
import { interactivityOf, readsClicks } from "./pointer.js";
import { mean } from "./values.js";

/** They choose the box, the frame rate and when to sleep, which are the page's business. */
// prettier-ignore
const IGNORED = [
  "$schema", "key", "config_demo", "fullScreen", "backgroundMode", "fpsLimit", "fps_limit", "detectRetina", "retina_detect",
  "pauseOnBlur", "pauseOnOutsideViewport", "smooth", "motion", "resize", "hdr", "defaultThemes",
];
const MILLION = 1e6;

/** One that says nothing of particles, so it has none of the keys that tell a config from an effect. */
export function isEmptyConfig(values: object): boolean {
  const own = Object.keys(values).filter((key) => key !== "name" && key !== "$schema");
  return own.length > 0 && own.every((key) => key === "background" || IGNORED.includes(key));
}

interface Population {
  count: number;
  /** 0 for none. */
  limit: number;
  replaces: boolean;
  /** The area, in square pixels, that those are for, if they follow the view's. */
  area?: number;
}

function populationOf(particles: Options): Population {
  const number = particles.group("number");
  const limit = number.longForm("limit");
  const density = number.feature("density");
  const most = isObject(number.raw("limit"))
    ? limit.number("value", 0)
    : number.number("limit", number.number("max", 0));
  const count = Math.max(number.number("value", 0), 0);
  const area =
    density &&
    (density.has("area")
      ? density.number("area", 0) * density.number("factor", 1000)
      : density.number("width", 1920) * density.number("height", 1080));
  if (area !== undefined && !(area >= 1)) number.refuse("density", "an area above 0");
  const replaces = limit.choice("mode", "delete", "wait") === "delete";
  return { count: most > 0 ? Math.min(count, most) : count, limit: Math.max(most, 0), replaces, area };
}

function backgroundOf(config: Options, particles: Options): PageSettings["background"] {
  const background = config.group("background");
  // A trail paints its fill over the background in every frame.
  const trail = particles.feature("move")?.feature("trail");
  const fill = trail ? [...colorsOf(trail.longForm("fill"), "color"), ...colorsOf(trail, "fillColor")] : [];
  const hex = [...fill, ...colorsOf(background, "color")].find(isConstant);
  const opacity = clamp(background.number("opacity", 1), 0, 1);
  const [image, position, repeat, size] = ["image", "position", "repeat", "size"].map((key) =>
    background.text(key),
  );
  const color = hex && hex !== CLEAR && opacity < 1 ? hexOf([...channelsOf(hex), opacity]) : hex;
  return image ? { color, image, position, repeat, size } : color ? { color } : undefined;
}

function clickEmittersOf(modes: Options): Options[] {
  const mode = modes.longForm("emitters");
  mode.leaveOut("random");
  return mode.has("value") ? mode.groups("value") : modes.groups("emitters");
}

export function configEffect(file: Fields, dialect: Dialect): Effect {
  const config = new Options(file).over(defaultsOf(dialect, file));
  if (file.has("preset") && !file.has("particles") && !file.has("emitters"))
    throw new ImportError(
      "preset: a preset is a program of its own. Import the options that it loads, which are `container.options`.",
    );
  if (file.has("preset")) config.warn("preset", "a preset is not loaded, so only the keys beside it apply.");
  const particles = config.group("particles");
  const interactivity = interactivityOf(config.group("interactivity"));
  const { hover, click, modes } = interactivity;
  const preload = config.groups("preload");
  for (const image of preload) image.skip(...image.keys);
  const context: Context = {
    dialect,
    interactivity,
    preload,
    zLayers: Math.max(config.number("zLayers", 100), 1),
  };
  const { count, limit, replaces, area } = populationOf(particles);
  const delay = tidy(mean(config.range("delay", 0, 0))) || undefined;
  const layers: Layer[] = [];
  const births: Record<string, number> = {};

  /** Gives the names of the layers that take the source's births, of which `first` come at once. */
  function add(name: string, options: Options, { births: own, carrier }: Source, first = 0): string[] {
    const shares = sharesOf(options, context);
    const names = shares.map((_, index) => (shares.length > 1 ? `${name} ${index + 1}` : name));
    const start = { delay: own.emit && delay };
    for (const [index, { layer, weight }] of shares.entries()) {
      // A layer needs room for all those births, though it keeps only its share.
      const capacity = Math.ceil(Math.max(limit * weight, first));
      if (limit && !area && push && first > Math.ceil(limit * weight))
        particles
          .group("number")
          .warn("limit", "with several images or kinds of shape, clicks may exceed it.");
      const full: Layer = limit && !area ? { capacity, whenFull: replaces ? "replace" : undefined } : {};
      layers.push(joined({ name: names[index] }, start, full, own, layer));
    }
    checkLimit("layers", layers.length, "The number of layers");
    if (!carrier) return names;
    const subEmitters = names.flatMap((layer) => carrier.subEmitters.map((each) => ({ ...each, layer })));
    layers.push({ name: `${name} source`, delay, ...carrier.layer, subEmitters });
    return [`${name} source`];
  }

  const push = click.has("push") ? modes.group("push") : undefined;
  const removes = click.has("remove")
    ? Math.ceil(mean(modes.group("remove").range("quantity", 2, 0)))
    : undefined;
  const field = (total: number): Source => ({
    births: {
      emit: {
        bursts: [
          {
            count:
              area && total ? formula`ceil(${total} * viewWidth * viewHeight / ${area})` : Math.ceil(total),
          },
        ],
      },
      shape: { type: "view" },
      onSpawn: push && ["x = clicking ? click.x : x", "y = clicking ? click.y : y"],
      killWhen: removes || area ? "id < removed" : undefined,
    },
  });
  let rest = count;
  const groups = particles.group("groups");
  for (const name of groups.keys) {
    const group = groups.group(name);
    const taken = clamp(group.group("number").number("value", 0), 0, rest);
    rest -= taken;
    const own: Layer = { emit: { bursts: [{ count: Math.ceil(taken) }] }, shape: { type: "view" } };
    add(`group ${name}`, group.over(particles), { births: own }, taken);
  }
  // A density counts the particles that are in no group.
  if (area) rest = count;
  const emitters = config.groups("emitters");
  const isAlone = emitters.length === 0 && !hover.has("trail");
  const main = rest > 0 || push || isAlone ? add("particles", particles, field(rest), rest) : [];
  if (push) {
    push.skip("default");
    for (const name of main) births[name] = Math.ceil(mean(push.range("quantity", 4, 0)));
  }
  for (const [index, emitter] of emitters.entries())
    add(`emitter ${index + 1}`, particlesOf(emitter, particles), sourceOf(emitter, false));
  const clicked = click.has("emitter") || click.has("emitters") ? clickEmittersOf(modes) : [];
  for (const [index, emitter] of clicked.entries())
    births[add(`click ${index + 1}`, particlesOf(emitter, particles), sourceOf(emitter, true))[0]] = 1;
  if (hover.has("trail")) {
    const trail = modes.group("trail");
    add("pointer", trail.group("particles").over(particles), pointerSourceOf(trail));
  }

  if (removes && layers.length > main.length)
    modes.warn("remove", "a click removes no particle of an emitter, a group or a trail.");
  if (layers.filter(({ links }) => links?.distance).length > 1)
    particles.warn("links", "lines join only the particles of one layer: of one emitter, group or image.");
  if (limit && (area ? !isAlone || !replaces : !isAlone && (main.length > 0 || emitters.length > 1)))
    particles
      .group("number")
      .warn(
        "limit",
        area
          ? "with a density, it can only make a click remove the oldest particles."
          : "each emitter has it for itself.",
      );
  for (const key of ["autoPlay", "clear"]) if (!config.flag(key, true)) config.lacks(key, "false");
  config.leaveOut("backgroundMask", "canvasMask", "infection", "polygon", "sounds");
  config.skip(...IGNORED);
  const isClicked = readsClicks(click) || !!push || clicked.length > 0;
  const perMillion = (total: number): number => tidy((total * MILLION) / area!);
  const page: PageSettings = {
    background: backgroundOf(config, particles),
    click: click.size > 0 ? { births, removes, pauses: click.has("pause") || undefined } : undefined,
    removable: removes || area ? main : undefined,
    density:
      area && main.length > 0
        ? { layers: main, count: perMillion(rest), limit: perMillion(limit) || undefined }
        : undefined,
  };
  const params = {
    ...(isClicked && { click: { x: 0, y: 0, z: 0 } }),
    ...(push && { clicking: 0 }),
    ...((removes || area) && { removed: 0 }),
  };
  const name = config.text("name");
  file.warnOfUnread(isSwitchedOn);
  return { name, meta: { page }, params: Object.keys(params).length > 0 ? params : undefined, layers };
}
