// The functions of a typed tree as WGSL. Where its inputs and outputs live is the caller's choice.
import {
  isMatrix,
  scalarOf,
  sizeOf,
  type Block,
  type Expression,
  type Shader,
  type ShaderFunction,
  type Statement,
  type Type,
  type Variable,
} from "./tree.js";

export interface Bindings {
  /** Begins the name of each function and `global`, so that two shaders can share a module. */
  readonly prefix: string;
  /**
   * The WGSL for a uniform, attribute, varying or builtin. That of a texture, followed by `_sampler`, is its sampler.
   * A uniform array of anything smaller than a `vec4` has `vec4f` elements, since WGSL spaces them by 16 bytes.
   */
  reference(variable: Variable): string;
}

const SCALARS = { float: "f32", int: "i32", bool: "bool" };
const LARGEST = 3.4028234e38;

const RENAMED: Record<string, string> = { inversesqrt: "inverseSqrt", dFdx: "dpdx", dFdy: "dpdy" };
const COMPARISONS: Record<string, string> = {
  lessThan: "<",
  lessThanEqual: "<=",
  greaterThan: ">",
  greaterThanEqual: ">=",
  equal: "==",
  notEqual: "!=",
};

/** Functions that WGSL lacks, or refuses for constants that GLSL takes, such as edges that are equal. */
const FORMULAS: Record<string, string> = {
  // WGSL's % rounds towards 0, and GLSL's mod rounds down.
  mod: "return a - b * floor(a / b);",
  clamp: "return min(max(a, b), c);",
  smoothstep: "let t = saturate((c - a) / (b - a)); return t * t * (3.0 - 2.0 * t);",
  faceforward: "return select(-a, a, dot(c, b) < 0.0);",
};

export function wgslType(type: Type, length?: number): string {
  if (length) return `array<${wgslType(type)}, ${length}>`;
  if (type === "sampler2D") return "texture_2d<f32>";
  const size = sizeOf(type);
  const scalar = SCALARS[scalarOf(type)];
  return size === 1 ? scalar : `${isMatrix(type) ? `mat${size}x${size}` : `vec${size}`}<${scalar}>`;
}

/** No word that WGSL reserves ends in an underscore. */
export function wgslName(name: string): string {
  return `${name}_`;
}

function isConstant(value: Expression): boolean {
  if (value.kind === "literal") return true;
  return (
    ["unary", "construct", "swizzle", "conditional"].includes(value.kind) &&
    "operands" in value &&
    value.operands.every(isConstant)
  );
}

class Emitter {
  readonly #bindings: Bindings;
  readonly #helpers = new Map<string, string>();

  constructor(bindings: Bindings) {
    this.#bindings = bindings;
  }

  shader({ variables, functions }: Shader): string {
    const globals = variables
      .filter(({ storage }) => storage === "global")
      .map(
        (variable) =>
          `var<private> ${this.#variable(variable)}: ${wgslType(variable.type, variable.length)};`,
      );
    const bodies = functions.map((each) => this.#function(each));
    return [...globals, ...this.#helpers.values(), ...bodies].join("\n");
  }

  #function({ name, type, parameters, body }: ShaderFunction): string {
    let copies = "";
    const list = parameters.map((parameter) => {
      const own = wgslName(parameter.name);
      const kind = wgslType(parameter.type, parameter.length);
      if (parameter.type === "sampler2D") return `${own}: ${kind}, ${own}_sampler: sampler`;
      if (parameter.storage === "out") return `${own}: ptr<function, ${kind}>`;
      if (!parameter.isWritten) return `${own}: ${kind}`;
      copies += `var ${own} = ${own}given;\n`;
      return `${own}given: ${kind}`;
    });
    const result = type === "void" ? "" : ` -> ${wgslType(type)}`;
    return `fn ${this.#bindings.prefix}${wgslName(name)}(${list.join(", ")})${result} {\n${copies}${this.#block(body)}\n}`;
  }

  #block(body: Block): string {
    return `{\n${body.map((statement) => this.#statement(statement)).join("\n")}\n}`;
  }

