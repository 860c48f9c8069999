// Runs a case in a page.
import { measure, type Case, type Measurement, type Runtime } from "./measure.js";

declare global {
  interface Window {
    sendToInspector: Runtime["send"];
    measureCase(benchmark: Case): Promise<Measurement>;
  }
  interface Performance {
    /** Chromium's own. It counts array buffers, but not WebAssembly memory. */
    memory: { usedJSHeapSize: number };
  }
}

const memories: WebAssembly.Memory[] = [];
WebAssembly.Memory = class extends WebAssembly.Memory {
  constructor(descriptor: WebAssembly.MemoryDescriptor) {
    super(descriptor);
    memories.push(this);
  }
};

window.measureCase = (benchmark) => {
  if (!crossOriginIsolated)
    throw new Error("The page is not cross-origin isolated, so its clock is too coarse.");
  return measure(benchmark, {
    memory: () =>
      memories.reduce((sum, { buffer }) => sum + buffer.byteLength, performance.memory.usedJSHeapSize),
    send: window.sendToInspector,
  });
};
