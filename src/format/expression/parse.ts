// Text to a syntax tree, by precedence climbing. Columns count from 1.
import { COLOR_FUNCTION_SUMMARY, colorFunctionToHex } from "../color-functions.js";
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

const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|(?:rgb|hsl)a?\([^()]*\)|[a-z_]\w*(?:\.\w+)?|#\w+|[<>=!]=|[-+*/]=|&&|\|\||\*\*|\S/gi;
/** Of the binary operators. A higher one binds tighter. */
// prettier-ignore
const PRECEDENCE = new Map([
  ["||", 1], ["&&", 2], ["==", 3], ["!=", 3], ["<", 4], ["<=", 4], [">", 4], [">=", 4],
  ["+", 5], ["-", 5], ["*", 6], ["/", 6], ["%", 6],
]);
const ASSIGNMENTS = ["=", "+=", "-=", "*=", "/="];
const HINTS = new Map([
  ["^", "Use pow(a, b) for a power."],
  ["**", "Use pow(a, b) for a power."],
  ["=", 'Use "==" to compare.'],
  ["&", 'Did you mean "&&"?'],
  ["|", 'Did you mean "||"?'],
  [";", "Give each assignment a place of its own in the list."],
]);

/** Tells a name, or a function's, from an operator. */
export function startsName(token: string): boolean {
  const first = token.charAt(0);
  return (first >= "a" && first <= "z") || (first >= "A" && first <= "Z") || first === "_";
}

class Parser {
  readonly #source: string;
  readonly #tokens: string[];
  readonly #fail: Fail;
  #index = 0;
  /** The token that is next to be parsed, or "" at the end. */
  #token = "";
  #column = 1;
  #nesting = 0;

  constructor(source: string, fail: Fail) {
    if (source.length > LONGEST_EXPRESSION) {
      fail(
        LONGEST_EXPRESSION + 1,
        `an expression may have ${LONGEST_EXPRESSION} characters, and this has ${source.length}.`,
      );
    }
    this.#source = source;
    this.#tokens = source.match(TOKEN) ?? [];
    this.#fail = fail;
    this.#advance();
  }

  whole(): Tree {
    const tree = this.#conditional();
    if (this.#token !== "") this.#unexpected("an operator");
    return tree;
  }

  assignment(): { target: string; tree: Tree } {
    const name = this.#token;
    if (!startsName(name)) this.#unexpected('an assignment such as "vy = 0"');
    const target: Tree = { is: "name", name, column: this.#advance(), depth: 1 };
    const operator = this.#token;
    if (!ASSIGNMENTS.includes(operator)) this.#unexpected('"=", "+=", "-=", "*=" or "/="');
    const column = this.#advance();
    const value = this.whole();
    return {
      target: name,
      tree: operator === "=" ? value : this.#call(operator[0], column, [target, value]),
    };
  }

  /** Moves past the token, and gives its column. */
  #advance(): number {
    const column = this.#column;
    const end = column - 1 + this.#token.length;
    this.#token = this.#index < this.#tokens.length ? this.#tokens[this.#index++] : "";
    // Only white space lies between tokens.
    this.#column = 1 + (this.#token ? this.#source.indexOf(this.#token, end) : this.#source.length);
    return column;
  }

  #expect(token: string, expected: string): void {
    if (this.#token !== token) this.#unexpected(expected);
    this.#advance();
  }

  #unexpected(expected: string): never {
    const token = this.#token;
    return this.#fail(
      this.#column,
      `expected ${expected}, found ${token ? found(token) : "the end"}. ${HINTS.get(token) ?? ""}`.trim(),
    );
  }

  #tooDeep(column: number): never {
    return this.#fail(
      column,
      `an expression may be ${DEEPEST_EXPRESSION} operations deep. Keep a part of it in an attribute.`,
    );
  }

  #call(name: string, column: number, args: Tree[]): Tree {
    let depth = 1;
    for (let index = 0; index < args.length; index++) depth = Math.max(depth, args[index].depth + 1);
    if (depth > DEEPEST_EXPRESSION) this.#tooDeep(column);
    return { is: "call", name, args, column, depth };
  }

  #conditional(): Tree {
    if (++this.#nesting > DEEPEST_EXPRESSION) this.#tooDeep(this.#column);
    let tree = this.#binary(0);
    if (this.#token === "?") {
      const column = this.#advance();
      const yes = this.#conditional();
      this.#expect(":", '":"');
      tree = this.#call("?", column, [tree, yes, this.#conditional()]);
    }
    this.#nesting--;
    return tree;
  }

  /** Takes the operators whose precedence is above `floor`. */
  #binary(floor: number): Tree {
    let tree = this.#unary();
    for (;;) {
      const operator = this.#token;
      const precedence = PRECEDENCE.get(operator) ?? 0;
      if (precedence <= floor) return tree;
      tree = this.#call(operator, this.#advance(), [tree, this.#binary(precedence)]);
    }
  }

  #unary(): Tree {
    const sign = this.#token;
    if (sign !== "-" && sign !== "+" && sign !== "!") return this.#atom();
    const column = this.#advance();
    if (++this.#nesting > DEEPEST_EXPRESSION) this.#tooDeep(this.#column);
    const operand = this.#unary();
    this.#nesting--;
    return sign === "+" ? operand : this.#call(sign === "-" ? "-()" : "!", column, [operand]);
  }

  #atom(): Tree {
    const text = this.#token;
    if (startsName(text)) return text.endsWith(")") ? this.#colorFunction() : this.#nameOrCall();
    if (text === "(") {
      this.#advance();
      const inner = this.#conditional();
      this.#expect(")", '")"');
      return inner;
    }
    if (text[0] === "#" && text !== "#") return { is: "color", hex: text, column: this.#advance(), depth: 1 };
    const value = parseFloat(text);
    if (Number.isNaN(value)) this.#unexpected("a number or a name");
    if (Math.fround(value) === Infinity) this.#fail(this.#column, `${found(text)} is too large a number.`);
    return { is: "number", value, column: this.#advance(), depth: 1 };
  }

  #colorFunction(): Tree {
    const hex = colorFunctionToHex(this.#token) ?? this.#unexpected(COLOR_FUNCTION_SUMMARY);
    return { is: "color", hex, column: this.#advance(), depth: 1 };
  }

  #nameOrCall(): Tree {
    const name = this.#token;
    const column = this.#advance();
    if (this.#token !== "(") return { is: "name", name, column, depth: 1 };
    this.#advance();
    const args: Tree[] = [];
    while ((this.#token as string) !== ")") {
      if (args.length > 0) this.#expect(",", '"," or ")"');
      args.push(this.#conditional());
    }
    this.#advance();
    return this.#call(name === "sample" ? name + this.#channel() : name, column, args);
  }

  /** The ".r" that follows a `sample`, or "". */
  #channel(): string {
    if (this.#token !== ".") return "";
    this.#advance();
    const channel = this.#token as string;
    if (!/^[rgba]$/.test(channel)) this.#unexpected('"r", "g", "b" or "a"');
    this.#advance();
    return `.${channel}`;
  }
}

export function parseExpression(source: string, fail: Fail): Tree {
  return new Parser(source, fail).whole();
}

export function parseAssignment(source: string, fail: Fail): { target: string; tree: Tree } {
  return new Parser(source, fail).assignment();
}