  #statement(statement: Statement): string {
    switch (statement.kind) {
      case "declare": {
        const { variable, value } = statement;
        const start = value ? ` = ${this.#expression(value)}` : "";
        return `var ${wgslName(variable.name)}: ${wgslType(variable.type, variable.length)}${start};`;
      }
      case "assign":
        return this.#assign(statement.target, this.#expression(statement.value));
      case "evaluate":
        return `${statement.value.type === "void" ? "" : "_ = "}${this.#expression(statement.value)};`;
      case "block":
        return this.#block(statement.body);
      case "if": {
        const otherwise = statement.otherwise.length > 0 ? ` else ${this.#block(statement.otherwise)}` : "";
        return `if ${this.#expression(statement.condition)} ${this.#block(statement.body)}${otherwise}`;
      }
      case "loop":
        return `loop {\nif !${this.#expression(statement.condition)} { break; }
${this.#block(statement.body)}\ncontinuing ${this.#block(statement.step)}\n}`;
      case "return":
        return statement.value ? `return ${this.#expression(statement.value)};` : "return;";
      default:
        return `${statement.kind};`;
    }
  }

  /** WGSL assigns to one component at a time. */
  #assign(target: Expression, value: string): string {
    if (target.kind !== "swizzle" || target.components.length === 1)
      return `${this.#expression(target)} = ${value};`;
    const whole = this.#expression(target.operands[0]);
    const parts = target.components.split("").map((letter, at) => `${whole}.${letter} = value[${at}];`);
    return `{ let value = ${value}; ${parts.join(" ")} }`;
  }

  #variable(variable: Variable): string {
    const { name, storage } = variable;
    if (storage === "local" || storage === "in") return wgslName(name);
    if (storage === "out") return `(*${wgslName(name)})`;
    return storage === "global" ? this.#bindings.prefix + wgslName(name) : this.#bindings.reference(variable);
  }

  #expression(value: Expression): string {
    if (value.kind === "variable") return this.#variable(value.variable);
    if (value.kind === "literal") {
      if (typeof value.value === "boolean") return String(value.value);
      return value.type === "int" ? `${value.value}i` : `${Math.min(Math.fround(value.value), LARGEST)}f`;
    }
    const parts = value.operands.map((operand) => this.#expression(operand));
    const [first] = value.operands;
    // WGSL refuses a shader in which a constant is not finite, such as 1 / 0. A call of a function is no constant.
    if ((value.kind === "binary" || value.kind === "builtin") && value.operands.every(isConstant)) {
      parts[0] = this.#helper("same", first.type, "return a;", [parts[0]]);
    }
    switch (value.kind) {
      case "unary":
        return isMatrix(value.type) ? `(${parts[0]} * -1f)` : `(${value.operator}${parts[0]})`;
      case "binary": {
        const text = `(${parts[0]} ${value.operator} ${parts[1]})`;
        if (value.operator === "/" && isMatrix(first.type)) return `(${parts[0]} * (1f / ${parts[1]}))`;
        if (value.type !== "bool" || sizeOf(first.type) === 1) return text;
        return `${value.operator === "==" ? "all" : "any"}${text}`;
      }
      case "conditional":
        if (isMatrix(value.type)) return `array(${parts[2]}, ${parts[1]})[i32(${parts[0]})]`;
        return `select(${parts[2]}, ${parts[1]}, ${parts[0]})`;
      case "construct":
        return `${wgslType(value.type)}(${parts.join(", ")})`;
      case "swizzle":
        return `${parts[0]}.${value.components}`;
      case "index": {
        const isPadded =
          first.kind === "variable" && first.variable.storage === "uniform" && first.variable.length;
        const cut = isPadded && !isMatrix(value.type) && sizeOf(value.type) < 4;
        return `${parts[0]}[${parts[1]}]${cut ? `.${"xyz".slice(0, sizeOf(value.type))}` : ""}`;
      }
      case "call": {
        const given = value.callee.parameters.map(({ type, storage }, at) => {
          if (type === "sampler2D") return `${parts[at]}, ${parts[at]}_sampler`;
          return storage === "out" ? `&${parts[at]}` : parts[at];
        });
        return `${this.#bindings.prefix}${wgslName(value.callee.name)}(${given.join(", ")})`;
      }
      case "builtin":
        return this.#builtin(value.name, first.type, parts);
    }
  }

  #builtin(name: string, type: Type, parts: string[]): string {
    // No texture has mipmaps, and a fetch from a given level may stand in any stage and any branch.
    if (name === "texture2D") return `textureSampleLevel(${parts[0]}, ${parts[0]}_sampler, ${parts[1]}, 0f)`;
    if (name === "not") return `(!${parts[0]})`;
    if (name in COMPARISONS) return `(${parts[0]} ${COMPARISONS[name]} ${parts[1]})`;
    if (name in FORMULAS) return this.#helper(name, type, FORMULAS[name], parts);
    if (type === "float" && name === "dot") return `(${parts[0]} * ${parts[1]})`;
    return `${type === "float" && name === "normalize" ? "sign" : (RENAMED[name] ?? name)}(${parts.join(", ")})`;
  }

  /** A call of a function whose parameters, `a`, `b` and `c`, have the type of its result. */
  #helper(name: string, type: Type, body: string, parts: string[]): string {
    const full = `${this.#bindings.prefix}${name}_${type}`;
    const parameters = parts.map((_, at) => `${"abc"[at]}: ${wgslType(type)}`);
    this.#helpers.set(full, `fn ${full}(${parameters.join(", ")}) -> ${wgslType(type)} { ${body} }`);
    return `${full}(${parts.join(", ")})`;
  }
}

/** Declares the shader's globals and functions. Its `main` is called `${prefix}main_`. */
export function emitWgsl(shader: Shader, bindings: Bindings): string {
  return new Emitter(bindings).shader(shader);
}
