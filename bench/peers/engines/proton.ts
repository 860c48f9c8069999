import Proton, {
  Alpha,
  Behaviour,
  Color,
  Emitter,
  Gravity,
  Life,
  Radius,
  Rate,
  Scale,
  Span,
  Velocity,
  type Particle,
} from "proton-engine";
import { createBusy } from "../busy.js";
import { advanceFields, applyFlatFields } from "../fields.js";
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
  leanOf,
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

/** What an emitter has, and its types leave out. */
interface Events {
  addEventListener(type: string, listener: (particle: Particle) => void): void;
}

class Fields extends Behaviour {
  override applyBehaviour(particle: Particle, dt: number): void {
    if (applyFlatFields(particle.p, particle.v, dt)) particle.dead = true;
  }
}

export function create(plan: Plan): Simulation {
  const proton = new Proton();
  const { MEASURE } = Proton;

  /** An emitter has no scale, so that goes into its numbers. */
  function add({ life, angle }: Kind, scale = 1): Emitter {
    const emitter = new Emitter();
    emitter.damping = 1 - Math.exp(-DRAG * STEP);
    // An angle of 180° is +y.
    const velocity = new Velocity(
      new Span((scale * SLOWEST) / MEASURE, (scale * FASTEST) / MEASURE),
      new Span(180 - angle, 180 + angle),
      "polar",
    );
    emitter.addInitialize(new Life(life[0], life[1]), new Radius(scale * SIZE), velocity);
    emitter.addBehaviour(
      new Gravity((scale * GRAVITY) / MEASURE),
      new Scale(1, LAST_SIZE),
      new Color(COLORS[0], COLORS[1]),
      new Alpha(1, 0),
    );
    proton.addEmitter(emitter);
    return emitter;
  }

  const emitters = plan.poses.map(({ position, rotation, scale }) => {
    const emitter = add(STREAM, scale);
    emitter.p.set(position.x, position.y);
    emitter.rotation = leanOf(rotation) / RADIANS;
    // A `Rate` drops what is left of its interval, so it cannot give an exact number in a second.
    emitter.rate.getValue = createTicker(plan.rate);
    if (plan.scene === "fields") emitter.addBehaviour(new Fields());
    emitter.emit();
    return emitter;
  });
  const direct = createBusy(plan, emitters, {
    move: ({ p }, { x, y }) => p.set(x, y),
    // It has no pause. An emitter that is out of the engine keeps its particles.
    pause: (emitter) => proton.removeEmitter(emitter),
    onDeath(emitter, listener) {
      Object.assign(emitter, { bindEvent: true });
      (emitter as unknown as Events).addEventListener(Proton.PARTICLE_DEAD, listener);
    },
  });

  // Each explosion has its own emitter of sparks, because a death costs more in a longer list.
  const explode = createStorm(
    plan,
    0.6,
    () => {
      const sparks = add(SPARK);
      const fragments = Object.assign(add(FRAGMENT), { rate: new Rate(FRAGMENTS), bindEvent: true });
      (fragments as unknown as Events).addEventListener(Proton.PARTICLE_DEAD, ({ p }) => {
        sparks.p.copy(p);
        for (let index = 0; index < SPARKS; index++) sparks.createParticle();
      });
      return fragments;
    },
    (fragments, { x, y }) => {
      fragments.p.set(x, y);
      fragments.emit("once");
    },
  );

  return {
    update(dt) {
      direct(dt);
      explode(dt);
      advanceFields(dt);
      Proton.DEFAULT_INTERVAL = dt;
      proton.update();
    },
    heights: () =>
      [...new Set<Emitter>([...emitters, ...proton.emitters])].flatMap(({ particles }) =>
        particles.map(({ p }: Particle) => p.y),
      ),
  };
}
