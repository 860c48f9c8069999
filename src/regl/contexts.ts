// A browser keeps few WebGL contexts, and makes room for a new one by ending an old one, whether it is in use or not.
import type { Canvas } from "../stage/canvas-size.js";
import { Context } from "./context.js";

const contexts = new WeakMap<Canvas, Context>();
/** With the number of stages that hold each. */
const held = new Map<Context, number>();
/** No browser tells it, so it is known only once it has been passed. */
let limit = Infinity;

function tooMany(): Error {
  return new Error(
    `createStage: this page is at the browser's limit of WebGL contexts, with ${limit} stages. ` +
      "Dispose of one first, or use sparkdrift/dom, whose effects all share one context.",
  );
}

export interface ContextHold {
  readonly gl: WebGLRenderingContext;
  /** Call it once. The context is given up with its last hold. */
  release(): void;
}

/** Opens a canvas's context, or takes it back. Rejects if that would cost another stage its own. */
export async function holdContext(canvas: Canvas, antialias: boolean): Promise<ContextHold> {
  const known = contexts.get(canvas);
  if (!(known && held.has(known)) && held.size >= limit) throw tooMany();
  const others = [...held.keys()].filter(({ gl }) => !gl.isContextLost());
  const context = known ?? new Context(canvas, antialias);
  contexts.set(canvas, context);
  held.set(context, (held.get(context) ?? 0) + 1);

  function release(): void {
    const count = (held.get(context) as number) - 1;
    if (count > 0) return void held.set(context, count);
    held.delete(context);
    context.giveUp();
    // The page's other contexts, which count too, come and go.
    if (held.size < limit - 1) limit = Infinity;
  }

  if (context.isGivenUp) await context.takeBack();
  const evicted = others.filter((other) => held.has(other) && other.gl.isContextLost());
  if (evicted.length === 0 || context.gl.isContextLost()) return { gl: context.gl, release };
  release();
  limit = held.size;
  for (const other of evicted) {
    other.expectLoss();
    void other.takeBack();
  }
  throw tooMany();
}
