// What a particle carries from step to step.
import { ID_SLOT } from "../kernel/generated/abi.js";
import { column, ifNeeded, store, type Term } from "./ir/graph.js";
import type { Quaternion } from "./ir/transforms.js";
import type { Vec } from "./ir/vectors.js";

/** A term for each attribute, by name. */
export type State = Readonly<Record<string, Term>>;

type Names = readonly [string, string, string];

export const POSITION: Names = ["x", "y", "z"];
export const VELOCITY: Names = ["vx", "vy", "vz"];
export const ACCELERATION: Names = ["ax", "ay", "az"];
/** The emitter's at the birth, for a layer in world space. */
export const MIRROR: Names = ["mirrorX", "mirrorY", "mirrorZ"];
/** At the start of the world's step, for drawing between fixed steps. */
export const PREVIOUS: Names = ["previousX", "previousY", "previousZ"];
/** The last velocity that was not 0, for a mesh that is aligned to it. */
export const HEADING: Names = ["headingX", "headingY", "headingZ"];
/** The birthplace, for the behaviour `home`. */
export const HOME: Names = ["homeX", "homeY", "homeZ"];
const BIRTH_ROTATION: Names = ["birthRotationX", "birthRotationY", "birthRotationZ"];

/** In the slots that `assembly/layout/step.ts` gives them. */
const FIXED_SLOTS = ["timeLeft", "event", "sibling", "id", "age", "x", "y", "z", "vx", "vy", "vz"];

/** Keeps a custom attribute apart from the built-in ones. */
export function attributeName(name: string): string {
  return `attribute ${name}`;
}

export function vectorOf(state: State, names: Names): Vec {
  return [state[names[0]], state[names[1]], state[names[2]]];
}

export function asState(names: Names, vector: Vec): State {
  return { [names[0]]: vector[0], [names[1]]: vector[1], [names[2]]: vector[2] };
}

export function birthRotationState({ axis, w }: Quaternion): State {
  return { ...asState(BIRTH_ROTATION, axis), birthRotationW: w };
}

export function birthRotationOf(state: State): Quaternion {
  return { axis: vectorOf(state, BIRTH_ROTATION), w: state.birthRotationW };
}

/** An attribute that is `idle` for all particles unless one of the needs is set. */
export interface Optional {
  needs: number;
  idle: number;
}

/** Which attributes have columns. One has a column only if steps change it or births differ in it. */
export class Layout {
  /** The name of each slot. */
  readonly slots: string[];
  readonly optional: Record<string, Optional | undefined>;
  readonly #constants: Record<string, Term> = {};

  /** `optional` has those that steps change only for some needs. */
  constructor(births: readonly State[], changing: readonly string[], optional: Record<string, Optional>) {
    const slots = new Set(FIXED_SLOTS);
    this.optional = optional;
    for (const name in births[0]) {
      const term = births[0][name];
      if (slots.has(name) || name in optional || changing.includes(name)) continue;
      if (typeof term === "number" && births.every((birth) => birth[name] === term))
        this.#constants[name] = term;
      else {
        slots.add(name);
        const own = typeof term === "object" ? term.optional : undefined;
        if (own && births.every((birth) => isSame(birth[name], own))) optional[name] = own;
      }
    }
    this.slots = [...new Set([...slots, ...Object.keys(optional), ...changing])];
  }

  /** Each attribute's column or constant, in the graph that is being built. `end` is the first slot to leave out. */
  read(end = this.slots.length): State {
    const state = { ...this.#constants };
    for (let slot = ID_SLOT; slot < end; slot++) {
      const optional = this.optional[this.slots[slot]];
      state[this.slots[slot]] = optional
        ? ifNeeded(optional.needs, column(slot), optional.idle)
        : column(slot);
    }
    return state;
  }

  /** Stores those of the state's attributes that have columns, and that differ from what they were `before`. */
  write(state: State, before: State = {}): void {
    for (let slot = ID_SLOT + 1; slot < this.slots.length; slot++) {
      const name = this.slots[slot];
      if (state[name] !== undefined && state[name] !== before[name])
        store(slot, state[name], this.optional[name]?.needs);
    }
  }
}

function isSame(term: Term, { needs, idle }: Optional): boolean {
  return typeof term === "object" && term.optional?.needs === needs && term.optional.idle === idle;
}
