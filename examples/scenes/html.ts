/** What a snippet's element needs to fill the window. */
export const FULL_WINDOW = 'style="position: fixed; inset: 0; width: 100%; height: 100%"';

/** A module, with the HTML that it needs. */
export function onCanvas(module: string): string {
  return `<canvas ${FULL_WINDOW}></canvas>\n<script type="module">\n${module.trim()}\n</script>\n`;
}
