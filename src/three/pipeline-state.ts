import {
  CustomBlending,
  DoubleSide,
  DstAlphaFactor,
  DstColorFactor,
  FrontSide,
  NoBlending,
  OneFactor,
  OneMinusDstAlphaFactor,
  OneMinusDstColorFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  SrcAlphaFactor,
  SrcColorFactor,
  ZeroFactor,
  type Material,
} from "three";
import type { Pipeline } from "../drawing/appearance.js";

const FACTORS = {
  zero: ZeroFactor,
  one: OneFactor,
  srcColor: SrcColorFactor,
  oneMinusSrcColor: OneMinusSrcColorFactor,
  srcAlpha: SrcAlphaFactor,
  oneMinusSrcAlpha: OneMinusSrcAlphaFactor,
  dstColor: DstColorFactor,
  oneMinusDstColor: OneMinusDstColorFactor,
  dstAlpha: DstAlphaFactor,
  oneMinusDstAlpha: OneMinusDstAlphaFactor,
} as const;

/** Gives a material a pipeline's blending, depth writes and culling. */
export function setPipelineState(material: Material, { variant, blending, cullsBack }: Pipeline): void {
  material.name = `Sparkdrift ${variant.form}`;
  material.transparent = Boolean(blending);
  material.depthWrite = !blending;
  material.blending = blending ? CustomBlending : NoBlending;
  material.side = cullsBack ? FrontSide : DoubleSide;
  material.forceSinglePass = true;
  if (!blending) return;
  material.blendSrc = FACTORS[blending.srcRGB];
  material.blendDst = FACTORS[blending.dstRGB];
  material.blendSrcAlpha = FACTORS[blending.srcAlpha];
  material.blendDstAlpha = FACTORS[blending.dstAlpha];
}
