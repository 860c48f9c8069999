// Checks the names in one expression, and resolves those that stand for a CSS colour or a whole vector.
import { COLOR_FUNCTION_SUMMARY } from "../color-functions.js";
import { colorProblem, toHexColor } from "../colors.js";
import type { Vector } from "../generated/checked.js";
import type { ParamType } from "../kinds.js";
import { COMPONENTS, findParam, numberNamesOf, type Param } from "../params.js";
import { isHexColor } from "../values.js";
import { found, nearest, quoted, suggestion } from "../wording.js";
import { Expression } from "./expression.js";
import { startsName, type Tree } from "./parse.js";
import { ASSIGNABLE, FUNCTIONS, PARTICLE_NAMES, PIXEL_ASSIGNABLE, sampledChannel } from "./vocabulary.js";

/** The names that an expression may use. */
export interface NameScope {
  params: readonly Param[];
  attributes: readonly string[];
  /** All the names that read one number: built-in ones, attributes, and params or their components. */
  numbers: readonly string[];
  /** Whether its value is for a whole emitter, so that a particle's own names mean nothing. */
  isEmitterWide: boolean;
  /** In `onPixel` alone: the names of the layer's textures. */
  textures?: readonly string[];
  /** Collects the names that are read. */
  used: Set<string>;
}

const NOUNS: Record<ParamType, string> = { number: "number", color: "colour", vector: "vector" };

function namesOfType(params: readonly Param[], type: ParamType): string[] {
  if (type === "number") return numberNamesOf(params);
  return params.filter((param) => param.type === type).map(({ name }) => name);
}

function checkCall(expression: Expression, { name, args, column }: Tree & { is: "call" }): void {
  if (!Object.hasOwn(FUNCTIONS, name)) {
    if (/^(rgb|hsl)a?$/i.test(name)) expression.fail(column, `expected ${COLOR_FUNCTION_SUMMARY}.`);
    const hint =
      name === "atan2" ? "Use atan(y, x)." : suggestion(name.replace(/^Math\./, ""), Object.keys(FUNCTIONS));
    expression.fail(
      column,
      `unknown function ${found(name)}. ${name === "lerp" ? 'Did you mean "mix"?' : hint}`,
    );
  }
  const arity = FUNCTIONS[name as keyof typeof FUNCTIONS];
  if (args.length >= arity[0] && args.length <= arity[1]) return;
  const [fewest, most] = arity;
  expression.fail(
    column,
    `${name} takes ${fewest === most ? fewest : `${fewest} to ${most}`} arguments, found ${args.length}.`,
  );
}

function checkSample(
  expression: Expression,
  { name, args, column }: Tree & { is: "call" },
  { textures }: NameScope,
): void {
  if (!textures) expression.fail(column, 'only "onPixel" can sample a texture.');
  if (args.length !== 3)
    expression.fail(column, `sample takes a texture's name, u and v, found ${args.length} arguments.`);
  if (name === "sample")
    expression.fail(column, 'a sample is a colour. Put ".r", ".g", ".b" or ".a" after its ")".');
  const [texture] = args;
  if (texture.is !== "name")
    expression.fail(texture.column, 'expected the name of one of the layer\'s "textures".');
  if (textures.includes(texture.name)) return;
  const hint =
    textures.length > 0 ? suggestion(texture.name, textures) : 'Name it in the layer\'s "textures".';
  expression.fail(texture.column, `unknown texture ${found(texture.name)}. ${hint}`);
}

/** The words that a key takes beside expressions, which a misspelling would otherwise be taken for. */
function wordsAt(path: string): string[] {
  return /\blife$/.test(path) ? ["forever"] : path.endsWith(".startFrame") ? ["random"] : [];
}

/** Why a name means nothing in an expression. */
function nameProblem({ form, tree, path }: Expression, name: string, scope: NameScope): string {
  const param = findParam(scope.params, name);
  if (param)
    return `${found(name)} is a ${NOUNS[param.type]}. Did you mean "${name}.${COMPONENTS[param.type][0]}"?`;
  if (scope.isEmitterWide && PARTICLE_NAMES.includes(name))
    return `${found(name)} belongs to a particle, but this value is for the whole emitter.`;
  if (Object.hasOwn(FUNCTIONS, name)) return `${found(name)} is a function. Did you mean "${name}(…)"?`;
  const colors = namesOfType(scope.params, "color");
  const known = [...scope.numbers, ...scope.params.map((each) => each.name), ...wordsAt(path)];
  if (form === "color" && (tree.is === "name" || !nearest(name, known))) {
    const problem = colorProblem(name, colors);
    if (tree.is === "name" || problem.endsWith("?")) return problem;
  }
  return `unknown name ${found(name)}. ${suggestion(name, known)}`;
}

