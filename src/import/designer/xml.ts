// The parser knows XML's five entities alone and reads no DTD, so nothing is ever fetched or expanded.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { found } from "../../format/wording.js";
import { ImportError, messageOf } from "../error.js";
import { checkLimit } from "../limits.js";

const elementsIn = ({ children }: XmlElement): XmlElement[] =>
  children.filter((child) => child instanceof XmlElement);

function checkDepth(element: XmlElement, depth: number): void {
  checkLimit("depth", depth, "The file's nesting");
  for (const child of elementsIn(element)) checkDepth(child, depth + 1);
}

function rootOf(text: string): XmlElement {
  for (let at = 0, tags = 1; (at = text.indexOf("<", at) + 1); tags++)
    checkLimit("xmlTags", tags, "The number of XML tags");
  try {
    return parseXml(text).root!;
  } catch (cause) {
    if (cause instanceof RangeError) checkLimit("depth", Infinity, "The file's nesting");
    const [problem] = messageOf(cause).split("\n");
    const hint = /<\/(plist|particleEmitterConfig)\s*>/.test(text) ? "" : " It may be cut short.";
    throw new ImportError(`The file is not valid XML: ${problem.slice(0, 200)}.${hint}`, { cause });
  }
}

function fromPlist(root: XmlElement): Record<string, unknown> {
  const [dictionary] = root.name === "dict" ? [root] : elementsIn(root);
  if (dictionary?.name !== "dict")
    throw new ImportError(`Expected a <dict> in the plist, found ${found(dictionary?.name)}.`);
  const elements = elementsIn(dictionary);
  const entries: [string, unknown][] = [];
  for (let index = 0; index < elements.length; index += 2) {
    const [key, value] = [elements[index], elements[index + 1]];
    if (key.name !== "key") throw new ImportError(`Expected a <key> in the plist, found <${key.name}>.`);
    if (!value || value.name === "key")
      throw new ImportError(`The plist's key ${found(key.text)} has no value.`);
    const isNested = value.name === "dict" || value.name === "array";
    entries.push([
      key.text.trim(),
      isNested ? {} : /^(true|false)$/.test(value.name) ? value.name : value.text,
    ]);
  }
  return Object.fromEntries(entries);
}

/** A plist's name for an attribute of a pex element: `gravityx`, `startColorRed`. */
function plistKey(element: string, attribute: string): string {
  if (element === "texture" && attribute === "name") return "textureFileName";
  if (element === "texture" && attribute === "data") return "textureImageData";
  if (attribute === "value") return element;
  return element + (attribute.length > 1 ? attribute[0].toUpperCase() + attribute.slice(1) : attribute);
}

function fromPex(root: XmlElement): Record<string, unknown> {
  const entries = elementsIn(root).flatMap(({ name, attributes, text }) => {
    const given = Object.entries(attributes).filter(([attribute]) => !attribute.startsWith("xml"));
    return given.length > 0
      ? given.map(([attribute, value]) => [plistKey(name, attribute), value])
      : [[name, text]];
  });
  return Object.fromEntries(entries);
}

/** Either format as one flat dictionary, with a plist's keys. */
export function readXml(text: string): { format: "plist" | "pex"; values: Record<string, unknown> } {
  const root = rootOf(text);
  checkDepth(root, 1);
  if (root.name === "plist" || root.name === "dict") return { format: "plist", values: fromPlist(root) };
  if (root.name === "particleEmitterConfig") return { format: "pex", values: fromPex(root) };
  throw new ImportError(
    `Expected <plist> or <particleEmitterConfig> at the root of the XML, found ${found(root.name)}.`,
  );
}
