import type { Link } from "../format/links.js";
import type { CheckedEffect, CheckedLayer } from "../format/read.js";
import { isBlade } from "../format/rules.js";
import { Emitter, ID_SLOT, MIRRORED, MOVING, ROTATED, SCALED } from "../kernel/generated/abi.js";
import { paramsOffset, travellingParams } from "./emitter-layout.js";
import { add, lerp, mul, ratio, sub } from "./ir/arithmetic.js";
import { apply, column, gather, ifNeeded, owner, whenNeeded, type Term } from "./ir/graph.js";
import { salted, type Clock } from "./ir/salt.js";
import { basisOf, multiplied, type Quaternion, type Transform } from "./ir/transforms.js";
import {
  cross,
  gatherVector,
  minus,
  ONES,
  perAxis,
  plus,
  times,
  vectorIfNeeded,
  ZERO,
  type Vec,
} from "./ir/vectors.js";
import type { ExpressionScope } from "./names.js";

/** The needs under which an emitter's space differs from the world's by more than its origin. */
export const POSED = ROTATED | MIRRORED | SCALED;

/** A layer, and the world that it is compiled for. */
export interface LayerSource {
  effect: CheckedEffect;
  index: number;
  /** The world's fixed step, between which drawing interpolates, or 0. */
  fixedStep: number;
}

/** An emitter's space in the world's, with the parts that its basis is made of. */
export interface Pose extends Transform {
  rotation: Quaternion;
  mirror: Vec;
}

function quaternionAt(offset: number): Quaternion {
  const { x, y, z, w } = apply("gatherVector", { address: owner(), offset });
  return { axis: vectorIfNeeded(ROTATED, [x, y, z], ZERO), w: ifNeeded(ROTATED, w, 1) };
}

function poseOf(origin: Vec, rotation: Quaternion): Pose {
  const mirror = vectorIfNeeded(MIRRORED, gatherVector(owner(), Emitter.mirror), ONES);
  const scale = ifNeeded(SCALED, gather(owner(), Emitter.scale), 1);
  return { origin, rotation, mirror, scale, basis: basisOf(rotation, mirror, ROTATED | MIRRORED) };
}

/**
 * From the chord of a move to the arc of a rigid body that turns as it moves, as a sword does about a shoulder.
 * The arc is timed as the blend of the two rotations is, so that the point about which it turns stays still.
 */
function sagOf(chord: Vec, from: Quaternion, to: Quaternion, back: Term): Vec {
  const { axis, w } = multiplied(to, { axis: times(from.axis, -1), w: from.w });
  const outward = cross(chord, axis);
  const parabola = mul(back, sub(1, back));
  const squaredLength = sub(1, mul(mul(2, parabola), sub(1, w)));
  const forward = times(cross(axis, outward), ratio(sub(1, mul(2, back)), add(1, w)));
  return times(plus(outward, forward), ratio(parabola, squaredLength));
}

export function emitterClock(): Clock {
  return { address: owner(), offset: Emitter.clock };
}

/** What one of a layer's programs knows: its settings, its links, and its particles' emitters. */
export class Context implements ExpressionScope {
  readonly params: ExpressionScope["params"];
  readonly paramsOffset: number;
  readonly travellingParams: ReturnType<typeof travellingParams>;
  readonly attributes: string[];
  readonly isSizeScaled: boolean;
  readonly clock = emitterClock();
  readonly layer: CheckedLayer;
  readonly index: number;
  readonly dimensions: number;
  readonly fixedStep: number;
  readonly isLocal: boolean;
  /** The sub-emitters that start this layer, and those that it starts. */
  readonly feeds: Link[];
  readonly links: Link[];
  /** At the end of the step. */
  readonly pose = poseOf(gatherVector(owner(), Emitter.position), quaternionAt(Emitter.rotation));
  /** The emitter's, during the step. */
  readonly velocity = vectorIfNeeded(MOVING, gatherVector(owner(), Emitter.velocity), ZERO);

  /** Its terms belong to the graph that is being built. */
  constructor({ effect, index, fixedStep }: LayerSource) {
    this.layer = effect.layers[index];
    this.index = index;
    this.params = effect.params;
    this.paramsOffset = paramsOffset(effect);
    this.travellingParams = travellingParams(effect);
    this.attributes = Object.keys(this.layer.attributes);
    this.isSizeScaled = this.layer.scripts.length > 0;
    this.dimensions = effect.dimensions;
    this.fixedStep = fixedStep;
    this.isLocal = this.layer.space === "local";
    this.feeds = effect.links.filter(({ child }) => child === index);
    this.links = effect.links.filter(({ parent }) => parent === index);
  }

  /** One of the emitter's fields. */
  field(offset: number): Term {
    return gather(owner(), offset);
  }

  /** What the draws of a particle depend on, unless it is a sub-emitter's child. */
  ownKey(): Term {
    const salt = salted(this.field(Emitter.seed), `layers[${this.index}]`);
    return apply("hash", { key: column(ID_SLOT), salt }).result;
  }

  /** The pose that the emitter had this share of the step before its end. */
  earlierPose(share: () => Term): Pose {
    const { origin, rotation } = this.pose;
    const interpolate = (): Term[] => {
      const [previous, from, back] = [
        gatherVector(owner(), Emitter.previousPosition),
        quaternionAt(Emitter.previousRotation),
        share(),
      ];
      const onChord = perAxis((axis) => lerp(origin[axis], previous[axis], back));
      const { render } = this.layer;
      const isSwung = isBlade(render) && render.smooth;
      return [
        ...(isSwung ? plus(onChord, sagOf(minus(origin, previous), from, rotation, back)) : onChord),
        ...vectorIfNeeded(
          ROTATED,
          perAxis((axis) => lerp(rotation.axis[axis], from.axis[axis], back)),
          ZERO,
        ),
        ifNeeded(ROTATED, lerp(rotation.w, from.w, back), 1),
      ];
    };
    const [x, y, z, qx, qy, qz, w] = whenNeeded(MOVING, interpolate, [
      ...origin,
      ...rotation.axis,
      rotation.w,
    ]);
    return poseOf([x, y, z], { axis: [qx, qy, qz], w });
  }
}
