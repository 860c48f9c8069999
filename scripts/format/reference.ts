// Writes the format's reference page from the table.
import { describe } from "../../src/format/describe.js";
import type { Group, Key, Keys, Kind, Tagged } from "../../src/format/kinds.js";

const INTRODUCTION = `<!-- Written by \`npm run generate\` from src/format/table/; changes here are lost. -->

# The effect format

An effect is plain JSON, described by the schema \`sparkdrift/schema.json\`. Times are in seconds and angles in
degrees, y is up, and lengths are in any unit, written \`u\` below. An effect with one layer may put that layer's keys at the top.

- A **value** is a number, a range \`[min, max]\` from which each particle gets a random value, \`{ "pick": [...] }\`, or an
  [expression](expressions.md). An end of a range or an item of a pick may be the name of a [param](expressions.md#params).
- A **vector** is \`{ x, y, z }\`, or the name of a vector param. Its components are values, and a missing one is 0. A
  **point** takes plain numbers.
- A **colour** is \`#rgb\`, \`#rgba\`, \`#rrggbb\`, \`#rrggbbaa\`, a CSS name, \`rgb()\` or \`hsl()\`: see
  [colours](expressions.md#colours). A **colour value** may also be a range, a pick or an expression.
- A **curve** is a list of evenly spaced entries, or of \`[t, entry]\` keys with \`t\` rising from 0 to 1, joined by
  straight lines. Two keys with one \`t\` make a step. An entry of a curve of colours may be the name of a colour param.`;

/** The introduction explains these. */
const TERMS: Record<string, string> = {
  Value: "value",
  ColorValue: "colour value",
  Vector: "vector",
  Point: "point",
  Curve: "curve",
  ColorCurve: "curve of colours",
};

export function writeReference(effect: Group): string {
  const sections: (Group | Tagged)[] = [{ ...effect, name: "Effect" }];

  function kindText(kind: Kind): string {
    const name = "name" in kind ? kind.name : undefined;
    if (name === "Value" && kind.is === "union")
      return describe(kind.options[0]).replace(/^a /, "").replace("number", "value");
    if (name && name in TERMS) return TERMS[name];
    if (name && (kind.is === "group" || kind.is === "tagged")) {
      if (!sections.includes(kind)) sections.push(kind);
      return `[${name}](#${name.toLowerCase()})`;
    }
    if (kind.is === "color") return "colour";
    if (kind.is === "record") return `names, each with a ${kindText(kind.item)}`;
    if (kind.is === "param" && kind.type === "vector") return TERMS.Vector;
    if (kind.is === "union") return [...new Set(kind.options.map(kindText))].join(", or ");
    return kind.is === "list" ? `list of ${kindText(kind.item)}` : describe(kind).replace(/^an? /, "");
  }

  function table(keys: [string, Key][]): string {
    const rows = keys.map(([name, key]) => {
      const shown = JSON.stringify(key.default);
      const fallback = key.required
        ? "required"
        : shown && !["{}", "[]"].includes(shown)
          ? `\`${shown}\``
          : "";
      return `| \`${name}\` | ${kindText(key.kind)}${key.unit ? ` (${key.unit})` : ""} | ${fallback} | ${key.doc} |`;
    });
    return rows.length
      ? ["| key | takes | default | meaning |", "|---|---|---|---|", ...rows].join("\n")
      : "";
  }

  /** Keys that most variants share are listed once. */
  const described = new Set<object>();

  function variantsText({ variants, defaultType }: Tagged): string[] {
    const all = Object.values(variants);
    const isShared = ([name, key]: [string, Key]): boolean =>
      all.filter(({ keys }) => keys[name] === key).length > all.length * 0.75;
    const shared: Keys = Object.fromEntries(all.flatMap(({ keys }) => Object.entries(keys).filter(isShared)));
    const known = Object.keys(variants).filter((type) => described.has(variants[type]));
    const above = known.length ? `\`${known.join("`, `")}\` as above, or ` : "";
    return [
      `\`type\` is ${above}one of those below${defaultType ? `, \`${defaultType}\` by default` : ""}. They share these keys:`,
      table(Object.entries(shared)),
      ...Object.entries(variants).flatMap(([type, { doc, keys }]) => {
        if (described.has(variants[type])) return [];
        described.add(variants[type]);
        const lacks = Object.keys(shared).filter((name) => !(name in keys));
        const note = lacks.length ? ` It has no \`${lacks.join("`, `")}\`.` : "";
        return [
          `### \`${type}\``,
          doc + note,
          table(Object.entries(keys).filter((entry) => !isShared(entry))),
        ];
      }),
    ];
  }

  const blocks = [INTRODUCTION];
  // Writing a section appends those that it links to.
  for (const section of sections) {
    blocks.push(
      `## ${section.name}`,
      ...(section.is === "tagged" ? variantsText(section) : [table(Object.entries(section.keys))]),
    );
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
