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

function emitterOf({ life, angle }: Kind, count: number): Emitter {
  const emitter = new Emitter()
    .setRate(new Rate(count, 0))
    .addInitializers([
      new Life(life[0], life[1]),
      new Radius(SIZE),
      new RadialVelocity(new Span(SLOWEST, FASTEST), new Vector3D(0, 1, 0), angle),
    ])
    .addBehaviours([
      new Gravity(-GRAVITY / MEASURE),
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

  for (const place of plan.places) {
    const emitter = emitterOf(STREAM, 0).setPosition(place);
    // A `Rate` drops what is left of its interval, so it cannot give an exact number in a second.
    emitter.rate.getValue = createTicker(plan.rate);
    if (plan.scene === "fields") emitter.addBehaviour(new Fields());
    system.addEmitter(emitter.emit());
  }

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
      explode(dt);
      advanceFields(dt);
      void system.update(dt);
    },
    heights: () =>
      [...system.emitters, ...system._detached].flatMap(({ particles }) =>
        particles.map(({ position }) => position.y),
      ),
  };
}
