// A render pass cannot switch targets midway, so the shifts are added up in the scene's own target, where its depth hides
// them. The picture is put aside first, and drawn back bent.
import { positionGeometry, screenCoordinate, screenSize, screenUV, uniform, vec2, vec4 } from "three/tsl";
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FramebufferTexture,
  LinearFilter,
  Mesh,
  NoBlending,
  NodeMaterial,
  Vector4,
  type Camera,
  type Node,
  type NodeBuilder,
  type Renderer,
  type Scene,
} from "three/webgpu";
import { DISTORTION_RANGE } from "../../drawing/frame.js";
import type { DistortionPasses } from "../backend.js";
import type { Environment } from "./environment.js";
import { isCompiling } from "./renderer-state.js";
import { textureNode } from "./program.js";
import type { SceneReader, Size } from "./scene-reader.js";

/** Replaces every pixel of the viewport. */
class PassMaterial extends NodeMaterial {
  constructor(color: Node) {
    super();
    this.name = "Sparkdrift distortion";
    this.vertexNode = vec4(positionGeometry.xy, 0.5, 1);
    this.outputNode = color;
    this.blending = NoBlending;
    this.side = DoubleSide;
    this.transparent = this.forceSinglePass = true;
    this.depthTest = this.depthWrite = this.fog = false;
  }

  /** A clipping group clips the shifts, and must not clip this. */
  override setup(builder: NodeBuilder): void {
    super.setup(Object.assign(builder, { clippingContext: null }));
  }
}

export class Distortion {
  readonly #reader: SceneReader;
  readonly #blank = Object.assign(new FramebufferTexture(1, 1), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  });
  readonly #geometry = new BufferGeometry();
  readonly #clear = new PassMaterial(vec4(0));
  readonly #bend: PassMaterial;

  constructor(reader: SceneReader, environment: Environment) {
    this.#reader = reader;
    this.#geometry.setAttribute(
      "position",
      new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3),
    );
    const shifts = textureNode(this.#blank, screenUV);
    const area = uniform(new Vector4());
    // Rows count downward here. No pixel is taken from beyond the viewport, where another view may be.
    const shift = shifts.rg.sub(shifts.ba).mul(vec2(DISTORTION_RANGE, -DISTORTION_RANGE)).mul(area.w);
    const from = screenCoordinate.sub(shift).clamp(area.xy.add(0.5), area.xy.add(area.zw).sub(0.5));
    const picture = textureNode(this.#blank, from.div(screenSize));
    this.#bend = new PassMaterial(picture);
    area.onObjectUpdate(({ renderer, scene, camera }) => {
      // A copy takes its format from the render pass, and none is open.
      if (isCompiling(renderer as Renderer)) return void (picture.value = shifts.value = this.#blank);
      environment.update(renderer as Renderer, scene as Scene, camera as Camera);
      const { width, height } = (picture.value = reader.texture(renderer as Renderer, "picture"))
        .image as Size;
      if ("isArrayCamera" in (camera as Camera)) area.value.set(0, 0, width, height);
      else area.value.copy(environment.viewport);
      shifts.value = reader.texture(renderer as Renderer, "shifts");
    });
  }

  createPasses(): DistortionPasses {
    const [before, after] = [this.#clear, this.#bend].map((material) => {
      const pass = new Mesh(this.#geometry, material);
      pass.frustumCulled = pass.matrixAutoUpdate = pass.matrixWorldAutoUpdate = false;
      pass.layers.enableAll();
      pass.raycast = () => {};
      pass.onBeforeRender = (renderer) => {
        if (!isCompiling(renderer as unknown as Renderer))
          this.#reader.copy(renderer as unknown as Renderer, material === this.#clear ? "picture" : "shifts");
      };
      return pass;
    });
    return { before, after, dispose: () => {} };
  }

  dispose(): void {
    for (const each of [this.#blank, this.#geometry, this.#clear, this.#bend]) each.dispose();
  }
}
