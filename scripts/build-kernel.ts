// Compiles assembly/ and writes the binary and its ABI into src/kernel/generated/.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { writeAbi, writeProbe } from "./kernel/abi.js";
import { writeLoops } from "./kernel/loops.js";
import { readExports, readImports, readLayout, readOps } from "./kernel/signatures.js";
import { writeSource } from "./output.js";

const ASC = createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js");

function compile(name: string, options: string[]): Buffer<ArrayBuffer> {
  const output = `build/${name}.wasm`;
  execFileSync(process.execPath, [ASC, ...options, "--outFile", output], { stdio: "inherit" });
  return readFileSync(output);
}

const ops = readOps();
const layout = readLayout();
writeSource("assembly/generated/ops.ts", writeLoops(ops));
writeSource("assembly/generated/probe.ts", writeProbe(layout));

const kernel = compile("kernel", ["--textFile", "build/kernel.wat"]);
writeSource(
  "src/kernel/generated/binary.ts",
  `export const BINARY: string = "${kernel.toString("base64")}";`,
);

const probe = compile("probe", [
  "assembly/generated/probe.ts",
  "--config",
  "none",
  "--enable",
  "simd",
  "--runtime",
  "stub",
]);
const numbers = (await WebAssembly.instantiate(probe)).instance.exports;
const valueOf = (name: string): number => Number((numbers[name] as WebAssembly.Global).value);
writeSource(
  "src/kernel/generated/abi.ts",
  writeAbi(layout, valueOf, { ops, exports: readExports(), imports: readImports() }),
);
