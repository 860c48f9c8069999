import { BIRTH, COLLECT, COLLISION, DEATH, LIFE } from "../../kernel/generated/abi.js";

export const EVENT_KINDS = { birth: BIRTH, death: DEATH, collision: COLLISION, collect: COLLECT, life: LIFE };

/** In world coordinates. For a collision, the velocity is the one before the hit. */
export interface ParticleEvent {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  /** The unit normal of the surface that was hit, on the particle's side. It is 0 for an event without a hit. */
  nx: number;
  ny: number;
  nz: number;
  /** The layer's name, or its index if it has none. */
  layer: string | number;
}

export const PARTICLE_EVENTS = ["death", "collision", "collect"] as const;
export type ParticleEventName = (typeof PARTICLE_EVENTS)[number];
export type EventName = ParticleEventName | "complete";

interface Subscription {
  name: EventName;
  listener: ((event: ParticleEvent) => void) | undefined;
}

/** One emitter's listeners. */
export class Listeners {
  /** Replaced rather than changed, as a listener may subscribe or unsubscribe. */
  subscriptions: readonly Subscription[] = [];

  /** The kinds of particle event that anyone listens to. */
  get kinds(): number {
    return this.subscriptions.reduce(
      (kinds, { name }) => (name === "complete" ? kinds : kinds | EVENT_KINDS[name]),
      0,
    );
  }

  add(name: EventName, listener: (event: ParticleEvent) => void): () => void {
    const subscription: Subscription = { name, listener };
    this.subscriptions = [...this.subscriptions, subscription];
    return () => {
      subscription.listener = undefined;
      this.subscriptions = this.subscriptions.filter((other) => other !== subscription);
    };
  }
}

/** Events that wait for the end of an update, when the world is sound and listeners may do anything. */
export class Outbox {
  readonly #waiting: { listeners: Listeners; name: EventName; event?: ParticleEvent }[] = [];
  #isDelivering = false;
  /** Those at the front of `#waiting` that listeners have been given. */
  #delivered = 0;

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  post(listeners: Listeners, name: EventName, event?: ParticleEvent): void {
    this.#waiting.push({ listeners, name, event });
  }

  shift(x: number, y: number, z: number): void {
    for (const { event } of this.#waiting.slice(this.#delivered)) {
      if (!event) continue;
      event.x += x;
      event.y += y;
      event.z += z;
    }
  }

  clear(): void {
    this.#waiting.length = 0;
  }

  /** What a listener throws is thrown once all have been called. What listeners cause waits for the next update. */
  deliver(earlierErrors: unknown[]): void {
    if (this.#waiting.length + earlierErrors.length === 0 || this.#isDelivering) return;
    this.#isDelivering = true;
    const errors = earlierErrors.splice(0);
    const due = this.#waiting.length;
    for (let index = 0; index < Math.min(due, this.#waiting.length); index++) {
      const { listeners, name, event } = this.#waiting[index];
      this.#delivered = index + 1;
      for (const subscription of listeners.subscriptions) {
        const { listener } = subscription;
        try {
          if (subscription.name === name) listener?.(event as ParticleEvent);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    this.#waiting.splice(0, due);
    this.#delivered = 0;
    this.#isDelivering = false;
    if (errors.length > 1)
      throw new AggregateError(
        errors,
        `Listeners and scripts threw ${errors.length} times, first: ${String(errors[0])}`,
      );
    if (errors.length > 0) throw errors[0];
  }
}
