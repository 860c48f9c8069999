// Only types are imported here, so that a page's first load has none of the engine.
import type { ConfettiOptions, PathShape, TextShape } from "./confetti-options.js";
import type { Attachment, AttachOptions, EffectSource } from "./options.js";

export type { ConfettiOptions, ConfettiShape } from "./confetti-options.js";
export type { Attachment, AttachOptions, CollideOptions, EffectSource } from "./options.js";

let bursts: Promise<typeof import("./confetti.js")> | undefined;

/**
 * Plays an effect in an element, behind its content. `document.body` means the viewport. Null is in the type so that
 * `querySelector` fits; it is refused.
 */
export async function attach(
  element: Element | null,
  effect: EffectSource,
  options: AttachOptions = {},
): Promise<Attachment> {
  const wasConnected = Boolean(element?.isConnected);
  return (await import("./attach.js")).attach(element, effect, options, { wasConnected });
}

/** Throws confetti over the page, and resolves when it has gone. On a server it does nothing. */
export async function confetti(options?: ConfettiOptions | null): Promise<void> {
  if (typeof document === "undefined") return;
  // Callers reuse their options, and a button may be gone by the time that the engine has loaded.
  // As a listener, it is given an event.
  const copy: ConfettiOptions = options && "preventDefault" in Object(options) ? {} : { ...options };
  const { origin } = copy;
  const box =
    origin instanceof Element && origin.getClientRects().length ? origin.getBoundingClientRect() : undefined;
  if (copy.disableForReducedMotion !== false && matchMedia("(prefers-reduced-motion: reduce)").matches)
    return;
  // Kept, so that a later burst starts within the caller's frame. A failed download is tried again.
  bursts ??= import("./confetti.js").catch((error: unknown) => {
    bursts = undefined;
    throw error;
  });
  return (await bursts).confetti(copy, box);
}

/** Ends every burst now. */
confetti.reset = (): void =>
  void bursts?.then(
    ({ resetConfetti }) => resetConfetti(),
    () => {},
  );
/** @deprecated For confetti inside a box, attach `"confettiBurst"`. This only throws. */
confetti.create = (): never => {
  throw new TypeError(
    'confetti.create: Sparkdrift makes its own canvas. Call confetti(options), or for a box attach(element, "confettiBurst").',
  );
};
confetti.shapeFromText = (text: string | TextShape): TextShape =>
  typeof text === "string" ? { text } : text;
confetti.shapeFromPath = (path: string | PathShape): PathShape =>
  typeof path === "string" ? { path } : path;
