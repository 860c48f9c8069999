// Text to a syntax tree, by precedence climbing. Columns count from 1.
import { DEEPEST_EXPRESSION, LONGEST_EXPRESSION } from "../limits.js";
import { found } from "../wording.js";

export type Tree = { column: number; depth: number } & (
  | { is: "number"; value: number }
  | { is: "color"; hex: string }
  | { is: "name"; name: string }
  /** An operator is a call too: `-a` calls "-()" and `a ? b : c` calls "?". */
  | { is: "call"; name: string; args: Tree[] }
);

export type Fail = (column: number, problem: string) => never;

interface Token {
  text: string;
  column: number;
}

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_]\w*(?:\.\w+)?|#\w+|[<>=!]=|[-+*/]=|&&|\|\||\*\*|\S/gi;
const LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];
const HINTS = new Map([
  ["^", "Use pow(a, b) for a power."],
  ["**", "Use pow(a, b) for a power."],
  ["=", 'Use "==" to compare.'],
  ["&", 'Did you mean "&&"?'],
  ["|", 'Did you mean "||"?'],
  [";", "Give each assignment a place of its own in the list."],
]);

class Parser {
  readonly #tokens: Token[];
  readonly #fail: Fail;
  #next = 0;
  #nesting = 0;

  constructor(source: string, fail: Fail) {
    this.#fail = fail;
    if (source.length > LONGEST_EXPRESSION) {
      fail(
        LONGEST_EXPRESSION + 1,
        `an expression may have ${LONGEST_EXPRESSION} characters, and this has ${source.length}.`,
      );
    }
    const tokens = [...source.matchAll(TOKEN)].map((match) => ({ text: match[0], column: match.index + 1 }));
    this.#tokens = [...tokens, { text: "", column: source.length + 1 }];
  }

  whole(): Tree {
    const tree = this.#conditional();
    if (this.#peek.text !== "") this.#unexpected("an operator");
    return tree;
  }

  assignment(): { target: string; tree: Tree } {
    if (!/^[a-z_]/i.test(this.#peek.text)) this.#unexpected('an assignment such as "vy = 0"');
    const { text: name, column } = this.#tokens[this.#next++];
    const target: Tree = { is: "name", name, column, depth: 1 };
    const operator =
      this.#take("=", "+=", "-=", "*=", "/=") ?? this.#unexpected('"=", "+=", "-=", "*=" or "/="');
    const value = this.whole();
    return {
      target: name,
      tree: operator.text === "=" ? value : this.#call(operator.text[0], operator, [target, value]),
    };
  }

  get #peek(): Token {
    return this.#tokens[this.#next];
  }

  #take(...texts: string[]): Token | undefined {
    return texts.includes(this.#peek.text) ? this.#tokens[this.#next++] : undefined;
  }

  #unexpected(expected: string): never {
    const { text, column } = this.#peek;
    return this.#fail(
      column,
      `expected ${expected}, found ${text ? found(text) : "the end"}. ${HINTS.get(text) ?? ""}`.trim(),
    );
  }

  #checkDepth(depth: number, column: number): number {
    if (depth <= DEEPEST_EXPRESSION) return depth;
    return this.#fail(
      column,
      `an expression may be ${DEEPEST_EXPRESSION} operations deep. Keep a part of it in an attribute.`,
    );
  }

  #call(name: string, { column }: Token, args: Tree[]): Tree {
    const depth = this.#checkDepth(1 + Math.max(0, ...args.map((arg) => arg.depth)), column);
    return { is: "call", name, args, column, depth };
  }

  #nested(parse: () => Tree): Tree {
    this.#checkDepth(++this.#nesting, this.#peek.column);
    const tree = parse();
    this.#nesting--;
    return tree;
  }

  #conditional(): Tree {
    return this.#nested(() => {
      const condition = this.#binary(0);
      const mark = this.#take("?");
      if (!mark) return condition;
      const yes = this.#conditional();
      if (!this.#take(":")) this.#unexpected('":"');
      return this.#call("?", mark, [condition, yes, this.#conditional()]);
    });
  }

  #binary(level: number): Tree {
    if (level === LEVELS.length) return this.#unary();
    let tree = this.#binary(level + 1);
    for (let operator; (operator = this.#take(...LEVELS[level]));) {
      tree = this.#call(operator.text, operator, [tree, this.#binary(level + 1)]);
    }
    return tree;
  }

  #unary(): Tree {
    const sign = this.#take("-", "+", "!");
    if (!sign) return this.#atom();
    const operand = this.#nested(() => this.#unary());
    return sign.text === "+" ? operand : this.#call(sign.text === "-" ? "-()" : "!", sign, [operand]);
  }

  #atom(): Tree {
    if (this.#take("(")) {
      const inner = this.#conditional();
      return this.#take(")") ? inner : this.#unexpected('")"');
    }
    const token = this.#peek;
    const { text, column } = token;
    if (!/^(?:\.?\d|[a-z_]|#\w)/i.test(text)) this.#unexpected("a number or a name");
    this.#next++;
    if (text[0] === "#") return { is: "color", hex: text, column, depth: 1 };
    if (/^[\d.]/.test(text)) {
      if (!Number.isFinite(Math.fround(Number(text))))
        this.#fail(column, `${found(text)} is too large a number.`);
      return { is: "number", value: Number(text), column, depth: 1 };
    }
    if (!this.#take("(")) return { is: "name", name: text, column, depth: 1 };
    const args: Tree[] = [];
    while (!this.#take(")")) {
      if (args.length > 0 && !this.#take(",")) this.#unexpected('"," or ")"');
      args.push(this.#conditional());
    }
    return this.#call(text, token, args);
  }
}

export function parseExpression(source: string, fail: Fail): Tree {
  return new Parser(source, fail).whole();
}

export function parseAssignment(source: string, fail: Fail): { target: string; tree: Tree } {
  return new Parser(source, fail).assignment();
}
