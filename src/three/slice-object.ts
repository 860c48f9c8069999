import { Mesh, Sphere, type BufferGeometry, type Texture } from "three";
import type { Appearance } from "../drawing/appearance.js";

/** A batch's vertices and columns on the GPU. */
export interface LayerGeometry {
  readonly geometry: BufferGeometry;
  /** Takes the batch as it now is. False if that needs a new geometry. */
  refresh(): boolean;
  /** Has the next draw call take this range of the batch. */
  select(first: number, count: number): void;
  dispose(): void;
}

export interface ListedRender {
  /** From `nextRender`, or 0 while nothing in the render reads the scene. */
  readonly render: number;
}

export interface SliceLayer {
  readonly appearance: Appearance;
  /** By the names of their uniforms. */
  readonly textures: Record<string, Texture>;
  readonly geometry: LayerGeometry | null;
}

/**
 * One draw call. three breaks ties in depth by id, so these are used in the order in which they were made, and each
 * serves as a mesh or as points.
 */
export class SliceObject extends Mesh {
  /** three sorts by its centre. The world does the culling. */
  readonly boundingSphere = new Sphere();
  readonly list: ListedRender;
  layer: SliceLayer | null = null;
  first = 0;
  length = 0;
  isWaiting = false;

  constructor(list: ListedRender) {
    super();
    this.list = list;
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.layers.enableAll();
  }

  setPoints(isPoints: boolean): void {
    const flags = this as unknown as Record<"isPoints" | "isMesh", boolean>;
    flags.isPoints = isPoints;
    flags.isMesh = !isPoints;
  }

  override raycast(): void {}
}
