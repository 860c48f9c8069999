import { isObject } from "../format/check.js";
import { withText } from "../format/with-text.js";
import { cameraField } from "../stage/camera.js";
import { MAX_PIXEL_RATIO } from "../stage/canvas-size.js";
import { checkFlag, checkKeys, checkNumber, refuse } from "../world/arguments.js";
import { PLAY_OPTIONS } from "../world/play-options.js";
import { absentAttachment } from "./absent.js";
import { cameraFor } from "./framing.js";
import { Obstacle } from "./obstacle.js";
import type { Attachment, AttachOptions, EffectSource } from "./options.js";
import { leadByPointer } from "./pointer.js";
import { followPage } from "./page.js";
import { watchPresence } from "./presence.js";
import { openEffect } from "./source.js";
import { Theme } from "./theme.js";
import { equip } from "./toolkit.js";
import { openWorld, View } from "./view.js";

const OPTIONS = [
  ...PLAY_OPTIONS,
  "camera",
  "text",
  "font",
  "textures",
  "zIndex",
  "reducedMotion",
  "maxPixelRatio",
  "followPointer",
];
const CHILDLESS = /^(audio|canvas|iframe|img|input|select|textarea|video)$/;

function checkElement(element: unknown): asserts element is HTMLElement {
  if (!(element instanceof HTMLElement)) refuse("attach", "an HTML element of this window", element);
  if (CHILDLESS.test(element.localName))
    throw new TypeError(
      `attach: <${element.localName}> cannot hold a canvas. Give an element that is around it.`,
    );
}

function attachmentOf(
  element: HTMLElement,
  view: View,
  theme: Theme,
  followsPointer: boolean,
  isKept: boolean,
  leavePage?: () => void,
): Attachment {
  const obstacles = new Set<Obstacle>();
  const { scheduler } = view;
  const { emitter } = theme;
  let hasStarted = false;
  // It waits for a box, which its first births may fill.
  view.onResize = start;
  const stopLeading = followsPointer ? leadByPointer(view, emitter) : undefined;
  const stopWatching = watchPresence(element, onPresent, isKept ? () => scheduler.stop() : dispose);

  function onPresent(hasMoved: boolean): void {
    view.mount();
    if (hasMoved) theme.refresh();
    if (hasStarted && !scheduler.isStarted) scheduler.start();
    start();
  }

  function start(): void {
    if (hasStarted || !element.isConnected || !view.size.visible) return;
    hasStarted = true;
    theme.refresh();
    if (emitter.isPending) emitter.start();
    scheduler.start();
  }

  function dispose(): void {
    if (scheduler.isDisposed) return;
    stopWatching();
    stopLeading?.();
    leavePage?.();
    for (const obstacle of obstacles) obstacle.remove();
    theme.dispose();
    view.dispose();
  }

  return {
    emitter,
    collideWith(other, options = {}) {
      if (!(other instanceof Element)) refuse("collideWith", "an element", other);
      if (scheduler.isDisposed) throw new Error("collideWith: this effect has been disposed of.");
      const obstacle = new Obstacle(view, other, options);
      obstacles.add(obstacle);
      return () => void (obstacles.delete(obstacle) && obstacle.remove());
    },
    dispose,
  };
}

/**
 * `wasConnected` is as of the caller's call: an element that has left since then gets no effect. With `isKept`, an
 * effect only sleeps while its element is out of the document, and the caller must dispose of it.
 */
export async function attach(
  given: Element | null,
  source: EffectSource,
  options: AttachOptions,
  { wasConnected = false, isKept = false },
): Promise<Attachment> {
  checkElement(given);
  checkKeys("attach options", options, OPTIONS);
  const {
    camera,
    text,
    font,
    textures = {},
    zIndex = -1,
    reducedMotion = "auto",
    maxPixelRatio = MAX_PIXEL_RATIO,
    followPointer,
    ...play
  } = options;
  if (!Number.isInteger(zIndex)) refuse("zIndex", "a whole number", zIndex);
  if (reducedMotion !== "auto" && typeof reducedMotion !== "boolean")
    refuse("reducedMotion", '"auto", true or false', reducedMotion);
  if (maxPixelRatio !== Infinity) checkNumber("maxPixelRatio", maxPixelRatio, 0.1);
  if (followPointer !== undefined) checkFlag("followPointer", followPointer);
  if (font !== undefined && text === undefined) refuse("text", "the words to set in that font", text);
  const fixedCamera = camera && cameraField("camera", camera, () => {});
  const element = given === document.documentElement ? document.body : given;

  const { effect: opened, textures: images, isLed = false } = await openEffect(source, textures);
  const effect = text === undefined ? opened : withText(opened, text, font);
  const world = await openWorld();
  if (!world) return absentAttachment();
  const meta = isObject(effect.meta) ? effect.meta : {};
  let view: View | undefined;
  let theme: Theme | undefined;
  try {
    theme = new Theme(element, world, effect, play);
    const hold = world.hold(theme.effect);
    await equip(hold.batches, images);
    hold.release();
    if (wasConnected && !element.isConnected) {
      theme.dispose();
      world.dispose();
      return absentAttachment();
    }
    view = new View(element, world, {
      zIndex,
      reducedMotion,
      maxPixelRatio,
      camera: (width, height) => fixedCamera ?? cameraFor(meta, effect.dimensions ?? 3, width / height),
    });
    for (const [name, image] of Object.entries(images)) void view.library.textures.set(name, image);
    if (view.size.width > 0 && view.size.height === 0)
      console.warn(
        "Sparkdrift: This element has no height, so its effect waits until CSS gives it one.",
        element,
      );
    const leavePage = isObject(meta.page) ? followPage(view, theme.emitter, meta.page, effect) : undefined;
    return attachmentOf(element, view, theme, followPointer ?? isLed, isKept, leavePage);
  } catch (error) {
    theme?.dispose();
    (view ?? world).dispose();
    throw error;
  }
}
