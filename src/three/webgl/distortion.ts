import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Mesh,
  NoBlending,
  RawShaderMaterial,
  Sphere,
  Vector2,
  Vector4,
  type Camera,
  type WebGLRenderer,
} from "three";
import { DISTORTION_RANGE } from "../../drawing/frame.js";
import type { SceneReader } from "./scene-reader.js";

const VERTEX = `
attribute vec2 corner;
void main() {
  gl_Position = vec4(corner, 0.5, 1.0);
}`;

// A pixel that is not shifted keeps its samples. None is taken from beyond the area, where another view may be.
const FRAGMENT = `
precision highp float;
uniform highp sampler2D picture, shifts;
uniform vec2 size;
uniform vec4 area, viewport;
void main() {
  vec4 parts = texture2D(shifts, gl_FragCoord.xy / size);
  if (parts.rg == parts.ba) discard;
  vec2 from = gl_FragCoord.xy - float(${DISTORTION_RANGE}) * viewport.w * (parts.rg - parts.ba);
  gl_FragColor = texture2D(picture, clamp(from, area.xy + 0.5, area.xy + area.zw - 0.5) / size);
}`;

export function distortionMaterial(): RawShaderMaterial {
  return new RawShaderMaterial({
    name: "Sparkdrift distortion",
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: {
      picture: { value: null },
      shifts: { value: null },
      size: { value: new Vector2() },
      area: { value: new Vector4() },
      viewport: { value: new Vector4() },
    },
    transparent: true,
    blending: NoBlending,
    depthTest: false,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** Bends what a render has drawn, by the shifts that its distorting layers have added up. */
export class DistortionPass extends Mesh<BufferGeometry, RawShaderMaterial> {
  readonly boundingSphere = new Sphere();

  constructor(material: RawShaderMaterial) {
    const corners = new BufferAttribute(Float32Array.of(-1, -1, 3, -1, -1, 3), 2);
    super(new BufferGeometry().setAttribute("corner", corners), material);
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.layers.enableAll();
  }

  /** For the draw call that follows, which draws nothing without a reader. */
  load(reader: SceneReader | null, renderer: WebGLRenderer, camera: Camera, render: number): void {
    const copy = reader?.picture(renderer, camera, render);
    this.geometry.setDrawRange(0, copy ? 3 : 0);
    if (!reader || !copy) return;
    const { picture, shifts, size, area, viewport } = this.material.uniforms;
    picture.value = copy.color.texture;
    shifts.value = copy.shifts.texture;
    (size.value as Vector2).set(copy.color.width, copy.color.height);
    (area.value as Vector4).copy(reader.area);
    if (renderer.getCurrentViewport(viewport.value as Vector4).z <= 0)
      (viewport.value as Vector4).copy(reader.area);
    this.material.uniformsNeedUpdate = true;
  }

  override raycast(): void {}
}
