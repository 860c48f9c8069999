// What a particle carries from step to step.
import { column, type Term } from "./terms.js";
import { perAxis, type Vec } from "./vectors.js";

/** A term for each attribute, by name. */
export type State = Readonly<Record<string, Term>>;

/** The kernel relies on their places. */
const FIXED_COLUMNS = ["owner", "id", "age", "x", "y", "z", "vx", "vy", "vz"];

export const POSITION = ["x", "y", "z"] as const;
export const VELOCITY = ["vx", "vy", "vz"] as const;
export const ACCELERATION = ["ax", "ay", "az"] as const;
/** At the start of the step, for drawing between fixed steps. */
export const PREVIOUS = ["previousX", "previousY", "previousZ"] as const;

type Names = readonly [string, string, string];

export function vectorOf(state: State, names: Names): Vec {
  return perAxis((axis) => state[names[axis]]);
}

export function asState(names: Names, vector: Vec): State {
  return Object.fromEntries(names.map((name, axis) => [name, vector[axis]]));
}

export interface Layout {
  columns: string[];
  /** A column, or the constant that all particles share. */
  state: State;
  /** What a column holds for particles that were born before the layer had it. */
  constants: Record<string, number>;
}

/** An attribute has a column only if steps change it or births differ in it. */
export function layOut(births: State[], changing: readonly string[]): Layout {
  const [first] = births;
  const constants: Record<string, number> = {};
  for (const [name, term] of Object.entries(first)) {
    if (typeof term === "number" && births.every((birth) => birth[name] === term)) constants[name] = term;
  }
  const differing = Object.keys(first).filter((name) => !(name in constants));
  const columns = [...new Set([...FIXED_COLUMNS, ...differing, ...changing])];
  return {
    columns,
    constants,
    state: { ...constants, ...Object.fromEntries(columns.map((name) => [name, column(name)])) },
  };
}
