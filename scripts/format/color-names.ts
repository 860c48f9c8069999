// CSS's named colours, from the color-name package. They are packed at build time, so that the library has no
// object to build at start-up, and a page without a bundler has no further module to map.
import colors from "color-name";

const hexOf = (bytes: readonly number[]): string => `#${Buffer.from(bytes).toString("hex")}`;

export const NAMED_COLORS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(colors).map(([name, bytes]) => [name, hexOf(bytes)])),
  transparent: "#00000000",
};

export function writeColorNames(): string {
  const packed = Object.entries(NAMED_COLORS).map(([name, hex]) => name + hex);
  return `/** Each as \`name#hex\`, between spaces. */\nexport const COLOR_NAMES: string = " ${packed.join(" ")} ";`;
}
