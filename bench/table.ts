export const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

export function heading(title: string, ...cells: string[]): void {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => "---"));
}
