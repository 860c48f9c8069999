import { Tokens } from "./tokens.js";
import {
  isType,
  type Block,
  type Expression,
  type Shader,
  type ShaderFunction,
  type Statement,
  type Storage,
  type Type,
  type Variable,
} from "./tree.js";
import { binary, builtin, construct, index, literal, swizzle } from "./typing.js";

/** From the loosest to the tightest. */
const OPERATORS = [["||"], ["^^"], ["&&"], ["==", "!="], ["<", ">", "<=", ">="], ["+", "-"], ["*", "/"]];
const ASSIGNMENTS = ["=", "+=", "-=", "*=", "/="];
const COMPONENTS = "xyzwrgbastpq";

const BUILTINS: Record<string, Type> = {
  gl_Position: "vec4",
  gl_FragColor: "vec4",
  gl_FragCoord: "vec4",
  gl_FrontFacing: "bool",
};

type Use = Variable | ShaderFunction;

class Parser {
  readonly #tokens: Tokens;
  readonly #scopes = [new Map<string, Variable>()];
  /** By name and parameter types. */
  readonly #functions = new Map<string, ShaderFunction>();
  readonly #uses = new Map<Use, Set<Use>>();
  /** The first values of globals. */
  readonly #starts = new Map<Variable, Expression>();
  /** What the declaration that is being read refers to. */
  #used = new Set<Use>();

  constructor(source: string) {
    this.#tokens = new Tokens(source);
    for (const [name, type] of Object.entries(BUILTINS)) {
      this.#scopes[0].set(name, { name, type, storage: "builtin", isWritten: false });
    }
  }

  shader(): Shader {
    while (this.#tokens.peek()) this.#topLevel();
    const main = this.#functions.get("main()") ?? this.#tokens.fail("there is no main");
    const reached = new Set<Use>([main]);
    for (const use of reached) for (const next of this.#uses.get(use) ?? []) reached.add(next);
    const variables = [...this.#scopes[0].values()].filter((variable) => reached.has(variable));
    const starts = variables.flatMap((variable): Statement[] => {
      const value = this.#starts.get(variable);
      return value
        ? [{ kind: "assign", target: { kind: "variable", type: variable.type, variable }, value }]
        : [];
    });
    const called = [...this.#functions.values()].filter((callee) => callee !== main && reached.has(callee));
    return { variables, functions: [...called, { ...main, body: [...starts, ...main.body] }] };
  }

  #topLevel(): void {
    const tokens = this.#tokens;
    this.#used = new Set();
    if (tokens.accept("precision")) {
      this.#type();
      return tokens.expect(";");
    }
    if (tokens.peek(2) === "(") return this.#function();
    const centroid = tokens.accept("centroid");
    const storage = (["uniform", "attribute", "varying"] as const).find((word) => tokens.accept(word));
    for (const { variable, value } of this.#declarations(storage ?? "global", centroid)) {
      if (value) this.#starts.set(variable, value);
      this.#uses.set(variable, this.#used);
    }
  }

  #function(): void {
    const tokens = this.#tokens;
    const type = this.#type();
    const name = tokens.next();
    tokens.expect("(");
    tokens.accept("void");
    this.#scopes.push(new Map());
    const parameters = tokens.list(() => {
      tokens.accept("const");
      const isOut = !tokens.accept("in") && (tokens.accept("out") || tokens.accept("inout"));
      return this.#declare(this.#variable(this.#type(), isOut ? "out" : "in"));
    });
    const body = this.#body();
    this.#scopes.pop();
    const overloads = [...this.#functions.keys()].filter((key) => key.startsWith(`${name}(`)).length;
    const made = { name: overloads ? `${name}_${overloads}` : name, type, parameters, body };
    this.#functions.set(signature(name, parameters), made);
    this.#uses.set(made, this.#used);
  }

  #type(): Type {
    const name = this.#tokens.next();
    return isType(name) ? name : this.#tokens.fail(`expected a type, found "${name}"`);
  }

  #variable(type: Type, storage: Storage, centroid = false): Variable {
    const tokens = this.#tokens;
    const variable = { name: tokens.next(), type, storage, centroid, isWritten: false };
    if (!tokens.accept("[")) return variable;
    const length = Number(tokens.next()) || tokens.fail("an array's length must be a number");
    tokens.expect("]");
    return { ...variable, length };
  }

  #declare(variable: Variable): Variable {
    this.#scopes[this.#scopes.length - 1].set(variable.name, variable);
    return variable;
  }

