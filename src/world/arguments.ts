// Checks of what callers pass. Each throws before anything has changed.
import { isObject, isPlain } from "../format/check.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import { found, suggestion } from "../format/wording.js";

/** A missing component is 0, so the vectors and points of other libraries fit. */
export interface VectorLike {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
}

/** Euler degrees in XYZ order or, with `w`, a quaternion. */
export interface RotationLike extends VectorLike {
  readonly w?: number;
}

export function refuse(what: string, expected: string, value: unknown): never {
  const message = `${what}: expected ${expected}, found ${found(value)}`;
  throw typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

export function checkNumber(
  what: string,
  value: unknown,
  min: number,
  max = LARGEST_NUMBER,
): asserts value is number {
  if (typeof value === "number" && value >= min && value <= max) return;
  refuse(
    what,
    max >= LARGEST_NUMBER && !(Number(value) > max)
      ? min > -LARGEST_NUMBER
        ? `a number ≥ ${min}`
        : "a number"
      : `a number from ${min} to ${max}`,
    value,
  );
}

export function checkWhole(what: string, value: unknown, max: number): asserts value is number {
  if (!Number.isInteger(value) || (value as number) < 0 || (value as number) > max) {
    refuse(what, `a whole number from 0 to ${max}`, value);
  }
}

export function checkKeys(what: string, options: unknown, known: readonly string[]): void {
  if (!isObject(options)) refuse(what, `{ ${known.join(", ")} }`, options);
  for (const name in options) {
    if (known.includes(name) || options[name] === undefined) continue;
    throw new TypeError(`${what}: unknown key "${name}". ${suggestion(name, known)}`);
  }
}

const AXES = ["x", "y", "z"];
const QUATERNION = [...AXES, "w"];

function checkComponent(what: string, name: string, component: unknown): void {
  if (component === undefined || (typeof component === "number" && Math.abs(component) <= LARGEST_NUMBER))
    return;
  refuse(`${what}.${name}`, `a number within ±${LARGEST_NUMBER.toExponential()}`, component);
}

function hasOnlyComponents(vector: object, hasW: boolean): boolean {
  for (const name in vector)
    if (name !== "x" && name !== "y" && name !== "z" && !(hasW && name === "w")) return false;
  return true;
}

/** Games call this for hundreds of emitters in each frame, so a sound vector takes the shortest way. */
function checkComponents(what: string, vector: RotationLike, names: readonly string[]): void {
  const hasW = names === QUATERNION;
  const isSound = typeof vector?.x === "number" && hasOnlyComponents(vector, hasW);
  if (!isSound && (!isObject(vector) || isPlain(vector) || !("x" in vector))) checkKeys(what, vector, names);
  checkComponent(what, "x", vector.x);
  checkComponent(what, "y", vector.y);
  checkComponent(what, "z", vector.z);
  if (hasW) checkComponent(what, "w", vector.w);
}

export function checkVector(what: string, vector: unknown): void {
  checkComponents(what, vector as VectorLike, AXES);
}

export function checkRotation(what: string, rotation: RotationLike): void {
  if ((rotation as { isEuler?: boolean } | undefined)?.isEuler) {
    throw new TypeError(
      `${what}: three's Euler is in radians. Pass the object's quaternion, or { x, y, z } in degrees.`,
    );
  }
  checkComponents(what, rotation, QUATERNION);
  const { x = 0, y = 0, z = 0, w } = rotation;
  if (w !== undefined && x * x + y * y + z * z + w * w === 0)
    throw new RangeError(`${what}: a quaternion of length 0 is no rotation`);
}

/** Any finite number makes a seed, and different numbers nearly always make different ones. */
export function seedFrom(what: string, seed: unknown): number {
  if (typeof seed !== "number" || !Number.isFinite(seed)) refuse(what, "a number", seed);
  const [low, high] = new Int32Array(Float64Array.of(seed + 0).buffer);
  return scramble(scramble(high) + low);
}

/** The finaliser of MurmurHash3. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function checkFlag(what: string, value: unknown): asserts value is boolean {
  if (typeof value !== "boolean") refuse(what, "true or false", value);
}
