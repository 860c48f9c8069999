import * as THREE from "three";
import System, {
  Alpha,
  Behaviour,
  Color,
  Emitter,
  GPURenderer,
  Gravity,
  Life,
  RadialVelocity,
  Radius,
  Rate,
  Scale,
  Span,
  Vector3D,
  type Particle,
} from "three-nebula";
import { createBusy } from "../busy.js";
import { advanceFields, applyFields } from "../fields.js";
import {
  COLORS,
  createStorm,
  createTicker,
  DRAG,
  FASTEST,
  FRAGMENT,
  FRAGMENTS,
  GRAVITY,
  LAST_SIZE,
  RADIANS,
  SIZE,
  SLOWEST,
  SPARK,
  SPARKS,
  STEP,
  STREAM,
  type Kind,
  type Plan,
  type Simulation,
} from "../scenes.js";

/** Nebula multiplies forces by this. */
const MEASURE = 100;

class Fields extends Behaviour {
  override mutate(particle: Particle, dt: number): void {
    if (applyFields(particle.position, particle.velocity, dt)) particle.dead = true;
  }
}

/** An emitter has no scale, so that goes into its numbers. */
function emitterOf({ life, angle }: Kind, count: number, scale = 1): Emitter {
  const emitter = new Emitter()
    .setRate(new Rate(count, 0))
    .addInitializers([
      new Life(life[0], life[1]),
      new Radius(scale * SIZE),
      new RadialVelocity(new Span(scale * SLOWEST, scale * FASTEST), new Vector3D(0, 1, 0), angle),
    ])
    .addBehaviours([
      new Gravity((-scale * GRAVITY) / MEASURE),
      new Scale(1, LAST_SIZE),
      new Color(COLORS[0], COLORS[1]),
      new Alpha(1, 0),
    ]);
  emitter.damping = 1 - Math.exp(-DRAG * STEP);
  return emitter;
}

export function create(plan: Plan): Simulation {
  const system = new System();
  system.maxEmitterInstances = Infinity;
  const maxParticles = Math.ceil(1.2 * plan.particles) + 1000;
  system.addRenderer(
    new GPURenderer(new THREE.Scene(), THREE, { maxParticles, shouldForceDesktopRenderer: true }),
  );

  const emitters = plan.poses.map(({ position, rotation: { x, y, z }, scale }) => {
    const emitter = emitterOf(STREAM, 0, scale)
      .setPosition(position)
      .setRotation({ x: x * RADIANS, y: y * RADIANS, z: z * RADIANS });
    // A `Rate` drops what is left of its interval, so it cannot give an exact number in a second.
    emitter.rate.getValue = createTicker(plan.rate);
    if (plan.scene === "fields") emitter.addBehaviour(new Fields());
    system.addEmitter(emitter.emit());
    return emitter;
  });
  const direct = createBusy(plan, emitters, {
    move: (emitter, position) => emitter.setPosition(position),
    // Only a whole system pauses. An emitter that is out of it keeps its particles, which the renderer still has.
    pause: (emitter) => system.removeEmitter(emitter),
    onDeath(emitter, listener) {
      emitter.bindEmitterEvent = true;
      emitter.eventDispatcher.addEventListener("PARTICLE_DEAD", listener);
    },
  });

  const sparks = emitterOf(SPARK, SPARKS).setTotalEmitTimes(1);
  sparks.trigger = "death";
  const explode = createStorm(
    plan,
    0.6,
    () => {
      const emitter = emitterOf(FRAGMENT, FRAGMENTS).addChild(sparks);
      system.addEmitter(emitter);
      return emitter;
    },
    (emitter, place) => {
      // An emitter that emits once would otherwise destroy itself after a second.
      emitter.setPosition(place).emit(1).life = Infinity;
    },
  );

  return {
    update(dt) {
      direct(dt);
      explode(dt);
      advanceFields(dt);
      void system.update(dt);
    },
    heights: () =>
      [...new Set([...emitters, ...system.emitters, ...system._detached])].flatMap(({ particles }) =>
        particles.map(({ position }) => position.y),
      ),
  };
}
