// Writes TypeScript types from the table: as users write an effect, or as it is once checked.
import type { Keys, Kind, Tagged } from "../../src/format/kinds.js";

/** A three.js `BufferGeometry`, for programs that may not have three's types. */
const GEOMETRY = "{ readonly isBufferGeometry: true }";

function comment(doc: string | undefined, fallback?: unknown): string {
  const parts = [doc, fallback === undefined ? "" : `@default ${JSON.stringify(fallback)}`].filter(Boolean);
  return parts.length ? `/** ${parts.join(" ")} */\n` : "";
}

/** The options of a union, and of the nameless unions in it. */
function optionsIn({ options }: Kind & { is: "union" }): Kind[] {
  return options.flatMap((option) => (option.is === "union" && !option.name ? optionsIn(option) : option));
}

export function writeTypes(roots: Kind[], isChecked: boolean): string {
  const declarations = new Map<string, string>();
  const readonly = isChecked ? "" : "readonly ";

  function members(keys: Keys): string {
    return Object.entries(keys)
      .map(([name, key]) => {
        const isPresent = key.required || (isChecked && key.default !== undefined);
        return `${comment(key.doc, key.default)}${name}${isPresent ? "" : "?"}: ${typeOf(key.kind)};\n`;
      })
      .join("");
  }

  function variants(kind: Tagged): string {
    return Object.entries(kind.variants)
      .map(([type, { doc, keys }]) => {
        const mark = !isChecked && type === kind.defaultType ? "?" : "";
        return `{\n${comment(doc)}type${mark}: "${type}";\n${members(keys)}}`;
      })
      .join(" | ");
  }

  function spell(kind: Kind): string {
    switch (kind.is) {
      case "number":
        return "number";
      case "flag":
        return "boolean";
      case "text":
      case "color":
        return "string";
      case "base64":
        return isChecked ? "Uint8Array" : "string";
      case "param":
        return !isChecked ? "string" : kind.type === "vector" ? "Vector" : "Expression";
      case "expression":
        return isChecked ? "Expression" : "string";
      case "record":
        return `Record<string, ${typeOf(kind.item)}>`;
      case "anything":
        return "unknown";
      case "choice":
        return kind.choices.map((choice) => JSON.stringify(choice)).join(" | ");
      case "pair":
        // TypeScript infers a list, not a pair, for [1, 2] in a variable or a JSON file.
        if (!isChecked && kind.first === kind.second) return `readonly (${typeOf(kind.first)})[]`;
        return `${readonly}[${typeOf(kind.first)}, ${typeOf(kind.second)}]`;
      case "list":
        if (kind.typed && !isChecked) return "ArrayLike<number>";
        return kind.typed === "bytes" ? "Uint8Array" : `${readonly}(${typeOf(kind.item)})[]`;
      case "union": {
        const options = optionsIn(kind);
        const takesGeometry = !isChecked && options.some((each) => each.is === "group" && each.takesGeometry);
        return [...new Set(options.map(typeOf)), ...(takesGeometry ? [GEOMETRY] : [])].join(" | ");
      }
      case "group":
        return `{\n${members(kind.keys)}}`;
      case "tagged":
        return variants(kind);
    }
  }

  function typeOf(kind: Kind): string {
    if (!("name" in kind) || !kind.name) return spell(kind);
    const { name } = kind;
    if (!declarations.has(name)) {
      const picker = `\nexport type ${name}Of<Type extends ${name}["type"]> = Extract<${name}, { type: Type }>;`;
      declarations.set(
        name,
        `export type ${name} = ${spell(kind)};${kind.is === "tagged" && isChecked ? picker : ""}`,
      );
    }
    return name;
  }

  const effect = roots.map(typeOf).join(" | ");
  return [
    isChecked ? 'import type { Expression } from "../expression/expression.js";' : "",
    ...declarations.values(),
    `${comment("An effect file.")}export type Effect = ${effect};`,
  ].join("\n\n");
}
