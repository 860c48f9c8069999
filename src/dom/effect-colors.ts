import { isObject, isPlain } from "../format/check.js";
import { toHexColor } from "../format/colors.js";
import { pathTo } from "../format/error.js";
import type { Effect } from "../format/generated/public.js";

/** The start of a colour function, or `currentColor`. */
const CSS_COLOR =
  /\b(?:(?:var|(?:ok)?l(?:ab|ch)|hwb|color(?:-mix)?|light-dark|(?:rgb|hsl)a?)\(|currentcolor\b)/i;
/** The keys that take colours, at any depth. */
const COLOR_KEY = /^(params|gradient)$|color$/i;
const MOST_PARAMS = 32;

/** The index after the bracket that closes the one before `from`. */
function endOfCall(text: string, from: number): number {
  let at = from;
  for (let depth = 1; depth > 0 && at < text.length; at++)
    depth += Number(text[at] === "(") - Number(text[at] === ")");
  return at;
}

/** Replaces the colours in an expression that only a browser can read. */
function replaceColors(text: string, replace: (color: string) => string): string {
  const match = CSS_COLOR.exec(text);
  if (!match) return text;
  const after = match.index + match[0].length;
  const end = match[0].endsWith("(") ? endOfCall(text, after) : after;
  const color = text.slice(match.index, end);
  return (
    text.slice(0, match.index) +
    (toHexColor(color) ?? replace(color)) +
    replaceColors(text.slice(end), replace)
  );
}

/**
 * A copy of an effect in which each colour that only a browser can read is a param, so that it can follow the page's
 * theme, and the CSS for those params. Where no more params fit, a colour is fixed. `resolve` gives hex.
 */
export function withCssColors(
  effect: Effect,
  resolve: (path: string, color: string) => string,
): { effect: Effect; colors: Record<string, string> } {
  const colors: Record<string, string> = {};
  const params: Record<string, unknown> = { ...effect.params };
  const isSystemColor = (text: string): boolean => /^[a-z]+$/i.test(text) && CSS.supports("color", text);

  function toParam(path: string, color: string): string {
    const known = Object.keys(colors).find((name) => name.startsWith("cssColor") && colors[name] === color);
    const count = Object.keys(params).length;
    if (known || count >= MOST_PARAMS) return known ?? resolve(path, color);
    const name = `cssColor${count}`;
    colors[name] = color;
    params[name] = resolve(path, color);
    return name;
  }

  function copy(value: unknown, path: string, isColor: boolean, names: object): unknown {
    if (typeof value === "string" && isColor) {
      if (value in names || toHexColor(value)) return value;
      return isSystemColor(value)
        ? toParam(path, value)
        : replaceColors(value, (color) => toParam(path, color));
    }
    if (Array.isArray(value)) {
      const isBulk = !isColor && typeof value[0] === "number";
      return isBulk ? value : value.map((item, index) => copy(item, `${path}[${index}]`, isColor, names));
    }
    if (!isObject(value) || !isPlain(value) || path === "meta" || path === "params") return value;
    const inScope = isObject(value.attributes) ? { ...names, ...value.attributes } : names;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        copy(item, pathTo(path, key), isColor || COLOR_KEY.test(key), inScope),
      ]),
    );
  }

  for (const [name, value] of Object.entries(params)) {
    if (typeof value === "string" && !toHexColor(value))
      params[name] = resolve(`params.${name}`, (colors[name] = value));
  }
  const copied = copy(effect, "", false, params) as Effect;
  return { effect: Object.keys(colors).length ? ({ ...copied, params } as Effect) : copied, colors };
}
