/** Includes a piece of GLSL only if the condition holds. */
export function when(condition: unknown, glsl: string): string {
  return condition ? glsl : "";
}