  #declarations(storage: Storage, centroid = false): (Statement & { kind: "declare" })[] {
    const tokens = this.#tokens;
    tokens.accept("const");
    const type = this.#type();
    const declared = [];
    do {
      const variable = this.#variable(type, storage, centroid);
      const value = tokens.accept("=") ? this.#expression() : null;
      declared.push({ kind: "declare" as const, variable: this.#declare(variable), value });
    } while (tokens.accept(","));
    tokens.expect(";");
    return declared;
  }

  /** One statement, or several in braces, with a scope of their own. */
  #body(): Block {
    const body: Statement[] = [];
    this.#scopes.push(new Map());
    if (!this.#tokens.accept("{")) body.push(...this.#statement());
    else while (!this.#tokens.accept("}")) body.push(...this.#statement());
    this.#scopes.pop();
    return body;
  }

  #statement(): Block {
    const tokens = this.#tokens;
    if (tokens.accept(";")) return [];
    if (tokens.peek() === "{") return [{ kind: "block", body: this.#body() }];
    if (tokens.peek() === "const" || isType(tokens.peek())) return this.#declarations("local");
    if (tokens.accept("for")) return [this.#loop()];
    if (tokens.accept("if")) {
      tokens.expect("(");
      const condition = this.#expression();
      tokens.expect(")");
      return [
        { kind: "if", condition, body: this.#body(), otherwise: tokens.accept("else") ? this.#body() : [] },
      ];
    }
    const jump = (["break", "continue", "discard"] as const).find((word) => tokens.accept(word));
    let made: Block;
    if (jump) made = [{ kind: jump }];
    else if (!tokens.accept("return")) made = this.#effect();
    else made = [{ kind: "return", value: tokens.peek() === ";" ? null : this.#expression() }];
    tokens.expect(";");
    return made;
  }

  #loop(): Statement {
    const tokens = this.#tokens;
    this.#scopes.push(new Map());
    tokens.expect("(");
    const start = this.#statement();
    const condition = this.#expression();
    tokens.expect(";");
    const step = tokens.list(() => this.#effect()).flat();
    const body = this.#body();
    this.#scopes.pop();
    return { kind: "block", body: [...start, { kind: "loop", condition, step, body }] };
  }

  /** A call, an increment, or a chain of assignments. */
  #effect(): Block {
    const tokens = this.#tokens;
    const increment = (): string | undefined => ["++", "--"].find((token) => tokens.accept(token));
    const prefix = increment();
    const first = this.#expression();
    const sign = prefix ?? increment();
    if (sign) return [this.#assign(first, binary(sign[0], first, literal(first.type, 1)))];
    const chain = (target: Expression): Statement[] => {
      const operator = ASSIGNMENTS.find((token) => tokens.accept(token));
      if (!operator) return [];
      const value = this.#expression();
      return [
        ...chain(value),
        this.#assign(target, operator === "=" ? value : binary(operator[0], target, value)),
      ];
    };
    const assignments = chain(first);
    return assignments.length > 0 ? assignments : [{ kind: "evaluate", value: first }];
  }

  #assign(target: Expression, value: Expression): Statement {
    this.#write(target);
    return { kind: "assign", target, value };
  }

  #write(target: Expression): void {
    if (target.kind === "variable") target.variable.isWritten = true;
    else if (target.kind === "swizzle" || target.kind === "index") this.#write(target.operands[0]);
    else this.#tokens.fail("only a variable can be assigned to");
  }

  #expression(): Expression {
    const condition = this.#binary(0);
    if (!this.#tokens.accept("?")) return condition;
    const chosen = this.#expression();
    this.#tokens.expect(":");
    return { kind: "conditional", type: chosen.type, operands: [condition, chosen, this.#expression()] };
  }

  #binary(level: number): Expression {
    if (level === OPERATORS.length) return this.#unary();
    let left = this.#binary(level + 1);
    while (OPERATORS[level].includes(this.#tokens.peek())) {
      left = binary(this.#tokens.next().replace("^^", "!="), left, this.#binary(level + 1));
    }
    return left;
  }

  #unary(): Expression {
    const tokens = this.#tokens;
    if (tokens.accept("+")) return this.#unary();
    const operator = (["-", "!"] as const).find((token) => tokens.accept(token));
    let value = operator ? this.#unary() : this.#primary();
    if (operator) return { kind: "unary", type: value.type, operator, operands: [value] };
    for (;;) {
      if (tokens.accept(".")) {
        value = swizzle(
          value,
          tokens.next().replace(/./g, (letter) => COMPONENTS[COMPONENTS.indexOf(letter) % 4]),
        );
      } else if (tokens.accept("[")) {
        value = index(value, this.#expression());
        tokens.expect("]");
      } else return value;
    }
  }

  #primary(): Expression {
    const tokens = this.#tokens;
    const token = tokens.next();
    if (token === "(") {
      const inner = this.#expression();
      tokens.expect(")");
      return inner;
    }
    if (/^[\d.]/.test(token)) return literal(/^\d+$/.test(token) ? "int" : "float", Number(token));
    if (token === "true" || token === "false") return literal("bool", token === "true");
    if (tokens.accept("("))
      return this.#call(
        token,
        tokens.list(() => this.#expression()),
      );
    const variable = this.#scopes.findLast((scope) => scope.has(token))?.get(token);
    if (!variable) return tokens.fail(`"${token}" is not declared`);
    this.#used.add(variable);
    return { kind: "variable", type: variable.type, variable };
  }

  #call(name: string, operands: Expression[]): Expression {
    if (isType(name)) return construct(name, operands);
    const wanted = signature(name, operands);
    const callee = this.#functions.get(wanted);
    if (!callee) return builtin(name, operands) ?? this.#tokens.fail(`there is no function ${wanted}`);
    this.#used.add(callee);
    for (const [at, { storage }] of callee.parameters.entries())
      if (storage === "out") this.#write(operands[at]);
    return { kind: "call", type: callee.type, callee, operands };
  }
}

function signature(name: string, parameters: readonly { type: Type }[]): string {
  return `${name}(${parameters.map(({ type }) => type).join(", ")})`;
}

/**
 * Reads GLSL ES 1.00 that has no structs, prototypes, `while` loops or assignments inside expressions. It infers types
 * and does not check them, so the source must be valid.
 */
export function parseGlsl(source: string): Shader {
  return new Parser(source).shader();
}
