/** Where a host keeps a uniform's value: `holder[key]`. */
export interface UniformSlot {
  readonly name: string;
  readonly holder: Record<string, unknown>;
  readonly key: string;
  /** The float that was last stored, or NaN. */
  last: number;
}

/** Points a host's uniforms at these arrays. One of length 1 is a `float`, for which hosts want a number. */
export function fillUniforms(slots: readonly UniformSlot[], values: Record<string, Float32Array>): void {
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index];
    const { name, holder, key } = slot;
    const value = values[name];
    if (value.length > 1) holder[key] = value;
    // Storing a fraction allocates, so it is stored only when it has changed.
    else if (slot.last !== value[0]) holder[key] = slot.last = value[0];
  }
}
