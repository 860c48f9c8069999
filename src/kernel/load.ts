import { instantiate } from "@assemblyscript/loader";
import type { Exports, Imports } from "./generated/abi.js";
import { BINARY } from "./generated/binary.js";
import type { Memory } from "./memory.js";

/** A module whose one function type takes a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

let compiled: WebAssembly.Module | undefined;

export async function compileKernel(): Promise<WebAssembly.Module> {
  const needs =
    "Sparkdrift needs WebAssembly with SIMD (Chrome 91, Firefox 89, Safari 16.4, Node 20 or later)";
  if (typeof WebAssembly !== "object") throw new Error(`${needs}, and there is no WebAssembly here.`);
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE)))
    throw new Error(`${needs}, and there is no SIMD here.`);
  if (compiled) return compiled;
  const text = atob(BINARY);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  try {
    compiled = await WebAssembly.compile(bytes);
  } catch (cause) {
    const advice = "A content security policy must allow 'wasm-unsafe-eval' in script-src.";
    throw new Error(`Sparkdrift could not compile its WebAssembly. ${advice} (${String(cause)})`, { cause });
  }
  return compiled;
}

export async function instantiateKernel(
  module: WebAssembly.Module,
  memory: Memory,
  host: Imports,
): Promise<Exports> {
  const { instance } = await instantiate(module, { env: { memory: memory.wasm }, host: { ...host } });
  return instance.exports as unknown as Exports;
}
