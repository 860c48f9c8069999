import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";

test("WebGPU code is only in a chunk that is loaded on demand", async () => {
  const { output } = (await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: "src/pixi/index.ts",
        external: ["pixi.js"],
        preserveEntrySignatures: "strict",
      },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === "chunk");
  const eager = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of eager) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) eager.add(chunk);
  }
  const [first, later] = [true, false].map((isEager) =>
    chunks.filter((chunk) => eager.has(chunk) === isEager),
  );
  const isWebGpu = (id: string) => /\/(wgsl|webgpu)\/[^/]*$|stream-buffer/.test(id);
  expect(first.flatMap(({ moduleIds }) => moduleIds).filter(isWebGpu)).toEqual([]);
  expect(first.map(({ code }) => code).join()).toContain("WebGPUSystem");
  expect(later.map(({ code }) => code).join()).toContain("@vertex");
});
