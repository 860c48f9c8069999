// What a `WebGPURenderer` knows and does not tell.
import type { Renderer } from "three/webgpu";

interface Internals {
  /** 0 inside one render, and −1 outside any. */
  _callDepth: number;
  _precompilationState: unknown;
}

/** The renders around the present one. */
export function nestingOf(renderer: Renderer): number {
  return Math.max((renderer as unknown as Internals)._callDepth, 0);
}

/** `compileAsync` calls an object's hooks with no render pass open. */
export function isCompiling(renderer: Renderer): boolean {
  return Boolean((renderer as unknown as Internals)._precompilationState);
}
