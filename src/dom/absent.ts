import type { Emitter } from "../world/emitter.js";
import { emptyParticles } from "../world/runtime/inspector.js";
import type { Attachment } from "./options.js";

const ignore = (): void => {};

/** For a browser that cannot play effects: one that has finished, so that the page's own code runs on. */
export function absentAttachment(): Attachment {
  const emitter: Record<string, unknown> = {
    count: 0,
    collected: 0,
    finished: true,
    timeScale: 1,
    alpha: 1,
    tint: "#ffffff",
    visible: true,
    rateScale: 1,
    worldBehaviors: true,
    read: () => emptyParticles(0, []),
    bounds: () => null,
    on(name: string, listener: () => void) {
      const timer = setTimeout(name === "complete" ? listener : ignore);
      return () => clearTimeout(timer);
    },
  };
  const calls =
    "moveTo teleport setRotation setScale setParams resetParams burst start stop kill pause resume seek";
  for (const name of calls.split(" ")) emitter[name] = ignore;
  return { emitter: emitter as unknown as Emitter, collideWith: () => ignore, dispose: ignore };
}
