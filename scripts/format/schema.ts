// Writes the JSON Schema from the table. Rules that span keys are beyond it; `world.load` checks those.
// Its annotations are all of draft 7, which strict validators accept: a key's `title` ends with its unit, a
// string's says which kind of string it is, and a behaviour's example is its starter.
import { COLOR_CALL, COLOR_FUNCTION } from "../../src/format/color-functions.js";
import { GREY_DIGITS } from "../../src/format/colors.js";
import {
  BIRTH_PLACE,
  EMITTER_NAMES,
  FUNCTIONS,
  PARTICLE_NAMES,
  PIXEL_NAMES,
} from "../../src/format/expression/vocabulary.js";
import { NAME, PARAM_NAME, type Group, type Kind, type Tagged, type Unit } from "../../src/format/kinds.js";
import { LARGEST_NUMBER, LONGEST_EXPRESSION } from "../../src/format/limits.js";
import { texture } from "../../src/format/table/material.js";
import { HEX_COLOR } from "../../src/format/values.js";
import { PICTURE_NAMES } from "../../src/pictures/index.js";
import { SHAPES } from "../../src/shaders/shapes.js";
import { NAMED_COLORS } from "./color-names.js";

type Schema = Record<string, unknown>;

const WORDS = [
  ...PARTICLE_NAMES,
  ...EMITTER_NAMES,
  ...BIRTH_PLACE,
  ...PIXEL_NAMES.filter((name) => !PARTICLE_NAMES.includes(name)),
  "sample()",
  ...Object.keys(FUNCTIONS).map((name) => `${name}()`),
];

/** A schema's patterns have no flags. This one must have no letters in its character classes. */
function ignoringCase(pattern: string): string {
  return pattern.replace(/\\.|[a-z]/g, (text) => (text.length > 1 ? text : `[${text}${text.toUpperCase()}]`));
}

const COLOR: Schema = {
  title: "Color",
  type: "string",
  pattern: [
    HEX_COLOR.source,
    ignoringCase(COLOR_FUNCTION.source),
    ignoringCase(`^(?:${Object.keys(NAMED_COLORS).join("|")})$`),
  ].join("|"),
};

/** Meant as one colour, so never an expression: a #word, a colour function, or hex digits that are no name and no grey. */
const LONE_COLOR = [
  "^#\\w*$",
  ignoringCase(COLOR_CALL.source),
  `^(?!${GREY_DIGITS.source})\\s*\\d(?:[0-9a-fA-F]{2,3}|[0-9a-fA-F]{5}|[0-9a-fA-F]{7})\\s*$`,
].join("|");

const PARAM_TITLES = { number: "Number param", color: "Color param", vector: "Vector param" };

/** `innerRadius` as "Inner radius (u)". */
function titleOf(name: string, unit: Unit | undefined): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1) + (unit ? ` (${unit})` : "");
}

function annotate(kind: Kind): Schema {
  return kind === texture ? { title: "Texture", examples: [...Object.keys(SHAPES), ...PICTURE_NAMES] } : {};
}

export function writeSchema(layered: Group, singleLayer: Group): Schema {
  const definitions: Record<string, Schema> = {
    Expression: { type: "string", maxLength: LONGEST_EXPRESSION, examples: WORDS },
    Color: COLOR,
  };
  const names = new Map<string, string>();

  function groupSchema({ keys, doc, editor }: Group, type?: string): Schema {
    const entries = Object.entries(keys);
    const properties = entries.map(([name, key]) => {
      const schema = schemaOf(key.kind);
      // Draft 7 ignores whatever stands beside a reference, and a kind's title must outlast its key's.
      const body = "$ref" in schema || "title" in schema ? { allOf: [schema] } : schema;
      const description = key.doc || undefined;
      return [name, { title: titleOf(name, key.unit), description, default: key.default, ...body }];
    });
    const required = entries.filter(([, key]) => key.required).map(([name]) => name);
    return {
      type: "object",
      description: doc,
      examples: editor?.starter && [{ type, ...editor.starter }],
      properties: { ...(type && { type: { const: type } }), ...Object.fromEntries(properties) },
      required: required.length ? required : undefined,
      additionalProperties: false,
    };
  }

  function taggedSchema({ variants, defaultType }: Tagged): Schema {
    return {
      type: "object",
      properties: { type: { enum: Object.keys(variants), default: defaultType } },
      required: defaultType ? undefined : ["type"],
      allOf: Object.entries(variants).map(([type, variant]) => ({
        if: { properties: { type: { const: type } }, required: type === defaultType ? undefined : ["type"] },
        // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema
        then: groupSchema(variant, type),
      })),
    };
  }

  function spell(kind: Kind): Schema {
    switch (kind.is) {
      case "number": {
        const lower =
          kind.above === undefined
            ? { minimum: kind.min ?? -LARGEST_NUMBER }
            : { exclusiveMinimum: kind.above };
        return { type: kind.whole ? "integer" : "number", ...lower, maximum: kind.max ?? LARGEST_NUMBER };
      }
      case "flag":
        return { type: "boolean" };
      case "text":
        return { ...annotate(kind), type: "string", pattern: kind.pattern?.source };
      case "base64":
        return { type: "string", pattern: kind.pattern.source };
      case "color":
        return { $ref: "#/definitions/Color" };
      case "param":
        return { title: PARAM_TITLES[kind.type], type: "string", pattern: PARAM_NAME.source };
      case "expression":
        return {
          title: kind.form === "assignment" ? "Assignment" : "Expression",
          type: "string",
          allOf: [{ $ref: "#/definitions/Expression" }],
          not: kind.form === "color" ? { pattern: LONE_COLOR } : undefined,
        };
      case "record":
        return {
          type: "object",
          maxProperties: kind.max,
          propertyNames: { pattern: NAME.source },
          additionalProperties: schemaOf(kind.item),
        };
      case "anything":
        return {};
      case "choice":
        return { enum: kind.choices };
      case "pair":
        return {
          type: "array",
          items: [schemaOf(kind.first), schemaOf(kind.second)],
          minItems: 2,
          maxItems: 2,
        };
      case "list":
        return {
          type: "array",
          items: schemaOf(kind.item),
          minItems: kind.min,
          maxItems: kind.max < Infinity ? kind.max : undefined,
        };
      case "union":
        return { anyOf: kind.options.map(schemaOf) };
      case "group":
        return groupSchema(kind);
      case "tagged":
        return taggedSchema(kind);
    }
  }

  /** Kinds that share a name but differ in their bounds get a number. */
  function schemaOf(kind: Kind): Schema {
    const schema = spell(kind);
    if (!("name" in kind) || !kind.name) return schema;
    const text = JSON.stringify(schema);
    let name = names.get(text);
    if (!name) {
      name = kind.name;
      for (let number = 2; name in definitions; number++) name = `${kind.name}${number}`;
      names.set(text, name);
      definitions[name] = schema;
    }
    return { $ref: `#/definitions/${name}` };
  }

  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Sparkdrift effect",
    type: "object",
    if: { required: ["layers"] },
    // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema
    then: schemaOf(layered),
    else: schemaOf(singleLayer),
    definitions,
  };
}
