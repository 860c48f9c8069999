// The WebGPU code is a chunk of its own, so that a WebGL user does not download it.
import { extensions, ExtensionType } from "pixi.js";
import type { WebGpuDevice } from "./webgpu/device.js";

export const webGpu = {
  /** Null until it has loaded. */
  Device: null as typeof WebGpuDevice | null,

  async load(): Promise<void> {
    webGpu.Device ??= (await import("./webgpu/device.js")).WebGpuDevice;
  },
};

/** A WebGPU renderer's `init` awaits its systems, so its first frame has particles. */
class Preloader {
  static readonly extension = { type: ExtensionType.WebGPUSystem, name: "sparkdrift" };

  /** A failure is reported by the view that needs the code. */
  async init(): Promise<void> {
    await webGpu.load().catch(() => {});
  }
}

extensions.add(Preloader);
