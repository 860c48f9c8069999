import { InstancedBufferGeometry, Sphere, type Renderer } from "three/webgpu";
import type { BatchInputs } from "../../drawing/inputs.js";
import { instanceVertexCount, instanceVertices } from "../../drawing/instance-vertices.js";
import type { Notices } from "../../drawing/notices.js";
import { StreamBuffer } from "../../drawing/stream-buffer.js";
import { QUAD } from "../../shaders/geometry/geometry.js";
import { layoutOf } from "../../shaders/program.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import { addSurface, attributeOf, stripIndex } from "../attributes.js";
import type { LayerGeometry } from "../slice-object.js";
import { MAX_BYTES, StreamTexture } from "./stream-texture.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

const TOO_LARGE =
  "A layer has more particles than fit in one texture, so it is left out. Spread them over several layers.";

/** The attributes of one instance. A ribbon has none. */
export function instanceGeometry(variant: ShaderVariant, vertices: Float32Array): InstancedBufferGeometry {
  const { instanced, primitive, stride, attributes } = variant.form === "point" ? QUAD : layoutOf(variant);
  const geometry = new InstancedBufferGeometry();
  geometry.boundingSphere = new Sphere();
  geometry.instanceCount = 1;
  if (!instanced) return geometry;
  for (const { name, size, offset } of attributes)
    geometry.setAttribute(name, attributeOf(vertices, stride / FLOAT, size, offset / FLOAT));
  if (variant.form === "mesh") addSurface(geometry, vertices);
  if (primitive === "triangle strip") geometry.setIndex(stripIndex((vertices.length * FLOAT) / stride));
  return geometry;
}

export interface Uploader {
  /** The one that drew last. */
  readonly renderer: Renderer | null;
  readonly notices: Notices;
}

/** A batch's columns in a texture, and the vertices of one instance. */
export class StreamGeometry implements LayerGeometry {
  readonly geometry: InstancedBufferGeometry;
  readonly uniforms: Record<string, Float32Array>;
  /** Null if the batch is too large. */
  streams: StreamTexture | null = null;
  readonly #batch: DrawBatch;
  readonly #buffer: StreamBuffer;
  readonly #uploader: Uploader;
  readonly #isInstanced: boolean;
  /** The renderer that has the batch as it now is. */
  #current: Renderer | null = null;
  /** For each instance. */
  #vertexCount = 0;

  constructor(batch: DrawBatch, inputs: BatchInputs, variant: ShaderVariant, uploader: Uploader) {
    this.geometry = instanceGeometry(variant, instanceVertices(batch.style));
    this.#batch = batch;
    this.#buffer = new StreamBuffer(batch, inputs, MAX_BYTES);
    this.#uploader = uploader;
    this.#isInstanced = variant.form !== "ribbon";
    this.uniforms = { ...this.#buffer.uniforms, firstItem: new Float32Array(1) };
  }

  /** Uploads at once where it can, since a render inside this one may sort the batch again. */
  refresh(): boolean {
    const { renderer, notices } = this.#uploader;
    const fits = this.#buffer.plan();
    if (!fits) notices.warn(TOO_LARGE);
    if (!fits || !this.streams?.fits(this.#buffer.byteLength)) {
      this.streams?.dispose();
      this.streams = fits ? new StreamTexture(this.#buffer.byteLength) : null;
    }
    this.#vertexCount = this.geometry.index?.count ?? instanceVertexCount(this.#batch);
    this.#current = null;
    if (renderer) this.upload(renderer);
    return true;
  }

  upload(renderer: Renderer): void {
    if (renderer === this.#current || !this.streams) return;
    this.#current = renderer;
    renderer.initTexture(this.streams);
    this.#buffer.write(this.streams, renderer);
  }

  /** A ribbon's strip is drawn as a list of its triangles. */
  select(first: number, count: number): void {
    this.uniforms.firstItem[0] = first;
    this.geometry.instanceCount = this.streams ? (this.#isInstanced ? count : 1) : 0;
    this.geometry.setDrawRange(0, this.#isInstanced ? this.#vertexCount : 3 * (count - 2));
  }

  dispose(): void {
    this.geometry.dispose();
    this.streams?.dispose();
  }
}
