// The comments in a JSON text.

const COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
const STRING_OR_COMMENT = new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|${COMMENT}`, "g");
const TOKEN = new RegExp(String.raw`${COMMENT}|\s+|,`, "g");

export function commentsIn(text: string): string[] {
  if (!/\/[/*]/.test(text)) return [];
  return (text.match(STRING_OR_COMMENT) ?? []).filter((token) => token[0] === "/");
}

/** Those of `before` that are not in `after`. */
export function lostComments(before: string, after: string): string[] {
  const had = commentsIn(before);
  // One that has moved may be indented anew.
  const words = (comment: string): string => comment.replace(/\s+/g, " ");
  const kept = new Set(had.length ? commentsIn(after).map(words) : []);
  return had.filter((comment) => !kept.has(words(comment)));
}

/** What stands between two members of an object or a list, or between one and a bracket. */
export interface Gap {
  /** The comments that end the line of the member before. */
  trailing: string;
  space: string;
  /** The comments of the member after, up to where it begins. */
  leading: string;
  hasComma: boolean;
}

export function readGap(text: string): Gap {
  const all: string[] = text.match(TOKEN) ?? [];
  const tokens = all.filter((token) => token !== ",");
  const isComment = (token: string): boolean => token[0] === "/";
  const lineEnd = tokens.findIndex((token) => !isComment(token) && token.includes("\n"));
  const cut = tokens.slice(0, Math.max(lineEnd, 0)).findLastIndex(isComment) + 1;
  const rest = tokens.slice(cut).join("");
  const leading = rest.trimStart();
  return {
    trailing: tokens.slice(0, cut).join(""),
    space: rest.slice(0, rest.length - leading.length),
    leading,
    hasComma: tokens.length < all.length,
  };
}
