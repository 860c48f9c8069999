// Reads the published JSON Schema into the kinds of control that the inspector has.
import published from "sparkdrift/schema.json";
import type { Json } from "../document/json.js";

export interface Schema {
  $ref?: string;
  type?: string;
  title?: string;
  description?: string;
  default?: Json;
  examples?: Json[];
  pattern?: string;
  enum?: (string | number)[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  items?: Schema | Schema[];
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  then?: Schema;
  definitions?: Record<string, Schema>;
}

export interface Key {
  form: Form;
  label: string;
  unit?: string;
  help?: string;
  fallback?: Json;
  required?: boolean;
}

export type ParamType = "number" | "color" | "vector";

export type Form =
  | { is: "number"; min: number; max: number; whole: boolean; isMinExcluded?: boolean }
  | { is: "flag" | "text" | "color" | "anything" }
  | { is: "expression" }
  /** The name of a param, and no other expression. */
  | { is: "param"; type: ParamType }
  | { is: "texture"; builtIn: string[] }
  | { is: "choice"; choices: (string | number)[] }
  | { is: "range"; item: Form }
  | { is: "curve"; item: Form; max: number }
  | { is: "record"; item: Form }
  | { is: "list"; item: Form; min: number; max: number }
  | { is: "group"; keys: Record<string, Key>; help?: string; example?: Json }
  | { is: "vector"; keys: Record<string, Key> }
  | { is: "tagged"; variants: Record<string, FormOf<"group">>; defaultType?: string }
  | { is: "union"; options: Form[] };

export type FormOf<Is extends Form["is"]> = Form & { is: Is };

/** The schema bounds every number by this, which is no bound to a slider. */
const UNBOUNDED = 1e12;

export function readForm(schema: Schema, definitions: Record<string, Schema>): Form {
  const read = (inner: Schema): Form => readForm(inner, definitions);

  function group({ properties = {}, required = [], description, examples }: Schema): FormOf<"group"> {
    const entries = Object.entries(properties).filter(([, property]) => !("const" in property));
    const keys = entries.map(([name, { title = name, ...property }]): [string, Key] => {
      const [, label, unit] = /^(.*?)(?: \((.+)\))?$/.exec(title)!;
      const { description: help, default: fallback } = property;
      return [name, { form: read(property), label, unit, help, fallback, required: required.includes(name) }];
    });
    return { is: "group", keys: Object.fromEntries(keys), help: description, example: examples?.[0] };
  }

  function object(): Form {
    const { allOf, properties, additionalProperties } = schema;
    if (typeof additionalProperties === "object") return { is: "record", item: read(additionalProperties) };
    if (allOf) {
      const { enum: types = [], default: defaultType } = properties!.type;
      const variants = Object.fromEntries(types.map((type, at) => [type, group(allOf[at].then!)]));
      return { is: "tagged", variants, defaultType: defaultType as string | undefined };
    }
    const form = group(schema);
    return /^xyz?$/.test(Object.keys(form.keys).join("")) ? { is: "vector", keys: form.keys } : form;
  }

  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1)!;
    const target = definitions[name];
    if (!/Curve\d*$/.test(name)) return read(target);
    const [{ items, maxItems = Infinity }] = target.anyOf!;
    return { is: "curve", item: read(items as Schema), max: maxItems };
  }
  if (schema.enum) return { is: "choice", choices: schema.enum };
  if (schema.anyOf) {
    const options = schema.anyOf.map(read).flatMap((form) => (form.is === "union" ? form.options : form));
    return { is: "union", options };
  }
  const { type, title, items, exclusiveMinimum, minimum = exclusiveMinimum, maximum } = schema;
  switch (type) {
    case "number":
    case "integer": {
      const min = minimum !== undefined && minimum > -UNBOUNDED ? minimum : -Infinity;
      const max = maximum !== undefined && maximum < UNBOUNDED ? maximum : Infinity;
      return {
        is: "number",
        min,
        max,
        whole: type === "integer",
        isMinExcluded: exclusiveMinimum !== undefined,
      };
    }
    case "boolean":
      return { is: "flag" };
    case "string":
      if (title === "Expression" || title === "Assignment") return { is: "expression" };
      if (title?.endsWith(" param"))
        return { is: "param", type: title.split(" ")[0].toLowerCase() as ParamType };
      if (title === "Texture") return { is: "texture", builtIn: schema.examples as string[] };
      return { is: title === "Color" ? "color" : "text" };
    case "array":
      if (Array.isArray(items)) return { is: "range", item: read(items[0]) };
      return {
        is: "list",
        item: read(items ?? {}),
        min: schema.minItems ?? 0,
        max: schema.maxItems ?? Infinity,
      };
    case "object":
      return object();
    default:
      return schema.allOf ? read(schema.allOf[0]) : { is: "anything" };
  }
}

const { then: layered, definitions } = published as unknown as Required<Schema>;
const { layers, ...effectKeys } = (readForm(layered, definitions) as FormOf<"group">).keys;

/** The keys of an effect that are not a layer's. */
export const EFFECT: FormOf<"group"> = { is: "group", keys: effectKeys };
export const LAYER = (layers.form as FormOf<"list">).item as FormOf<"group">;
export const BEHAVIOR = (LAYER.keys.behaviors.form as FormOf<"list">).item as FormOf<"tagged">;
/** The names of the built-in textures. */
export const BUILT_IN = ((LAYER.keys.sprite.form as FormOf<"group">).keys.texture.form as FormOf<"texture">)
  .builtIn;
/** The built-in names of expressions. A function's ends in `()`. */
export const WORDS = definitions.Expression.examples as string[];

const COLOR = new RegExp(definitions.Color.pattern!);

/** Whether it is hex, a CSS name, rgb() or hsl(). */
export const isColor = (value: unknown): boolean => typeof value === "string" && COLOR.test(value);

export function variantOf(
  form: FormOf<"tagged">,
  type: Json | undefined = form.defaultType,
): FormOf<"group"> | undefined {
  return typeof type === "string" && Object.hasOwn(form.variants, type) ? form.variants[type] : undefined;
}

/** `speedLimit` as "Speed limit". */
export function inWords(name: string): string {
  return (
    name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  );
}
