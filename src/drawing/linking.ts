import type { Program } from "../shaders/program.js";

/** Milliseconds. WebGL has no event for the end of a link. */
const POLL = 4;

export async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, POLL));
}

export function startLinking(
  gl: WebGLRenderingContext | WebGL2RenderingContext,
  { vertex, fragment }: Pick<Program, "vertex" | "fragment">,
): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

/**
 * regl and Pixi wait for each link. So where the browser compiles in parallel, the same text is linked here first, and
 * `link` then finds it in the browser's cache of programs.
 */
export async function linkAhead(
  gl: WebGLRenderingContext | WebGL2RenderingContext,
  sources: readonly Pick<Program, "vertex" | "fragment">[],
  link: () => void,
): Promise<void> {
  const parallel = gl.getExtension("KHR_parallel_shader_compile");
  if (!parallel) return link();
  const programs = sources.map((source) => startLinking(gl, source));
  // A program of a context that has been lost gives null.
  await until(() =>
    programs.every((one) => gl.getProgramParameter(one, parallel.COMPLETION_STATUS_KHR) !== false),
  );
  try {
    link();
  } finally {
    for (const program of programs) gl.deleteProgram(program);
  }
}
