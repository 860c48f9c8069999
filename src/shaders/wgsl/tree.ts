// The typed tree of a GLSL shader, from which other shading languages are derived.

export type Scalar = "float" | "int" | "bool";

type Size = 2 | 3 | 4;

export type Type = Scalar | `${"vec" | "ivec" | "bvec" | "mat"}${Size}` | "sampler2D" | "void";

/** A `global` is private to one run of the shader. A `builtin` is one of GLSL's `gl_` variables. */
export type Storage = "uniform" | "attribute" | "varying" | "builtin" | "global" | "local" | "in" | "out";

/** One object for each declaration, so a name that shadows another is another variable. */
export interface Variable {
  readonly name: string;
  /** Of an element, for an array. */
  readonly type: Type;
  /** A parameter is `in`, or else `out`, which stands for `inout` too. */
  readonly storage: Storage;
  /** Of an array. */
  readonly length?: number;
  readonly centroid?: boolean;
  /** Whether anything is assigned to it after its declaration. */
  isWritten: boolean;
}

/**
 * GLSL's shorthands are spelled out, for languages that lack them:
 * - A `construct` is a conversion, a splat, a vector from parts of its own scalar type, or a matrix from its columns.
 * - A `builtin` that works by component has all its arguments of one type. `atan` of two is `atan2`.
 * - A `swizzle` has the letters xyzw, and is never of another swizzle.
 *
 * `==` and `!=` compare whole vectors, and give one `bool`.
 */
export type Expression = { readonly type: Type } & (
  | { readonly kind: "literal"; readonly value: number | boolean }
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "unary"; readonly operator: "-" | "!"; readonly operands: readonly [Expression] }
  | {
      readonly kind: "binary";
      readonly operator: string;
      readonly operands: readonly [Expression, Expression];
    }
  | { readonly kind: "conditional"; readonly operands: readonly [Expression, Expression, Expression] }
  | { readonly kind: "construct"; readonly operands: readonly Expression[] }
  | { readonly kind: "builtin"; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: "call"; readonly callee: ShaderFunction; readonly operands: readonly Expression[] }
  | { readonly kind: "swizzle"; readonly components: string; readonly operands: readonly [Expression] }
  | { readonly kind: "index"; readonly operands: readonly [Expression, Expression] }
);

/** `a += b`, `a++` and `a = b = c` are plain assignments here. A target may be a swizzle of several components. */
export type Statement =
  | { readonly kind: "declare"; readonly variable: Variable; readonly value: Expression | null }
  | { readonly kind: "assign"; readonly target: Expression; readonly value: Expression }
  | { readonly kind: "evaluate"; readonly value: Expression }
  | { readonly kind: "block"; readonly body: Block }
  | { readonly kind: "if"; readonly condition: Expression; readonly body: Block; readonly otherwise: Block }
  /** The declarations of a `for` come before it, in a block. `step` follows each pass, and each `continue`. */
  | { readonly kind: "loop"; readonly condition: Expression; readonly step: Block; readonly body: Block }
  | { readonly kind: "return"; readonly value: Expression | null }
  | { readonly kind: "break" | "continue" | "discard" };

export type Block = readonly Statement[];

export interface ShaderFunction {
  /** Unique: an overload has a number added. */
  readonly name: string;
  readonly type: Type;
  readonly parameters: readonly Variable[];
  readonly body: Block;
}

/** What `main` reaches, and nothing else. */
export interface Shader {
  /** All that is declared outside a function. A `global` gets its first value at the start of `main`. */
  readonly variables: readonly Variable[];
  /** Each after those that it calls, so `main` is last. */
  readonly functions: readonly ShaderFunction[];
}

export function isType(name: string): name is Type {
  return /^(float|int|bool|([ib]?vec|mat)[234]|sampler2D|void)$/.test(name);
}

export function isMatrix(type: Type): boolean {
  return type.startsWith("mat");
}

/** A vector's components, or a matrix's columns. */
export function sizeOf(type: Type): number {
  return Number(type.at(-1)) || 1;
}

export function scalarOf(type: Type): Scalar {
  return type[0] === "i" ? "int" : type[0] === "b" ? "bool" : "float";
}

export function vectorOf(scalar: Scalar, size: number): Type {
  return size === 1 ? scalar : (`${scalar === "float" ? "" : scalar[0]}vec${size}` as Type);
}
