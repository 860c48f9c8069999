import { instantiate, instantiateSync } from "@assemblyscript/loader";
import type { Exports, Imports } from "./generated/abi.js";
import type { Memory } from "./memory.js";
import { unpack } from "./packing.js";

/** A module whose one function type takes a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

let compiled: Map<string, WebAssembly.Module> | undefined;

export async function compileKernel(binary: string): Promise<WebAssembly.Module> {
  const needs =
    "Sparkdrift needs WebAssembly with SIMD (Chrome 98, Firefox 105, Safari 16.4, Node 20 or later)";
  if (typeof WebAssembly !== "object") throw new Error(`${needs}, and there is no WebAssembly here.`);
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE)))
    throw new Error(`${needs}, and there is no SIMD here.`);
  compiled ??= new Map();
  try {
    const module = compiled.get(binary) ?? (await WebAssembly.compile(unpack(binary)));
    compiled.set(binary, module);
    return module;
  } catch (cause) {
    const advice = "A content security policy must allow 'wasm-unsafe-eval' in script-src.";
    throw new Error(`Sparkdrift could not compile its WebAssembly. ${advice} (${String(cause)})`, { cause });
  }
}

export async function instantiateKernel(
  module: WebAssembly.Module,
  memory: Memory,
  host: Imports,
): Promise<Exports> {
  const imports = { env: { memory: memory.wasm }, host: { ...host } };
  try {
    // The loader's other way asks for `Response`, which takes Node 30 ms to load.
    return instantiateSync(module, imports).instance.exports as unknown as Exports;
  } catch {
    // Older versions of Chrome allow no other way on the main thread.
    return (await instantiate(module, imports)).instance.exports as unknown as Exports;
  }
}
