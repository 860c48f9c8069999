import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Axis } from "@babylonjs/core/Maths/math.axis.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import "@babylonjs/core/Particles/particleSystemComponent.js";
import { SubEmitter } from "@babylonjs/core/Particles/subEmitter.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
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
  STEP,
  STREAM,
  type Kind,
  type Plan,
  type Pose,
  type Simulation,
} from "../scenes.js";

/** A scene that steps by a given time, and draws nothing. */
class ParticleScene extends Scene {
  #frame = 0;
  #ratio = 1;

  override getFrameId(): number {
    return this.#frame;
  }

  override getAnimationRatio(): number {
    return this.#ratio;
  }

  /** What `render` does for particles, less the draw calls. */
  animateParticles(dt: number): void {
    this.#frame++;
    this.incrementRenderId();
    this.#ratio = dt / STEP;
    for (let index = 0; index < this.particleSystems.length; index++) this.particleSystems[index].animate();
    for (const finished of this._toBeDisposed.splice(0)) finished?.dispose();
  }
}

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

function addFields(system: ParticleSystem, scene: Scene): void {
  Object.assign(system, { isAnimationSheetEnabled: true, startSpriteCellID: 0, endSpriteCellID: 7 });
  const builtIn = system.updateFunction;
  system.updateFunction = (particles) => {
    const dt = STEP * scene.getAnimationRatio();
    advanceFields(dt);
    for (const particle of particles)
      if (applyFields(particle.position, particle.direction, dt)) particle.age = particle.lifeTime;
    builtIn(particles);
  };
}

/** A system is turned and scaled by a mesh that is its emitter. */
function meshAt({ position, rotation, scale }: Pose, scene: Scene): Mesh {
  const mesh = new Mesh("emitter", scene);
  const whole = Quaternion.RotationAxis(Axis.X, rotation.x * RADIANS)
    .multiply(Quaternion.RotationAxis(Axis.Y, rotation.y * RADIANS))
    .multiply(Quaternion.RotationAxis(Axis.Z, rotation.z * RADIANS));
  mesh.position.set(position.x, position.y, position.z);
  // A cone takes its direction from the rotated birth position and rotates that again, so the mesh turns half way.
  mesh.rotationQuaternion = Quaternion.Slerp(Quaternion.Identity(), whole, 0.5);
  mesh.scaling.setAll(scale);
  mesh.freezeWorldMatrix();
  return mesh;
}

export async function create(plan: Plan): Promise<Simulation> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  // As on a real GPU. Without it, each particle would be written as four vertices.
  engine.getCaps().instancedArrays = true;
  const scene = new ParticleScene(engine);
  const texture = new Texture("particle.png", scene);

  /** A mesh's scale acts on speeds alone, so `scale` is for sizes and gravity. */
  function add({ life, angle }: Kind, capacity: number, scale = 1): ParticleSystem {
    const system = new ParticleSystem("particles", Math.ceil(capacity), scene);
    system.particleTexture = texture;
    system.updateSpeed = STEP;
    if (angle === 180) system.createSphereEmitter(0.001);
    else system.createConeEmitter(0.001, 2 * angle * RADIANS);
    [system.minLifeTime, system.maxLifeTime] = life;
    system.minEmitPower = SLOWEST;
    system.maxEmitPower = FASTEST;
    system.gravity.y = scale * GRAVITY;
    // Drag: damping above a speed limit of 0. Babylon's own "drag" shortens the step and leaves the velocity.
    system.addLimitVelocityGradient(0, 0);
    system.limitVelocityDamping = Math.exp(-DRAG * STEP);
    system.addSizeGradient(0, scale * SIZE).addSizeGradient(1, scale * SIZE * LAST_SIZE);
    system.color1 = system.color2 = Color4.FromHexString(`${COLORS[0]}ff`);
    system.colorDead = Color4.FromHexString(`${COLORS[1]}00`);
    return system;
  }

  const systems = plan.poses.map((pose) => {
    const { x, y, z } = pose.position;
    const system = add(STREAM, (1.1 * plan.particles) / plan.poses.length + 20, pose.scale);
    system.emitter = plan.scene === "busy" ? meshAt(pose, scene) : new Vector3(x, y, z);
    system.emitRate = plan.rate;
    if (plan.scene === "fields") addFields(system, scene);
    system.start();
    return system;
  });
  const direct = createBusy(plan, systems, {
    move(system, { x, y, z }) {
      const mesh = system.emitter as Mesh;
      if (mesh.isWorldMatrixFrozen) mesh.unfreezeWorldMatrix();
      mesh.position.set(x, y, z);
    },
    pause: (system) => (system.paused = true),
    // It has no event for a death, but calls this function for each.
    onDeath(system, listener) {
      const recycle = system.recycleParticle;
      system.recycleParticle = (particle) => {
        listener();
        recycle(particle);
      };
    },
  });

  const subEmitters: SubEmitter[] = [];
  if (plan.scene === "storm") {
    const sparks = add(SPARK, SPARKS);
    sparks.manualEmitCount = SPARKS;
    subEmitters.push(new SubEmitter(sparks));
  }
  const explode = createStorm(
    plan,
    0.6,
    () => {
      const system = add(FRAGMENT, FRAGMENTS);
      system.subEmitters = subEmitters;
      system.manualEmitCount = 0;
      system.start();
      return system;
    },
    (system, { x, y, z }) => {
      (system.emitter as Vector3).set(x, y, z);
      system.manualEmitCount = FRAGMENTS;
    },
  );

  // The shaders' sources are imported on demand, and a system does not move until it has them.
  while (!scene.particleSystems.every((system) => system.isReady())) await nextTask();

  return {
    update(dt) {
      direct(dt);
      explode(dt);
      scene.animateParticles(dt);
    },
    // Each clone that a sub-emitter makes waits for the shaders again.
    rest: plan.scene === "storm" ? nextTask : undefined,
    heights: () =>
      (scene.particleSystems as ParticleSystem[]).flatMap(({ particles }) =>
        particles.map(({ position }) => position.y),
      ),
  };
}
