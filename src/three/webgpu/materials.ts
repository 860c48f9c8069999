import { diffuseColor, vec2, vec3 } from "three/tsl";
import { NodeMaterial, type Node, type NodeBuilder } from "three/webgpu";
import type { Pipeline } from "../../drawing/appearance.js";
import { typedProgramOf } from "../../shaders/wgsl/program.js";
import { setPipelineState } from "../pipeline-state.js";
import { hooksFor } from "./hooks.js";
import { NodeProgram, type ProgramHost } from "./program.js";

/** For the attributes that three's own nodes read, and a particle's geometry lacks. */
function standIn(name: string): Node | null {
  return name === "position" ? vec3(0) : name === "uv" ? vec2(0) : null;
}

/** Draws one pipeline, for any number of layers. */
export class PipelineMaterial extends NodeMaterial {
  /** How a soft layer's depth texture is declared. It is a part of three's key for the shader, as every property is. */
  depthKind = "";
  readonly program: NodeProgram;

  constructor(pipeline: Pipeline, host: ProgramHost) {
    super();
    const { variant } = pipeline;
    const program = new NodeProgram(typedProgramOf(variant, hooksFor(variant)), variant, host);
    setPipelineState(this, pipeline);
    this.program = program;
    this.fog = false;
    this.positionNode = program.vertex.xyz;
    this.normalNode = vec3(0, 0, 1);
    this.addEventListener("dispose", () => program.dispose());
  }

  override setup(builder: NodeBuilder): void {
    Object.assign(builder.context as object, { getAttribute: standIn });
    super.setup(builder);
  }

  /** The shader's colour is already lit, fogged and premultiplied. */
  override setupDiffuseColor(): void {
    diffuseColor.assign(this.program.fragment);
  }
}
