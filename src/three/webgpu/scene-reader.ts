import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  LinearFilter,
  UnsignedInt248Type,
  UnsignedIntType,
  UnsignedShortType,
  Vector2,
  type Renderer,
  type Texture,
} from "three/webgpu";

/** A copy is freed once this many renders have used only others. */
const IDLE_RENDERS = 240;

export type CopyName = "depth" | "picture" | "shifts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface Copies {
  readonly textures: Partial<Record<CopyName, Texture>>;
  /** The last render that used them, and that whose depth they hold. */
  used: number;
  depthOf: number;
  samples: number;
}

type DepthLayout = Pick<DepthTexture, "type" | "format">;

/** Those that a browser may give a WebGL canvas, the usual one first. */
const CANVAS_DEPTHS: readonly DepthLayout[] = [
  { type: UnsignedInt248Type, format: DepthStencilFormat },
  { type: UnsignedIntType, format: DepthFormat },
  { type: UnsignedShortType, format: DepthFormat },
];

/** WebGL does not tell the depth format of a canvas, so a pixel is copied to find it. */
function probeDepth(renderer: Renderer, gl: WebGL2RenderingContext): DepthLayout | undefined {
  return CANVAS_DEPTHS.find((layout) => {
    const texture = Object.assign(new DepthTexture(1, 1), layout);
    gl.getError();
    renderer.copyFramebufferToTexture(texture as Texture as FramebufferTexture);
    const error = gl.getError();
    texture.dispose();
    return error === gl.NO_ERROR;
  });
}

/** As three chooses it. */
function depthLayoutOf(renderer: Renderer): DepthLayout {
  const target = renderer.getRenderTarget();
  const { gl } = renderer.backend as { gl?: WebGL2RenderingContext };
  const hasStencil = target?.stencilBuffer ?? renderer.stencil;
  return (
    (target ? target.depthTexture : gl && probeDepth(renderer, gl)) ?? {
      type: renderer.reversedDepthBuffer ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType,
      format: hasStencil ? DepthStencilFormat : DepthFormat,
    }
  );
}

function createCopy(renderer: Renderer, name: CopyName, { x, y }: Vector2): Texture {
  if (name === "depth") {
    const { type, format } = depthLayoutOf(renderer);
    return Object.assign(new DepthTexture(x, y), { type, format });
  }
  const copy = Object.assign(new FramebufferTexture(x, y), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  });
  const { type, format, colorSpace } = renderer.getRenderTarget()?.texture ?? copy;
  return Object.assign(copy, { type, format, colorSpace });
}

function dispose({ textures }: Copies): void {
  for (const texture of Object.values(textures)) texture.dispose();
}

/** Copies the depth and the colour that a render has drawn so far, into textures that are kept for each target. */
export class SceneReader {
  readonly #copies = new Map<object, Copies>();
  readonly #size = new Vector2();
  #renders = 0;

  nextRender(): number {
    if (++this.#renders % IDLE_RENDERS > 0) return this.#renders;
    for (const [target, copies] of this.#copies) {
      if (this.#renders - copies.used < IDLE_RENDERS) continue;
      dispose(copies);
      this.#copies.delete(target);
    }
    return this.#renders;
  }

  /** For the renderer's present target. */
  texture(renderer: Renderer, name: CopyName): Texture {
    const { textures } = this.#open(renderer);
    const { x, y } = this.#size;
    const image = textures[name]?.image as Size | undefined;
    if (image?.width !== x || image.height !== y) {
      textures[name]?.dispose();
      textures[name] = createCopy(renderer, name, this.#size);
    }
    return textures[name] as Texture;
  }

  copy(renderer: Renderer, name: CopyName): void {
    renderer.copyFramebufferToTexture(this.texture(renderer, name) as FramebufferTexture);
  }

  /** Only the render's first call copies. */
  copyDepth(renderer: Renderer, render: number): void {
    const copies = this.#open(renderer);
    if (copies.depthOf !== render) this.copy(renderer, "depth");
    copies.depthOf = render;
  }

  dispose(): void {
    for (const copies of this.#copies.values()) dispose(copies);
    this.#copies.clear();
  }

  #open(renderer: Renderer): Copies {
    const target = renderer.getRenderTarget();
    if (target) this.#size.set(target.width, target.height).floor();
    else renderer.getDrawingBufferSize(this.#size);
    const samples = renderer.currentSamples;
    let copies = this.#copies.get(target ?? renderer);
    if (copies?.samples !== samples) {
      if (copies) dispose(copies);
      this.#copies.set(target ?? renderer, (copies = { textures: {}, used: 0, depthOf: 0, samples }));
    }
    copies.used = this.#renders;
    return copies;
  }
}
