// Builds expressions by GLSL's rules for types.
import { isMatrix, scalarOf, sizeOf, vectorOf, type Expression, type Type } from "./tree.js";

const BY_COMPONENT =
  `radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor ceil
  fract mod min max clamp mix step smoothstep normalize cross reflect faceforward dFdx dFdy fwidth not`.split(
    /\s+/,
  );
const COMPARING = ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal", "notEqual"];
const RESULTS = new Map<string, Type>([
  ["length", "float"],
  ["distance", "float"],
  ["dot", "float"],
  ["any", "bool"],
  ["all", "bool"],
  ["texture2D", "vec4"],
]);

export function literal(type: Type, value: number | boolean): Expression {
  return { kind: "literal", type, value };
}

export function binary(operator: string, left: Expression, right: Expression): Expression {
  const takesRight =
    sizeOf(left.type) === 1 || (isMatrix(left.type) && !isMatrix(right.type) && sizeOf(right.type) > 1);
  const type = "+-*/".includes(operator) ? (takesRight ? right : left).type : "bool";
  return { kind: "binary", type, operator, operands: [left, right] };
}

export function swizzle(of: Expression, components: string): Expression {
  if (of.kind === "swizzle") {
    const picked = components.replace(/./g, (letter) => of.components["xyzw".indexOf(letter)]);
    return swizzle(of.operands[0], picked);
  }
  return {
    kind: "swizzle",
    type: vectorOf(scalarOf(of.type), components.length),
    components,
    operands: [of],
  };
}

export function index(of: Expression, at: Expression): Expression {
  const isArray = of.kind === "variable" && of.variable.length !== undefined;
  const type = isArray ? of.type : vectorOf(scalarOf(of.type), isMatrix(of.type) ? sizeOf(of.type) : 1);
  return { kind: "index", type, operands: [of, at] };
}

function scalarsOf(value: Expression): Expression[] {
  const size = sizeOf(value.type);
  if (size === 1) return [value];
  return Array.from({ length: size }, (_, at) =>
    isMatrix(value.type) ? scalarsOf(index(value, literal("int", at))) : [swizzle(value, "xyzw"[at])],
  ).flat();
}

function columnsOf(size: number, parts: readonly Expression[]): readonly Expression[] {
  const column = vectorOf("float", size);
  if (parts.length === size && parts.every(({ type }) => type === column)) return parts;
  const scalars = parts.flatMap(scalarsOf);
  const given = isMatrix(parts[0].type) ? sizeOf(parts[0].type) : size;
  // One number is the diagonal, and a smaller matrix is filled out from the identity.
  const element = (x: number, y: number): Expression => {
    if (scalars.length === 1) return x === y ? scalars[0] : literal("float", 0);
    return x < given && y < given ? scalars[x * given + y] : literal("float", Number(x === y));
  };
  const range = Array.from({ length: size }, (_, at) => at);
  return range.map((x) =>
    construct(
      column,
      range.map((y) => element(x, y)),
    ),
  );
}

export function construct(type: Type, parts: readonly Expression[]): Expression {
  if (parts.length === 1 && parts[0].type === type) return parts[0];
  if (isMatrix(type)) return { kind: "construct", type, operands: columnsOf(sizeOf(type), parts) };
  let room = sizeOf(type);
  const fitted = parts
    .flatMap((part) => (isMatrix(part.type) ? scalarsOf(part).slice(0, room) : [part]))
    .map((part): Expression => {
      const size = Math.min(sizeOf(part.type), room);
      const cut = size < sizeOf(part.type) ? swizzle(part, "xyzw".slice(0, size)) : part;
      const wanted = vectorOf(scalarOf(type), size);
      room -= size;
      return cut.type === wanted ? cut : { kind: "construct", type: wanted, operands: [cut] };
    });
  return fitted[0].type === type ? fitted[0] : { kind: "construct", type, operands: fitted };
}

/** Null if there is no such function. */
export function builtin(name: string, operands: readonly Expression[]): Expression | null {
  const size = Math.max(...operands.map(({ type }) => sizeOf(type)));
  const type = COMPARING.includes(name) ? vectorOf("bool", size) : RESULTS.get(name);
  if (type) return { kind: "builtin", type, name, operands };
  if (!BY_COMPONENT.includes(name)) return null;
  const widest = vectorOf(scalarOf(operands[0].type), size);
  return {
    kind: "builtin",
    type: widest,
    name: name === "atan" && operands.length === 2 ? "atan2" : name,
    operands: operands.map((operand) => construct(widest, [operand])),
  };
}
