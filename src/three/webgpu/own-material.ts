import { diffuseColor, expression, Fn, materialOpacity, normalLocal, positionLocal } from "three/tsl";
import type { Material, Node, NodeBuilder, NodeMaterial } from "three/webgpu";
import type { ShaderVariant } from "../../shaders/variant.js";
import { parseGlsl } from "../../shaders/wgsl/parse.js";
import { typedProgramOf } from "../../shaders/wgsl/program.js";
import { derive, placing } from "../own-materials.js";
import { TO_WORKING } from "./hooks.js";
import { globalName, NodeProgram, type ProgramHost } from "./program.js";

const TINT = `varying vec4 vPlacedColor;
${TO_WORKING}

void main() {
  gl_FragColor = vec4(toWorking(max(vPlacedColor.rgb, 0.0)), vPlacedColor.a);
}`;

/** A user's material, with nodes or without, whose vertices are placed by the particles. three's shadows take its `positionNode`. */
export function ownMaterial(source: Material, given: ShaderVariant, host: ProgramHost): Material {
  const { variant, hooks } = placing(given);
  const program = new NodeProgram(
    { ...typedProgramOf(variant, hooks), fragment: parseGlsl(TINT) },
    variant,
    host,
  );
  const own = source as Partial<NodeMaterial> & Material;
  const material = derive(source);
  material.addEventListener("dispose", () => program.dispose());
  return Object.assign(material, {
    positionNode: Fn(() => {
      positionLocal.assign(program.vertex.xyz);
      normalLocal.assign(expression(globalName("placedNormal"), "vec3") as Node as Node<"vec3">);
      return own.positionNode ?? positionLocal;
    })(),
    customProgramCacheKey: () => `${material.uuid} ${source.version}`,
    // For a material without nodes, `this` is the node material that three copies it into.
    setupDiffuseColor(this: NodeMaterial, builder: NodeBuilder): void {
      const tint = program.fragment.toVar();
      const opacityNode = tint.a.mul((this.opacityNode ?? materialOpacity) as Node<"float">);
      const tinted = Object.create(this, { opacityNode: { value: opacityNode } }) as NodeMaterial;
      (Object.getPrototypeOf(this) as NodeMaterial).setupDiffuseColor.call(tinted, builder);
      diffuseColor.rgb.mulAssign(tint.rgb);
    },
  });
}
