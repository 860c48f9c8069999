import { TURN, type Geometry } from "./geometry.js";

/** Reads `DrawMesh.vertices`. */
export function mesh(): Geometry {
  return {
    layout: {
      primitive: "triangles",
      instanced: true,
      stride: 32,
      attributes: [
        { name: "meshPlace", size: 4, offset: 0 },
        { name: "meshNormal", size: 4, offset: 16 },
      ],
    },
    perPixel: false,
    varyings: "varying vec2 vUv;",
    // Rodrigues' formula: cos · I + sin · [k]× + (1 − cos) · k kᵀ.
    vertex: `${TURN}
  vec3 k = unit(axis, vec3(0.0, 0.0, 1.0));
  vec3 swing = turn.y * k;
  vec3 keep = (1.0 - turn.x) * k;
  mat3 tumble = mat3(turn.x, swing.z, -swing.y, -swing.z, turn.x, swing.x, swing.y, -swing.x, turn.x) +
    mat3(k.x * keep, k.y * keep, k.z * keep);
  pixels = extent * length(pixelAxes.zw) / max(toClip(vec4(place, 1.0)).w, 1e-6);
  place += tumble * (meshPlace.xyz * extent.xyx);
  normal = unit(tumble * (meshNormal.xyz * vec3(aspect, 1.0, aspect)), k);
  vUv = vec2(meshPlace.w, 1.0 - meshNormal.w);
  gl_Position = toClip(vec4(place, 1.0));`,
    fragment: "uv = vUv;",
  };
}
