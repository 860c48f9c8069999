import { Texture } from "@pixi/core";
import {
  behaviors,
  Emitter,
  LinkedListContainer,
  type EmitterConfigV3,
  type Particle,
} from "@pixi/particle-emitter";
import { BUSY } from "../../game/uses.js";
import { createBusy } from "../busy.js";
import { advanceFields, applyFlatFields } from "../fields.js";
import {
  COLORS,
  createStorm,
  DRAG,
  FASTEST,
  FRAGMENT,
  FRAGMENTS,
  GRAVITY,
  LAST_SIZE,
  leanOf,
  SIZE,
  SLOWEST,
  SPARK,
  SPARKS,
  STREAM,
  type Kind,
  type Plan,
  type Simulation,
} from "../scenes.js";

class Drag implements behaviors.IEmitterBehavior {
  static type = "drag";
  order = behaviors.BehaviorOrder.Late;
  initParticles(): void {}
  updateParticle({ config: { velocity } }: Particle, dt: number): void {
    velocity.x *= 1 - DRAG * dt;
    velocity.y *= 1 - DRAG * dt;
  }
}

class Fields implements behaviors.IEmitterBehavior {
  static type = "fields";
  order = behaviors.BehaviorOrder.Late;
  initParticles(): void {}
  updateParticle(particle: Particle, dt: number): boolean {
    return applyFlatFields(particle.position, particle.config.velocity, dt);
  }
}

class SubEmitter implements behaviors.IEmitterBehavior {
  static type = "subEmitter";
  order = behaviors.BehaviorOrder.Late;
  readonly #child: Emitter;
  constructor(child: Emitter) {
    this.#child = child;
  }
  initParticles(): void {}
  recycleParticle({ x, y }: Particle): void {
    this.#child.updateOwnerPos(x, y);
    this.#child.emitNow();
  }
}

/** An emitter has no events, but its behaviours are told of each death. */
class Deaths implements behaviors.IEmitterBehavior {
  static type = "deaths";
  order = behaviors.BehaviorOrder.Late;
  listener: (() => void) | undefined;
  initParticles(): void {}
  recycleParticle(): void {
    this.listener?.();
  }
}

const ramp = (from: unknown, to: unknown): object => ({
  list: [
    { time: 0, value: from },
    { time: 1, value: to },
  ],
});
const STILL = { type: "textureSingle", config: { texture: Texture.EMPTY } };
const ANIMATED = {
  type: "animatedSingle",
  config: { anim: { framerate: 10, loop: true, textures: Array.from({ length: 8 }, () => Texture.EMPTY) } },
};

export function create(plan: Plan): Simulation {
  for (const behavior of [Drag, Fields, SubEmitter, Deaths]) Emitter.registerBehavior(behavior);
  const container = new LinkedListContainer();
  const emitters: Emitter[] = [];

  /** An emitter has no scale, so that goes into its numbers. */
  function add(
    { life, angle }: Kind,
    more: EmitterConfigV3["behaviors"],
    config: Partial<EmitterConfigV3>,
    scale = 1,
  ): Emitter {
    const emitter = new Emitter(container, {
      lifetime: { min: life[0], max: life[1] },
      frequency: 1 / plan.rate,
      maxParticles: 2 * plan.particles,
      pos: { x: 0, y: 0 },
      behaviors: [
        { type: "rotationStatic", config: { min: 90 - angle, max: 90 + angle } },
        {
          type: "moveAcceleration",
          config: {
            accel: { x: 0, y: scale * GRAVITY },
            minStart: scale * SLOWEST,
            maxStart: scale * FASTEST,
          },
        },
        { type: "drag", config: {} },
        { type: "scale", config: { scale: ramp(scale * SIZE, scale * SIZE * LAST_SIZE) } },
        { type: "color", config: { color: ramp(COLORS[0], COLORS[1]) } },
        { type: "alpha", config: { alpha: ramp(1, 0) } },
        ...more,
      ],
      ...config,
    });
    emitters.push(emitter);
    return emitter;
  }

  const streams = plan.poses.map(({ position, rotation, scale }, index) => {
    const more: EmitterConfigV3["behaviors"] =
      plan.scene === "fields" ? [ANIMATED, { type: "fields", config: {} }] : [STILL];
    if (plan.scene === "busy" && index === BUSY.heard) more.push({ type: "deaths", config: {} });
    const emitter = add(STREAM, more, {}, scale);
    emitter.updateOwnerPos(position.x, position.y);
    emitter.rotate(leanOf(rotation));
    return emitter;
  });
  const direct = createBusy(plan, streams, {
    move: (emitter, { x, y }) => emitter.updateOwnerPos(x, y),
    // The program updates each emitter itself, and leaves out one that is paused.
    pause: (emitter) => emitters.splice(emitters.indexOf(emitter), 1),
    onDeath: (emitter, listener) => ((emitter.getBehavior("deaths") as Deaths).listener = listener),
  });

  // `emitNow` bursts anywhere, so two emitters and their pools serve the whole storm.
  const sparks = add(SPARK, [STILL], { emit: false, particlesPerWave: SPARKS });
  const fragments = add(FRAGMENT, [STILL, { type: "subEmitter", config: sparks }], {
    emit: false,
    particlesPerWave: FRAGMENTS,
  });
  const explode = createStorm(
    plan,
    1,
    () => fragments,
    (emitter, { x, y }) => {
      emitter.updateOwnerPos(x, y);
      emitter.emitNow();
    },
  );

  return {
    update(dt) {
      direct(dt);
      explode(dt);
      advanceFields(dt);
      for (let index = 0; index < emitters.length; index++) emitters[index].update(dt);
    },
    heights() {
      const heights: number[] = [];
      for (let child = container.firstChild; child; child = child.nextChild!) heights.push(child.y);
      return heights;
    },
  };
}
