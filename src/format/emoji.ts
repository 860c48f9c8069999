// A texture's name may be one or more emoji, which are then its frames.

/** A flag, a keycap or a pictograph comes first, and nothing of a URL follows. */
const EMOJI_NAME = /^(?:\p{RI}|\p{Extended_Pictographic}|[\d#*]\ufe0f?\u20e3)[^./:]*$/u;

export function isEmojiName(name: string): boolean {
  return EMOJI_NAME.test(name);
}

/** A sequence that joiners or modifiers make one emoji stays whole. */
export function splitEmoji(text: string): string[] {
  return text.match(/\p{RI}{2}|\S(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d\S)*/gu) ?? [];
}
