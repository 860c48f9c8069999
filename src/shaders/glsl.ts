/** `normalize` is undefined for a vector of no length. */
export const NORMALIZE_OR = `
vec3 normalizeOr(vec3 vector, vec3 fallback) {
  float square = dot(vector, vector);
  return square > 1e-12 ? vector * inversesqrt(square) : fallback;
}`;

/** Includes a piece of GLSL only if the condition holds. */
export function when(condition: unknown, glsl: string): string {
  return condition ? glsl : "";
}
