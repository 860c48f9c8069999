import type { LayeredEffect } from "../format/generated/public.js";

/** An `Effect` that says what it is, for a gallery or an editor. */
export type ReadyEffect = LayeredEffect & {
  meta: {
    title: string;
    description: string;
    /** The camera whose default view it fits. In 2D, a unit is a CSS pixel. */
    camera: "2d" | "3d";
    /** The `scale` that makes it true size where a unit is a metre. Without it, that is 1. */
    trueScale?: number;
    /** It finishes by itself. */
    once?: true;
    /** Its base is at the emitter, and it rises from there. */
    standing?: true;
    /** It fills the view, as weather does, and may be cropped. */
    backdrop?: true;
    /** The middle and the height of a close view, for one that is small in the default view. */
    focus?: { x: number; y: number; height: number };
  };
};
