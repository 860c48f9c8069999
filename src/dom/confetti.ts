import { ancestorsOf } from "../stage/ancestors.js";
import type { Camera } from "../stage/camera.js";
import { isObject, isPlain } from "../format/check.js";
import { lacksHash } from "../format/colors.js";
import { splitEmoji } from "../format/emoji.js";
import { MOST_PARTICLES } from "../format/limits.js";
import { MAX_PIXEL_RATIO } from "../stage/canvas-size.js";
import { checkKeys, checkNumber, refuse } from "../world/arguments.js";
import { readColor, type ColorLike } from "../world/colors.js";
import type { LoadedEffect } from "../world/loaded.js";
import { confettiEffect, flightParams, type Flight } from "./confetti-effect.js";
import type { ConfettiOptions } from "./confetti-options.js";
import { emojiPiece, pieceOf, type Piece } from "./confetti-shapes.js";
import { cssColor } from "./css-color.js";
import { PIXEL_CAMERA } from "./framing.js";
import { openWorld, View } from "./view.js";

const ANY = -1e6;
/** Each number's default, least and greatest. */
const NUMBERS = {
  particleCount: [50, ANY, MOST_PARTICLES],
  angle: [90, ANY],
  spread: [45, ANY],
  startVelocity: [45, ANY],
  decay: [0.9, 0, 1],
  gravity: [1, ANY],
  drift: [0, ANY],
  ticks: [200, 0],
  scalar: [1, 0],
  zIndex: [100, -(2 ** 53)],
};
const OPTIONS = [
  ...Object.keys(NUMBERS),
  "flat",
  "origin",
  "colors",
  "shapes",
  "emoji",
  "disableForReducedMotion",
];
const COLORS = ["#26ccff", "#a25afd", "#ff5e7e", "#88ff5a", "#fcff42", "#ffa62d", "#ff36ff"];
/** CSS pixels. */
const EMOJI_SIZE = 22;

/** The canvas of the bursts at one z-index, which lasts as long as they do. */
interface Overlay {
  readonly view: Promise<View | null>;
  readonly effects: Map<string, LoadedEffect>;
  /** Ends each burst's wait. */
  readonly bursts: Set<() => void>;
}

const overlays = new Map<number, Overlay>();

/** As in canvas-confetti, a number may be given as text. */
function readNumber(name: string, given: unknown, least: number, greatest?: number): number {
  const value = typeof given === "string" && Number.isFinite(Number(given)) ? Number(given) : given;
  checkNumber(`confetti: ${name}`, value, least, greatest);
  return value;
}

function readNumbers(options: ConfettiOptions): Record<keyof typeof NUMBERS, number> & Flight {
  const entries = Object.entries(NUMBERS).map(([name, [fallback, least, greatest]]) => [
    name,
    readNumber(name, options[name as keyof typeof NUMBERS] ?? fallback, least, greatest),
  ]);
  return Object.fromEntries(entries) as Record<keyof typeof NUMBERS, number>;
}

function readList<Item>(name: string, list: readonly Item[]): readonly Item[] {
  return Array.isArray(list) && list.length > 0
    ? list
    : refuse(`confetti: ${name}`, "a list of one or more", list);
}

/** As fractions of the viewport. An element that has no box means the middle. */
function readOrigin({ origin }: ConfettiOptions): number[] {
  const point = origin instanceof Element ? {} : (origin ?? {});
  // Other keys may come with `x` and `y`. Alone they are a mistake, such as a React ref or another window's element.
  if (!isObject(point) || !("x" in point || "y" in point || (isPlain(point) && !Object.keys(point).length)))
    refuse("confetti: origin", "an element or { x, y }", origin);
  return (["x", "y"] as const).map((axis) => readNumber(`origin.${axis}`, point[axis] ?? 0.5, ANY));
}

function readColors({ colors }: ConfettiOptions, element: Element): ColorLike[] {
  return readList("colors", colors ?? COLORS).map((color, index) => {
    const what = `confetti: colors[${index}]`;
    if (typeof color === "string") return cssColor(what, lacksHash(color) ? `#${color}` : color, element);
    readColor(what, color, [], 0);
    return color;
  });
}

