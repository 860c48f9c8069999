import {
  RendererType,
  type Container,
  type Renderer,
  type WebGLRenderer,
  type WebGPURenderer,
} from "pixi.js";
import type { Playable } from "../drawing/attachments.js";
import { Notices } from "../drawing/notices.js";
import { refuse } from "../world/arguments.js";
import type { ContainerUniforms } from "./container-uniforms.js";
import type { Device } from "./device.js";
import { Painter, type Subject } from "./painter.js";
import type { ParticleNode } from "./particle-node.js";
import { WebGlDevice } from "./webgl/device.js";
import { webGpu } from "./webgpu-loader.js";

const NO_GPU =
  "sparkdrift/pixi needs Pixi's WebGL or WebGPU renderer, so no particles are drawn. " +
  'Start Pixi with { preference: "webgl" } or { preference: "webgpu" }.';

/** A painter, with the methods that its renderer calls. */
interface Subscription {
  readonly painter: Painter;
  prerender(): void;
  destroy(): void;
}

/** Until it is destroyed. */
function isRunning(renderer: Renderer): boolean {
  return Boolean(renderer.renderPipes);
}

function isWebGl(renderer: Renderer): renderer is WebGLRenderer {
  return (
    renderer?.type === RendererType.WEBGL && Boolean((renderer as WebGLRenderer).gl) && isRunning(renderer)
  );
}

function isWebGpu(renderer: Renderer): renderer is WebGPURenderer {
  return (
    renderer?.type === RendererType.WEBGPU && Boolean((renderer as WebGPURenderer).gpu) && isRunning(renderer)
  );
}

/** A view's painter for each renderer that draws it, until one of the two is destroyed. */
export class Painters {
  readonly #subject: Subject;
  readonly #subscriptions = new Map<Renderer, Subscription>();
  /** The nodes that were left out while the WebGPU code loaded. */
  readonly #skipped = new Set<ParticleNode>();
  #isDestroyed = false;

  constructor(world: Subject["world"], library: Subject["library"], arrangement: Subject["arrangement"]) {
    this.#subject = { world, library, arrangement, notices: new Notices() };
  }

  draw(node: ParticleNode, renderer: Renderer): void {
    const painter = this.#painterFor(renderer);
    if (painter) painter.draw(node);
    else if (isWebGpu(renderer)) this.#skip(node);
    else this.#subject.notices.error(NO_GPU);
  }

  async prepare(effect: Playable, renderer: Renderer): Promise<void> {
    if (!isWebGl(renderer) && !isWebGpu(renderer)) {
      refuse("prepare: renderer", "Pixi's WebGL or WebGPU renderer, after its init", renderer);
    }
    if (isWebGpu(renderer) && !webGpu.Device) await webGpu.load();
    if (!this.#isDestroyed) await this.#painterFor(renderer)?.prepare(effect);
  }

  destroy(): void {
    this.#isDestroyed = true;
    for (const [renderer, subscription] of this.#subscriptions) this.#close(renderer, subscription);
  }

  #painterFor(renderer: Renderer): Painter | null {
    const known = this.#subscriptions.get(renderer);
    if (known && !known.painter.device.isReplaced) return known.painter;
    if (known) this.#close(renderer, known);
    return this.#open(renderer);
  }

  #open(renderer: Renderer): Painter | null {
    const { Device: WebGpuDevice } = webGpu;
    const { notices } = this.#subject;
    let open: (uniforms: ContainerUniforms) => Device;
    if (isWebGl(renderer)) open = (uniforms) => new WebGlDevice(renderer, uniforms);
    else if (isWebGpu(renderer) && WebGpuDevice)
      open = (uniforms) => new WebGpuDevice(renderer, uniforms, notices);
    else return null;
    const painter = new Painter(this.#subject, renderer, open);
    const subscription: Subscription = {
      painter,
      prerender: () => painter.invalidate(),
      destroy: () => {
        this.#subscriptions.delete(renderer);
        painter.destroy();
      },
    };
    renderer.runners.prerender.add(subscription);
    renderer.runners.destroy.add(subscription);
    this.#subscriptions.set(renderer, subscription);
    return painter;
  }

  #close(renderer: Renderer, subscription: Subscription): void {
    renderer.runners.prerender.remove(subscription);
    renderer.runners.destroy.remove(subscription);
    subscription.destroy();
  }

  /** For a renderer that was made before this module loaded. A cached texture that lacks the node is drawn again. */
  #skip(node: ParticleNode): void {
    const isLoading = this.#skipped.size > 0;
    this.#skipped.add(node);
    if (isLoading) return;
    webGpu.load().then(
      () => {
        for (const skipped of this.#skipped) {
          for (let at: Container | null = skipped; at; at = at.parent) at.updateCacheTexture();
        }
        this.#skipped.clear();
      },
      (cause: unknown) =>
        this.#subject.notices.error(
          `The code for WebGPU failed to load, so no particles are drawn. ${String(cause)}`,
        ),
    );
  }
}
