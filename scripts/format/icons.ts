// Writes the editor's module of behaviour icons, which imports only those that the table names.
import { createRequire } from "node:module";
import type { Tagged } from "../../src/format/kinds.js";
import { nearest } from "../../src/format/wording.js";

// Its CommonJS build is one file, and its ES build is one for each icon.
const lucide = createRequire(import.meta.url)("lucide-react") as Record<string, unknown> & { icons: object };

/** "life-buoy" is exported as `LifeBuoy`. */
function exportOf(type: string, icon: string): string {
  const name = icon.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  if (Object.values(lucide.icons).includes(lucide[name])) return name;
  const meant = nearest(name, Object.keys(lucide.icons));
  const hint = meant ? `Did you mean "${meant}"?` : "See https://lucide.dev/icons.";
  throw new Error(`${type}: unknown Lucide icon "${icon}". ${hint}`);
}

export function writeIcons({ variants }: Tagged): string {
  const entries = Object.entries(variants).flatMap(([type, { editor }]) =>
    editor ? { type, name: exportOf(type, editor.icon), color: JSON.stringify(editor.color) } : [],
  );
  const names = new Set(entries.map(({ name }) => name));
  return [
    `import { ${[...names, "type LucideIcon"].join(", ")} } from "lucide-react";`,
    "export const BEHAVIOR_ICONS: [type: string, { icon: LucideIcon; color?: string }][] = [",
    ...entries.map(({ type, name, color }) => `  ["${type}", { icon: ${name}, color: ${color} }],`),
    "];",
  ].join("\n");
}
