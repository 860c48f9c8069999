import binaryen from "assemblyscript/binaryen";
import { hoistVectors } from "./hoist.js";
import { likeWithLike } from "./order.js";
import { parse, print, type Tree } from "./text.js";

function isFunction(field: Tree): boolean {
  return field[0] === "func";
}

/** Our own passes over what the compiler made: one for speed, and one for its size when gzipped. */
export function finish(binary: Uint8Array, isShared: boolean): Uint8Array {
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, MutableGlobals, Atomics } =
    binaryen.Features;
  const features =
    SIMD128 |
    BulkMemory |
    BulkMemoryOpt |
    NontrappingFPToInt |
    SignExt |
    MutableGlobals |
    (isShared ? Atomics : 0);
  const [fields] = parse(binaryen.readBinaryWithFeatures(binary, features).emitText()) as Tree[][];
  const functions = likeWithLike(fields.filter(isFunction).map(hoistVectors).map(print));
  const module = binaryen.parseText(print([...fields.filter((field) => !isFunction(field)), ...functions]));
  module.setFeatures(features);
  module.runPasses(["coalesce-locals", "reorder-locals"]);
  if (!module.validate()) throw new Error("Our passes have made the kernel invalid.");
  return module.emitBinary();
}