function readPieces({ shapes, emoji, flat }: ConfettiOptions, element: Element): Piece[] {
  const texts = emoji == null ? [] : readList("emoji", typeof emoji === "string" ? splitEmoji(emoji) : emoji);
  const given = shapes ? readList("shapes", shapes) : texts.length ? [] : (["square", "circle"] as const);
  return [
    ...given.map((shape, index) => pieceOf(shape, index, Boolean(flat), element)),
    ...texts.map((text) => emojiPiece(text, EMOJI_SIZE)),
  ];
}

async function openView(zIndex: number): Promise<View | null> {
  const world = await openWorld();
  const camera = (): Camera => PIXEL_CAMERA;
  const view =
    world &&
    new View(document.body, world, { zIndex, reducedMotion: false, maxPixelRatio: MAX_PIXEL_RATIO, camera });
  view?.scheduler.start();
  return view;
}

function isInTopLayer(element: Element | null): boolean {
  return ancestorsOf(element).some((node) =>
    (node as Element).matches?.("dialog[open],[popover],:fullscreen"),
  );
}

/** Ends every burst now. */
export function resetConfetti(): void {
  for (const [zIndex, { view, bursts }] of overlays) {
    overlays.delete(zIndex);
    void view.then((opened) => opened?.dispose());
    for (const end of bursts) end();
  }
}

/** `box` is that of an `origin` element, as it was at the call. A hidden one has none. */
export async function confetti(options: ConfettiOptions, box: DOMRect | undefined): Promise<void> {
  checkKeys("confetti options", options, OPTIONS);
  const numbers = readNumbers(options);
  const { origin } = options;
  const element = origin instanceof Element && origin.isConnected ? origin : document.body;
  const [colors, pieces] = [readColors(options, element), readPieces(options, element)];
  const [x, y] = readOrigin(options);

  const zIndex = Math.min(Math.round(numbers.zIndex), 2 ** 31 - 1);
  const overlay = overlays.get(zIndex) ?? { view: openView(zIndex), effects: new Map(), bursts: new Set() };
  overlays.set(zIndex, overlay);
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => overlay.bursts.add((end = resolve)));
  const view = await overlay.view;
  try {
    if (!view || overlays.get(zIndex) !== overlay) return;
    view.mount();
    // An open modal dialog holds the focus.
    const isUnplaced = element !== origin && options.zIndex == null;
    if (isInTopLayer(isUnplaced ? document.activeElement : element)) view.backdrop.raise();
    const [across, up] = box
      ? view.size.toClip(box.x + box.width / 2, box.y + box.height / 2)
      : [2 * x - 1, 1 - 2 * y];
    const position = { x: (across * view.size.width) / 2, y: (up * view.size.height) / 2 };
    // Pieces take the colours in turn, and a shape at random. Each pair is an emitter, and a shape is one draw call.
    const counts = pieces.map(() => colors.map(() => 0));
    for (let index = 0; index + 1 <= numbers.particleCount; index++) {
      const shape = Math.floor(Math.random() * pieces.length);
      counts[shape][pieces[shape].isPaper ? index % colors.length : 0]++;
    }
    const endings = pieces.flatMap(({ texture, image, width: size, isPaper, tumbles }, shape) => {
      if (!overlay.effects.has(texture)) {
        if (image) void view.library.textures.set(texture, image());
        overlay.effects.set(texture, view.world.load(confettiEffect(texture)));
      }
      const flutter = Number(!options.flat);
      const params = {
        ...flightParams(numbers),
        width: size * numbers.scalar,
        flutter,
        tumble: flutter * Number(tumbles),
      };
      return counts[shape].flatMap((count, color) => {
        if (count === 0) return [];
        const tint = isPaper ? colors[color] : undefined;
        const emitter = view.world.play(overlay.effects.get(texture), { position, params, tint });
        const ending = new Promise<void>((resolve) => emitter.on("complete", resolve));
        emitter.burst(count);
        return ending;
      });
    });
    await Promise.race([ended, Promise.all(endings)]);
  } finally {
    overlay.bursts.delete(end);
    if (overlay.bursts.size === 0 && overlays.get(zIndex) === overlay) {
      overlays.delete(zIndex);
      view?.dispose();
    }
  }
}
