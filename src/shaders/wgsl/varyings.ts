import { sizeOf, type Shader } from "./tree.js";

/** A `vec4` that passes from the vertex shader to the fragment shader. */
export interface VaryingSlot {
  readonly centroid: boolean;
  /** Each with the components that hold it, such as "zw". */
  readonly members: { readonly name: string; readonly components: string }[];
}

/** Packs the varyings that a fragment shader reads. WebGPU promises 16 of them, however small each is. */
export function packVaryings({ variables }: Shader): VaryingSlot[] {
  const slots: VaryingSlot[] = [];
  const varyings = variables.filter(({ storage }) => storage === "varying");
  const filled = ({ members }: VaryingSlot): number =>
    members.map(({ components }) => components).join("").length;
  for (const { name, type, centroid = false } of varyings.sort((a, b) => sizeOf(b.type) - sizeOf(a.type))) {
    const size = sizeOf(type);
    let slot = slots.find((each) => each.centroid === centroid && filled(each) + size <= 4);
    if (!slot) slots.push((slot = { centroid, members: [] }));
    slot.members.push({ name, components: "xyzw".slice(filled(slot), filled(slot) + size) });
  }
  return slots;
}
