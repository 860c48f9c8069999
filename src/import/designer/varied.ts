import type { Value } from "../../format/generated/public.js";
import type { Fields } from "../fields.js";
import { between } from "../writing.js";

/** Cocos reads a plist, and Starling a pex. */
export type Dialect = "plist" | "pex";

/** base + variance · U(−1, 1), drawn at birth. */
export interface Varied {
  base: number;
  /** Never negative. */
  variance: number;
}

export function varied(file: Fields, key: string, varianceKey = `${key}Variance`): Varied {
  return { base: file.number(key, 0), variance: Math.abs(file.number(varianceKey, 0)) };
}

export function scaled({ base, variance }: Varied, factor: number): Varied {
  return { base: base * factor, variance: Math.abs(variance * factor) };
}

export function drawn({ base, variance }: Varied, min?: number, max?: number): Value {
  return between(base - variance, base + variance, min, max);
}
