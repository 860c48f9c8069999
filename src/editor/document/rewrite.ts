// Turns a change of JSON into a change of its text that keeps the author's layout and comments everywhere else.
import stringify from "json-stringify-pretty-compact";
import { parseTree, type Node } from "jsonc-parser";
import { commentsIn, readGap } from "./comments.js";
import { getAt, isObject, sharing, type Json, type JsonObject } from "./json.js";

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
export const withoutMark = (text: string): string =>
  text.replace(/^\uFEFF+/, (marks) => " ".repeat(marks.length));

/** Long lists of numbers are cut out, and read as empty: to scan a mesh would take most of an edit's time. */
export function treeOf(text: string): Node | undefined {
  const cuts: { at: number; removed: number }[] = [];
  let removed = 0;
  const short = withoutMark(text).replace(/\[[\d\s,.e+-]+\]/g, (list, offset: number) => {
    if (list.length < 10_000) return list;
    cuts.push({ at: offset + 1 - removed, removed: (removed += list.length - 2) });
    return "[]";
  });
  const inText = (offset: number): number => offset + (cuts.findLast(({ at }) => at <= offset)?.removed ?? 0);
  const restored = ({ type, value, offset, length, children }: Node): Node => ({
    type,
    value,
    offset: inText(offset),
    length: inText(offset + length) - inText(offset),
    children: children?.map(restored),
  });
  const root = parseTree(short);
  return root && restored(root);
}

/** A member of an object or a list, and its index in the old text if it had one. */
type Member = { body: string; from?: number };

/** `before` is what `text` parses to. */
export function rewrite(text: string, before: Json, after: Json): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const end = (node: Node): number => node.offset + node.length;

  const marginAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];

  function fresh(value: Json, offset: number): string {
    const margin = marginAt(offset);
    return layOut(value, WIDTH - margin.length, indent).replaceAll("\n", newline + margin);
  }

  /** A lone layer's keys take their comments along into `layers`. */
  function firstLayers(node: Node, old: JsonObject, layers: Json[]): string {
    const at = node.children![0].offset;
    const lines = layers.map((layer, index) =>
      index === 0 && isObject(layer)
        ? join(node, keys(node, old, layer), true).replaceAll("\n", `\n${marginAt(at)}`)
        : fresh(layer, at),
    );
    const list = `[${newline + marginAt(at)}${lines.join(`,${newline + marginAt(at)}`)}`;
    return `${list.replaceAll("\n", `\n${indent}`)}${newline + marginAt(at)}]`;
  }

  function keys(node: Node, old: JsonObject, value: JsonObject): Member[] {
    const children = node.children!;
    return Object.entries(value).flatMap(([key, item]) => {
      if (item === undefined) return [];
      const from = children.findLastIndex((child) => child.children![0].value === key);
      if (from < 0) {
        const moves = node === root && key === "layers" && Array.isArray(item) && commentsIn(text).length > 0;
        return {
          body: `${JSON.stringify(key)}: ${moves ? firstLayers(node, old, item) : fresh(item, children[0].offset)}`,
        };
      }
      const inner = children[from].children![1];
      return { body: text.slice(children[from].offset, inner.offset) + spell(inner, old[key]!, item), from };
    });
  }

  function items(children: Node[], old: Json[], value: Json[]): Member[] {
    return value.map((item, index) => {
      const name = getAt(item, ["name"]);
      let from = old[index] === item ? index : old.indexOf(item);
      if (from < 0 && name) from = old.findIndex((each) => getAt(each, ["name"]) === name);
      if (from < 0 && old.length === value.length) from = index;
      return from < 0
        ? { body: fresh(item, children[0].offset) }
        : { body: spell(children[from], old[from], item), from };
    });
  }

  /** Comments go with their members, and white space stays in its place. A copy leaves out the brackets' own comments. */
  function join(node: Node, members: Member[], isCopy = false): string {
    const children = node.children!;
    const starts = [node.offset + 1, ...children.map(end)];
    const between = starts.map((start, at) => text.slice(start, children[at]?.offset ?? end(node) - 1));
    const [opening, closing] = [text[node.offset], text[end(node) - 1]];
    if (!isCopy && members.length === children.length && members.every(({ from }, at) => from === at))
      return opening + between.map((gap, at) => gap + (members[at]?.body ?? "")).join("") + closing;
    const gaps = between.map(readGap);
    const last = gaps.at(-1)!;
    let [result, trailing] = [opening, isCopy ? "" : gaps[0].trailing];
    const advance = (space: string, offset: number): void => {
      result += trailing + (trailing && !space.includes("\n") ? newline + marginAt(offset) : space);
    };
    members.forEach(({ body, from }, at) => {
      const { space } = gaps[Math.min(at, children.length - 1)];
      advance(at > 0 && children.length === 1 ? space || " " : space, children[0].offset);
      result += (from === undefined ? "" : gaps[from].leading) + body;
      if (at < members.length - 1 || last.hasComma) result += ",";
      trailing = from === undefined ? "" : gaps[from + 1].trailing;
    });
    const keepsEnd = !isCopy || !last.leading;
    advance(keepsEnd ? last.space : newline + marginAt(node.offset), node.offset);
    return result + (keepsEnd ? last.leading : "") + closing;
  }

  function spell(node: Node, old: Json, value: Json): string {
    if (sharing(old, value) === old) return text.slice(node.offset, end(node));
    const { children = [] } = node;
    let members: Member[] = [];
    if (children.length && isObject(old) && isObject(value)) members = keys(node, old, value);
    if (children.length && Array.isArray(old) && Array.isArray(value)) members = items(children, old, value);
    return members.length ? join(node, members) : fresh(value, node.offset);
  }

  const root = treeOf(text)!;
  return text.slice(0, root.offset) + spell(root, before, after) + text.slice(end(root));
}
