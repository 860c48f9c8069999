import { AdditiveBlending, Color, MeshBasicMaterial, Scene } from "three";
import {
  ApplyForce,
  BatchedRenderer,
  Bezier,
  ColorOverLife,
  ConeEmitter,
  ConstantValue,
  EmitSubParticleSystem,
  FrameOverLife,
  Gradient,
  IntervalValue,
  LimitSpeedOverLife,
  ParticleSystem,
  PiecewiseBezier,
  PointEmitter,
  SizeOverLife,
  SubParticleEmitMode,
  Vector3,
  type Behavior,
  type ParticleSystemParameters,
} from "three.quarks";
import { createBusy } from "../busy.js";
import { advanceFields, applyFields } from "../fields.js";
import {
  COLORS,
  createStorm,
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
  STREAM,
  type Kind,
  type Plan,
  type Simulation,
} from "../scenes.js";

/** Outlasts the fragments, because a system that has ended no longer runs its sub-emitters. */
const EXPLOSION_SECONDS = 0.8;
/** `LimitSpeedOverLife` multiplies its `dampen` by this. */
const DAMPEN_SCALE = 20;

const FIELDS: Behavior = {
  type: "Fields",
  initialize() {},
  frameUpdate: advanceFields,
  update(particle, dt) {
    if (applyFields(particle.position, particle.velocity, dt)) particle.age = particle.life;
  },
  toJSON: () => ({}),
  clone: () => FIELDS,
  reset() {},
};

const line = (from: number, to: number): PiecewiseBezier =>
  new PiecewiseBezier([[new Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to), 0]]);

const burstOf = (count: number, duration: number): Partial<ParticleSystemParameters> => ({
  duration,
  looping: false,
  shape: new PointEmitter(),
  emissionOverTime: new ConstantValue(0),
  emissionBursts: [{ time: 0, count: new ConstantValue(count), cycle: 1, interval: 1, probability: 1 }],
});

export function create(plan: Plan): Simulation {
  const renderer = new BatchedRenderer();
  const scene = new Scene().add(renderer);
  const material = new MeshBasicMaterial({ blending: AdditiveBlending, transparent: true });
  const systems: ParticleSystem[] = [];

  /** The emitter's own scale acts on sizes alone, so `scale` is for speeds and gravity. */
  function add({ life }: Kind, parameters: Partial<ParticleSystemParameters>, scale = 1): ParticleSystem {
    const system = new ParticleSystem({
      material,
      worldSpace: true,
      startLife: new IntervalValue(life[0], life[1]),
      startSpeed: new IntervalValue(scale * SLOWEST, scale * FASTEST),
      startSize: new ConstantValue(SIZE),
      behaviors: [
        new ApplyForce(new Vector3(0, 1, 0), new ConstantValue(scale * GRAVITY)),
        new LimitSpeedOverLife(line(0, 0), DRAG / DAMPEN_SCALE),
        new SizeOverLife(line(1, LAST_SIZE)),
        new ColorOverLife(
          new Gradient(
            COLORS.map((hex, t) => [new Vector3(...new Color(hex).toArray()), t]),
            [
              [1, 0],
              [0, 1],
            ],
          ),
        ),
      ],
      ...parameters,
    });
    scene.add(system.emitter);
    renderer.addSystem(system);
    systems.push(system);
    return system;
  }

  for (const { position, rotation, scale } of plan.poses) {
    const system = add(
      STREAM,
      {
        shape: new ConeEmitter({ radius: 0, angle: STREAM.angle * RADIANS }),
        emissionOverTime: new ConstantValue(plan.rate),
        ...(plan.scene === "fields" && { uTileCount: 4, vTileCount: 2 }),
      },
      scale,
    );
    system.emitter.position.copy(position);
    system.emitter.rotation.set(rotation.x * RADIANS, rotation.y * RADIANS, rotation.z * RADIANS);
    // Its cone points along +z.
    system.emitter.rotateX(-Math.PI / 2);
    system.emitter.scale.setScalar(scale);
    if (plan.scene === "fields") system.behaviors.push(FIELDS, new FrameOverLife(line(0, 8)));
  }

  // The batch brings each emitter's matrix up to date.
  const direct = createBusy(plan, systems, {
    move: ({ emitter }, position) => emitter.position.copy(position),
    pause: (system) => system.pause(),
    onDeath: (system, listener) => system.addEventListener("particleDied", listener),
  });

  const sparks = plan.scene === "storm" ? add(SPARK, burstOf(SPARKS, 0.001)) : undefined;
  const explode = createStorm(
    plan,
    EXPLOSION_SECONDS,
    () => {
      const system = add(FRAGMENT, burstOf(FRAGMENTS, EXPLOSION_SECONDS));
      system.addBehavior(
        new EmitSubParticleSystem(system, false, sparks?.emitter, SubParticleEmitMode.Death),
      );
      system.pause();
      return system;
    },
    (system, { x, y, z }) => {
      system.emitter.position.set(x, y, z);
      system.emitter.updateMatrixWorld();
      system.restart();
    },
  );

  return {
    update(dt) {
      direct(dt);
      explode(dt);
      renderer.update(dt);
    },
    heights: () =>
      systems.flatMap(({ particles, particleNum }) =>
        particles.slice(0, particleNum).map(({ position }) => position.y),
      ),
  };
}
