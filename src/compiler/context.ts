import type { Behavior } from "../format/generated/checked.js";
import type { Link } from "../format/links.js";
import type { CheckedEffect, CheckedLayer } from "../format/read.js";
import { Emitter, System } from "../kernel/generated/abi.js";
import { add, lerp, mul, ratio, root } from "./arithmetic.js";
import { paramsOffset } from "./emitter-layout.js";
import type { Author } from "./names.js";
import { UNTURNED, type Frame, type Rotation } from "./frames.js";
import { salted } from "./salt.js";
import { apply, column, gather, type Term } from "./terms.js";
import { MANY_EMITTERS, MOVED, PAUSED, ROTATED, SCALED, type Variant } from "./variant.js";
import { dot, gatherVector, perAxis, times, ZERO, type Vec } from "./vectors.js";

/** What all the programs of one layer know: its settings, its links, and its particles' emitters. */
export class Context implements Author {
  readonly params: Author["params"];
  readonly paramsOffset: number;
  readonly attributes: string[];
  /** The layer's own, then the world's. */
  readonly behaviors: Behavior[];
  readonly layer: CheckedLayer;
  readonly index: number;
  readonly dimensions: number;
  readonly variant: Variant;
  readonly isLocal: boolean;
  /** The sub-emitters that start this layer, and those that it starts. */
  readonly feeds: Link[];
  readonly links: Link[];
  /** The address of the particle's emitter. */
  readonly owner: Term;
  /** The emitter's space in the world's, at the end of the step. */
  readonly pose: Frame;
  /** The emitter's, during the step. */
  readonly velocity: Vec;
  /** 1, or 0 while the emitter is paused. */
  readonly running: Term;

  constructor(effect: CheckedEffect, index: number, variant: Variant) {
    this.layer = effect.layers[index];
    this.index = index;
    this.params = effect.params;
    this.paramsOffset = paramsOffset(effect);
    this.attributes = Object.keys(this.layer.attributes);
    this.behaviors = [...this.layer.behaviors, ...variant.shared.map(({ settings }) => settings)];
    this.dimensions = effect.dimensions;
    this.variant = variant;
    this.isLocal = this.layer.space === "local";
    this.feeds = effect.links.filter(({ child }) => child === index);
    this.links = effect.links.filter(({ parent }) => parent === index);
    this.owner = variant.needs & MANY_EMITTERS ? column("owner") : gather({ symbol: "system" }, System.sole);
    this.pose = {
      origin: gatherVector(this.owner, Emitter.position),
      rotation: this.#rotationAt(Emitter.rotation),
      scale: variant.needs & SCALED ? gather(this.owner, Emitter.scale) : 1,
    };
    this.velocity = variant.needs & MOVED ? gatherVector(this.owner, Emitter.velocity) : ZERO;
    this.running = variant.needs & PAUSED ? gather(this.owner, Emitter.running) : 1;
  }

  get seed(): Term {
    return gather(this.owner, Emitter.seed);
  }

  /** What the draws of a particle depend on, unless it is a sub-emitter's child. */
  get ownKey(): Term {
    return apply("hash", { key: column("id"), salt: salted(this.seed, `layers[${this.index}]`) }).result;
  }

  /** The pose that the emitter had this share of the step before its end. */
  earlierPose(share: Term): Frame {
    const { origin, rotation, scale } = this.pose;
    const previous = this.velocity === ZERO ? origin : gatherVector(this.owner, Emitter.previousPosition);
    const from = this.#rotationAt(Emitter.previousRotation);
    const axis = perAxis((index) => lerp(rotation.axis[index], from.axis[index], share));
    const w = lerp(rotation.w, from.w, share);
    const shrink = ratio(1, root(add(dot(axis, axis), mul(w, w))));
    return {
      origin: perAxis((index) => lerp(origin[index], previous[index], share)),
      rotation: { axis: times(axis, shrink), w: mul(w, shrink) },
      scale,
    };
  }

  #rotationAt(offset: number): Rotation {
    if (!(this.variant.needs & ROTATED)) return UNTURNED;
    return { axis: gatherVector(this.owner, offset), w: gather(this.owner, offset + 12) };
  }
}
