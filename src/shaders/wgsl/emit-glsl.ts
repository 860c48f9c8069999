// The functions of a typed tree as GLSL ES 3.00, for a host that declares a shader's inputs and outputs itself.
import type { Bindings } from "./emit.js";
import type { Block, Expression, Shader, Statement, Variable } from "./tree.js";

const LARGEST = 3.4028234e38;

/** Declares the shader's globals and functions, with the names that `emitWgsl` gives them. */
export function emitGlsl({ variables, functions }: Shader, { prefix, reference }: Bindings): string {
  function nameOf(variable: Variable): string {
    const { name, storage } = variable;
    if (storage === "local" || storage === "in" || storage === "out") return `${name}_`;
    return storage === "global" ? `${prefix}${name}_` : reference(variable);
  }

  function declare(variable: Variable): string {
    return `${variable.type} ${nameOf(variable)}${variable.length ? `[${variable.length}]` : ""}`;
  }

  function expression(value: Expression): string {
    if (value.kind === "variable") return nameOf(value.variable);
    if (value.kind === "literal")
      return value.type === "float"
        ? Math.min(Number(value.value), LARGEST).toExponential()
        : String(value.value);
    const parts = value.operands.map(expression);
    switch (value.kind) {
      case "unary":
        return `(${value.operator}${parts[0]})`;
      case "binary":
        return `(${parts[0]} ${value.operator} ${parts[1]})`;
      case "conditional":
        return `(${parts[0]} ? ${parts[1]} : ${parts[2]})`;
      case "construct":
        return `${value.type}(${parts.join(", ")})`;
      case "swizzle":
        return `${parts[0]}.${value.components}`;
      case "index": {
        const [array] = value.operands;
        const isPadded =
          array.kind === "variable" && array.variable.storage === "uniform" && array.variable.length;
        return `${isPadded ? value.type : ""}(${parts[0]}[${parts[1]}])`;
      }
      case "call":
        return `${prefix}${value.callee.name}_(${parts.join(", ")})`;
      case "builtin":
        if (value.name === "texture2D") return `textureLod(${parts.join(", ")}, 0.0)`;
        return `${value.name === "atan2" ? "atan" : value.name}(${parts.join(", ")})`;
    }
  }

  function statement(each: Statement): string {
    switch (each.kind) {
      case "declare":
        return `${declare(each.variable)}${each.value ? ` = ${expression(each.value)}` : ""};`;
      case "assign":
        return `${expression(each.target)} = ${expression(each.value)};`;
      case "evaluate":
        return `${expression(each.value)};`;
      case "block":
        return block(each.body);
      case "if":
        return `if (${expression(each.condition)}) ${block(each.body)} else ${block(each.otherwise)}`;
      case "loop": {
        const step = each.step.map((one) => statement(one).slice(0, -1));
        return `for (; ${expression(each.condition)}; ${step.join(", ")}) ${block(each.body)}`;
      }
      case "return":
        return `return ${each.value ? expression(each.value) : ""};`;
      default:
        return `${each.kind};`;
    }
  }

  function block(body: Block): string {
    return `{\n${body.map(statement).join("\n")}\n}`;
  }

  const globals = variables.filter(({ storage }) => storage === "global").map((each) => `${declare(each)};`);
  const bodies = functions.map(({ name, type, parameters, body }) => {
    const list = parameters.map((each) => (each.storage === "out" ? "inout " : "") + declare(each));
    return `${type} ${prefix}${name}_(${list.join(", ")}) ${block(body)}`;
  });
  return [...globals, ...bodies].join("\n");
}
