const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const TOKEN = /[A-Za-z_]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|\+\+|--|&&|\|\||\^\^|[-+*/<>=!]=|\S/g;
const PRECISIONS = ["lowp", "mediump", "highp"];

/** A cursor over GLSL. The one directive is `#define`, with no parameters. Precisions are dropped. */
export class Tokens {
  readonly #tokens: string[] = [];
  #at = 0;

  constructor(source: string) {
    const macros = new Map<string, string[]>();
    const split = (text: string): string[] =>
      (text.match(TOKEN) ?? []).flatMap((token) => macros.get(token) ?? [token]);
    for (const precision of PRECISIONS) macros.set(precision, []);
    for (const line of source.replace(COMMENT, " ").split("\n")) {
      const macro = /^\s*#define\s+(\w+)(\s.*)?$/.exec(line);
      if (macro) macros.set(macro[1], split(macro[2] ?? ""));
      else if (/^\s*#/.test(line)) throw new SyntaxError(`GLSL: cannot translate "${line.trim()}".`);
      else this.#tokens.push(...split(line));
    }
  }

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead] ?? "";
  }

  next(): string {
    return this.#tokens[this.#at++] ?? this.fail("the shader ends too soon");
  }

  /** Passes the next token if it is this one. */
  accept(token: string): boolean {
    const isNext = this.peek() === token;
    if (isNext) this.#at++;
    return isNext;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`expected "${token}", found "${this.peek()}"`);
  }

  /** The items that follow an opening parenthesis. */
  list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(")")) {
      if (items.length > 0) this.expect(",");
      items.push(item());
    }
    return items;
  }

  fail(problem: string): never {
    const near = this.#tokens.slice(Math.max(this.#at - 10, 0), this.#at + 3).join(" ");
    throw new SyntaxError(`GLSL: ${problem}, near "${near}".`);
  }
}
