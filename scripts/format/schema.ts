// Writes the JSON Schema from the table. Rules that span keys are beyond it; `world.load` checks those.
import { LONGEST_EXPRESSION } from "../../src/effect/expression/parse.js";
import { LARGEST_NUMBER, NAME_PATTERN, type Group, type Kind, type Tagged } from "../../src/effect/kinds.js";

type Schema = Record<string, unknown>;

export function writeSchema(layered: Group, singleLayer: Group): Schema {
  const definitions: Record<string, Schema> = {};
  const names = new Map<string, string>();

  function groupSchema({ keys, doc }: Group, more: Schema = {}): Schema {
    const entries = Object.entries(keys);
    const properties = entries.map(([name, key]) => {
      const schema = schemaOf(key.kind);
      // Draft 7 ignores whatever stands beside a reference.
      const body = "$ref" in schema ? { allOf: [schema] } : schema;
      return [name, { description: key.doc || undefined, default: key.default, ...body }];
    });
    const required = entries.filter(([, key]) => key.required).map(([name]) => name);
    return {
      type: "object",
      description: doc,
      properties: { ...more, ...Object.fromEntries(properties) },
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
        then: groupSchema(variant, { type: { const: type } }),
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
        return { type: "string", pattern: kind.pattern };
      case "expression":
        // Text that begins with # is a colour, and must be a sound one.
        return {
          type: "string",
          maxLength: LONGEST_EXPRESSION,
          pattern: kind.form === "color" ? "^[^#]" : undefined,
        };
      case "record":
        return {
          type: "object",
          maxProperties: kind.max,
          propertyNames: { pattern: NAME_PATTERN },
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
