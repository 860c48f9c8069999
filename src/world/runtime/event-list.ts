import { BIRTH, BYTES, COLLECT, COLLISION, DEATH, Events } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";

export const EVENT_KINDS = { birth: BIRTH, death: DEATH, collision: COLLISION, collect: COLLECT };

/** A list of events in the kernel's memory, which grows on demand up to a limit. */
export class EventList {
  readonly address: number;
  readonly #kernel: Kernel;

  constructor(kernel: Kernel, limit: number) {
    const { heap, memory } = kernel;
    const address = heap.allocate(BYTES.Events);
    this.address = address;
    this.#kernel = kernel;
    kernel.growers.set(address, () => {
      const capacity = Math.min(Math.max(memory.int(address + Events.capacity) * 2, 16), limit);
      if (heap.enlarge(address + Events.records, capacity * BYTES.Event))
        memory.setInt(address + Events.capacity, capacity);
    });
  }

  free(): void {
    const { heap, memory, growers } = this.#kernel;
    growers.delete(this.address);
    heap.free(memory.int(this.address + Events.records));
    heap.free(this.address);
  }
}
