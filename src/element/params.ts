import type { ParamValues } from "../world/params.js";

/** Reads the `params` attribute: JSON, or a list such as `wind: 2; tint: var(--brand)`. */
export function parseParams(text: string): ParamValues {
  if (text.trim().startsWith("{")) {
    try {
      return JSON.parse(text) as ParamValues;
    } catch (cause) {
      throw new SyntaxError(`<spark-drift>: params is not valid JSON: ${(cause as Error).message}`, {
        cause,
      });
    }
  }
  const declarations = text.split(";").filter((declaration) => declaration.trim());
  return Object.fromEntries(
    declarations.map((declaration) => {
      const [, name, value] = /^\s*(\w+)\s*:\s*(\S.*?)\s*$/s.exec(declaration) ?? [];
      if (!name)
        throw new SyntaxError(`<spark-drift>: expected params as "name: value", found "${declaration}".`);
      return [name, Number.isNaN(Number(value)) ? value : Number(value)];
    }),
  );
}
