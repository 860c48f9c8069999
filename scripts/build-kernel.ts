// Compiles assembly/ and writes its two binaries and their ABI into src/kernel/generated/.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { writeAbi, writeProbe } from "./kernel/abi.js";
import { finish } from "./kernel/finish.js";
import { writeLoops } from "./kernel/loops.js";
import { pack } from "./kernel/pack.js";
import { readExports, readImports, readLayout, readOps } from "./kernel/signatures.js";
import { writeSource } from "./output.js";

const ASC = createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js");

async function compile(name: string, options: string[]): Promise<Buffer<ArrayBuffer>> {
  const output = `build/${name}.wasm`;
  const { stderr } = await promisify(execFile)(process.execPath, [ASC, ...options, "--outFile", output]);
  process.stderr.write(stderr);
  return readFileSync(output);
}

const ops = readOps();
const layout = readLayout();
writeSource("assembly/generated/ops.ts", writeLoops(ops));
writeSource("assembly/generated/probe.ts", writeProbe(layout));

const [plain, shared, probe] = await Promise.all([
  compile("kernel", ["--textFile", "build/kernel.wat"]),
  compile("shared", ["--target", "threads"]),
  compile("probe", [
    "assembly/generated/probe.ts",
    "--config",
    "none",
    "--enable",
    "simd",
    "--runtime",
    "stub",
  ]),
]);
for (const [name, binary] of Object.entries({ binary: plain, "shared-binary": shared })) {
  writeSource(
    `src/kernel/generated/${name}.ts`,
    `export const BINARY: string = ${JSON.stringify(pack(finish(binary, binary === shared)))};`,
  );
}

const numbers = (await WebAssembly.instantiate(probe)).instance.exports;
const valueOf = (name: string): number => Number((numbers[name] as WebAssembly.Global).value);
writeSource(
  "src/kernel/generated/abi.ts",
  writeAbi(layout, valueOf, { ops, exports: readExports(), imports: readImports() }),
);
