// Turns a change of JSON into a change of its text that keeps the author's layout everywhere else.
import stringify from "json-stringify-pretty-compact";
import { parseTree, type Node } from "jsonc-parser";
import { isObject, sharing, type Json, type JsonObject } from "./json.js";

/** Characters that the JSON view shows. */
const WIDTH = 64;

/** A list of numbers that is too long for one line gets six to a line, which is two vertices or two triangles. */
function layOut(value: Json, maxLength: number, indent: string): string {
  return stringify(value, { maxLength, indent }).replace(
    /^[ \t]*-?\d[\d.e+-]*(?:,\n[ \t]*-?\d[\d.e+-]*){1,5}(?=,?$)/gm,
    (row) => row.replace(/\n\s*/g, " "),
  );
}

export const print = (value: Json): string => `${layOut(value, WIDTH, "  ")}\n`;

/** Blanks a byte-order mark, which no JSON parser takes, and keeps every offset. */
export const withoutMark = (text: string): string => text.replace(/^\uFEFF/, " ");

/** Long lists of numbers are read as empty: a node for each number of a mesh would take most of an edit's time. */
export function treeOf(text: string): Node | undefined {
  const blank = (list: string): string => (list.length < 10_000 ? list : `[${" ".repeat(list.length - 2)}]`);
  return parseTree(withoutMark(text).replace(/\[[\d\s,.e+-]+\]/g, blank));
}

/** `before` is what `text` parses to. */
export function rewrite(text: string, before: Json, after: Json): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const end = (node: Node): number => node.offset + node.length;

  function fresh(value: Json, offset: number): string {
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
    return layOut(value, WIDTH - margin.length, indent).replaceAll("\n", newline + margin);
  }

  function keys(children: Node[], old: JsonObject, value: JsonObject): string[] {
    return Object.entries(value).flatMap(([key, item]) => {
      if (item === undefined) return [];
      const property = children.findLast((child) => child.children![0].value === key);
      if (!property) return `${JSON.stringify(key)}: ${fresh(item, children[0].offset)}`;
      const node = property.children![1];
      return text.slice(property.offset, node.offset) + spell(node, old[key]!, item);
    });
  }

  function items(children: Node[], old: Json[], value: Json[]): string[] {
    return value.map((item, index) => {
      const moved = old[index] === item ? index : old.indexOf(item);
      const from = moved < 0 && old.length === value.length ? index : moved;
      return from < 0 ? fresh(item, children[0].offset) : spell(children[from], old[from], item);
    });
  }

  function spell(node: Node, old: Json, value: Json): string {
    if (sharing(old, value) === old) return text.slice(node.offset, end(node));
    const { children = [] } = node;
    let parts: string[] = [];
    if (children.length && isObject(old) && isObject(value)) parts = keys(children, old, value);
    if (children.length && Array.isArray(old) && Array.isArray(value)) parts = items(children, old, value);
    if (parts.length === 0) return fresh(value, node.offset);
    const opening = text.slice(node.offset, children[0].offset);
    const gaps = children.slice(1).map((child, at) => text.slice(end(children[at]), child.offset));
    const gap = gaps.at(-1) ?? `,${opening.slice(1) || " "}`;
    const body = parts.map((part, at) => (at ? (gaps[at - 1] ?? gap) : "") + part).join("");
    return opening + body + text.slice(end(children.at(-1)!), end(node));
  }

  const root = treeOf(text)!;
  return text.slice(0, root.offset) + spell(root, before, after) + text.slice(end(root));
}
