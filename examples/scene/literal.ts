import stringify from "json-stringify-pretty-compact";

const WIDTH = 72;

export function toJson(value: unknown): string {
  return stringify(value, { maxLength: WIDTH, indent: 2 });
}

/** As JSON, but with bare keys. */
export function literal(value: unknown): string {
  return toJson(value).replace(/"(?:[^"\\]|\\.)*"(:?)/g, (text, colon) =>
    colon && /^"[a-z_$][\w$]*":$/i.test(text) ? text.replaceAll('"', "") : text,
  );
}