/** Why a name may not stand where only that of a param of this type may. */
function paramProblem(name: string, type: ParamType, { params, numbers }: NameScope): string {
  const allowed = namesOfType(params, type);
  const param = findParam(params, name);
  if (type === "color" && !param && !numbers.includes(name)) return colorProblem(name, allowed);
  const what = param ? `is a ${NOUNS[param.type]} param` : `is not a ${NOUNS[type]} param`;
  const hint = allowed.length ? suggestion(name, allowed) : `The effect has no ${NOUNS[type]} params.`;
  return `${found(name)} ${what}, and only a ${NOUNS[type]} or a param's name may stand here. ${hint}`;
}

/** The CSS colour that a name stands for, unless a param, an attribute or a built-in name hides it. */
function colorOfName({ form }: Expression, name: string, { params, numbers }: NameScope): string | undefined {
  return form !== "color" || numbers.includes(name) || findParam(params, name) ? undefined : toHexColor(name);
}

/** Checks a tree, and gives it with CSS names as colour nodes. */
function resolveTree(expression: Expression, tree: Tree, scope: NameScope): Tree {
  const isColor = expression.form === "color";
  if (tree.is === "call") {
    const isSample = tree.name === "sample" || sampledChannel(tree.name) >= 0;
    if (isSample) checkSample(expression, tree, scope);
    else if (startsName(tree.name)) checkCall(expression, tree);
    const { args } = tree;
    for (let index = isSample ? 1 : 0; index < args.length; index++)
      args[index] = resolveTree(expression, args[index], scope);
  } else if (tree.is === "color") {
    if (!isColor) expression.fail(tree.column, `expected a number, found the colour ${found(tree.hex)}.`);
    if (!isHexColor(tree.hex)) expression.fail(tree.column, colorProblem(tree.hex));
  } else if (tree.is === "name") {
    const { name, column, depth } = tree;
    scope.used.add(name);
    const param = findParam(scope.params, name);
    if (param ? param.type === "number" || (isColor && param.type === "color") : scope.numbers.includes(name))
      return tree;
    const hex = colorOfName(expression, name, scope);
    if (hex === undefined) expression.fail(column, nameProblem(expression, name, scope));
    return { is: "color", hex, column, depth };
  }
  return tree;
}

function resolveParam(
  expression: Expression,
  type: ParamType,
  scope: NameScope,
): Expression | string | Vector {
  const { source: name, path, bounds } = expression;
  if (!namesOfType(scope.params, type).includes(name))
    return colorOfName(expression, name, scope) ?? expression.fail(1, paramProblem(name, type, scope));
  if (type !== "vector") return expression;
  for (const axis of COMPONENTS.vector) scope.used.add(`${name}.${axis}`);
  const component = (axis: string): Expression =>
    new Expression(`${name}.${axis}`, `${path}.${axis}`, "number", bounds);
  return { x: component("x"), y: component("y"), z: component("z") };
}

function checkTarget(expression: Expression, { params, attributes, numbers, textures }: NameScope): void {
  const { target, source } = expression;
  const isBuiltIn = (name: string): boolean => !findParam(params, name) && !attributes.includes(name);
  // A pixel cannot change its particle.
  const assignable = textures
    ? PIXEL_ASSIGNABLE.filter(isBuiltIn)
    : [...ASSIGNABLE.filter(isBuiltIn), ...attributes];
  if (assignable.includes(target)) return;
  const isKnown = numbers.includes(target) || findParam(params, target);
  const hint = isKnown ? `Allowed: ${quoted(assignable)}.` : suggestion(target, assignable);
  expression.fail(source.indexOf(target) + 1, `${found(target)} cannot be assigned. ${hint}`);
}

/** What takes the expression's place: itself, the hex text of a lone colour, or a vector param's components. */
export function resolveExpression(expression: Expression, scope: NameScope): Expression | string | Vector {
  if (expression.paramType) return resolveParam(expression, expression.paramType, scope);
  if (expression.target) checkTarget(expression, scope);
  const tree = resolveTree(expression, expression.tree, scope);
  return tree.is === "color" ? tree.hex : expression;
}
