import { footstepDust, heal, hit, pickup, projectile } from "sparkdrift/effects";
import type { ParticleObject, ParticleView } from "sparkdrift/three";
import * as THREE from "three";

/** All that a skirmish plays, for `prepare`. */
export const SKIRMISH_EFFECTS = [footstepDust, heal, hit, pickup, projectile];

const TEAM = { tint: "#1c6cff" };
/** The effects are made for a person 1.8 tall, and the golem is 2.7. */
const GOLEM_SCALE = 1.5;
const STRIDE = 1.25;
const BOLT_SPEED = 8;
/** Seconds between the sentry's shots, and until a coin is back. */
const [RELOAD, RESPAWN] = [2.6, 6];
const SENTRY_RANGE = 16;
const [RIGHT, UP] = [new THREE.Vector3(1, 0, 0), new THREE.Vector3(0, 1, 0)];

/** A sentry that shoots at the golem, coins that heal it, and the dust of its steps. */
export class Skirmish {
  readonly sentry = new THREE.Mesh(
    new THREE.OctahedronGeometry(0.32).scale(1, 1.6, 1),
    new THREE.MeshLambertMaterial({ color: TEAM.tint, emissive: "#0a2c90", flatShading: true }),
  );
  readonly coins: THREE.Mesh[];
  readonly #view: Pick<ParticleView, "play">;
  readonly #scene: THREE.Scene;
  readonly #golem: THREE.Object3D;
  readonly #lastStep: THREE.Vector3;
  readonly #way = new THREE.Vector3();
  readonly #returns = new Map<THREE.Mesh, number>();
  #bolt: ParticleObject | undefined;
  #time = 0;
  #nextShot = 1;
  #foot = 1;

  constructor(view: Pick<ParticleView, "play">, scene: THREE.Scene, golem: THREE.Object3D) {
    this.#view = view;
    this.#scene = scene;
    this.#golem = golem;
    this.#lastStep = golem.position.clone();
    const disc = new THREE.CylinderGeometry(0.26, 0.26, 0.06, 16).rotateX(Math.PI / 2);
    const gold = new THREE.MeshLambertMaterial({ color: "#ffc020", emissive: "#805000" });
    this.coins = [new THREE.Vector3(2.5, 0.9, 1.5), new THREE.Vector3(-1, 0.9, -3)].map((place) => {
      const coin = new THREE.Mesh(disc, gold);
      coin.position.copy(place);
      return coin;
    });
    this.sentry.position.set(4.6, 4.4, -1);
    scene.add(this.sentry, ...this.coins);
  }

  advance(seconds: number): void {
    this.#time += seconds;
    this.#tread();
    this.#shoot(seconds);
    for (const coin of this.coins) this.#offer(coin);
  }

  #tread(): void {
    const golem = this.#golem;
    if (golem.position.distanceTo(this.#lastStep) < STRIDE) return;
    this.#lastStep.copy(golem.position);
    this.#foot *= -1;
    const position = golem.localToWorld(this.#way.set(0.3 * this.#foot, 0.04, 0));
    const dust = this.#view.play(footstepDust, { position, scale: 2, params: { tint: "#f0dcc0" } });
    // The golem faces +z, and the effect +x.
    dust.rotation.y = golem.rotation.y - Math.PI / 2;
    this.#scene.add(dust);
  }

  #shoot(seconds: number): void {
    const { position } = this.sentry;
    this.sentry.rotation.y = 2 * this.#time;
    if (!this.#bolt) {
      if (this.#time < this.#nextShot || position.distanceTo(this.#golem.position) > SENTRY_RANGE) return;
      this.#nextShot = this.#time + RELOAD;
      this.#scene.add((this.#bolt = this.#view.play(projectile, { position, params: TEAM })));
    }
    const bolt = this.#bolt;
    const way = this.#way.copy(this.#golem.position).addScaledVector(UP, 1.8).sub(bolt.position);
    const gap = way.length() - 0.6;
    bolt.quaternion.setFromUnitVectors(RIGHT, way.normalize());
    bolt.position.addScaledVector(way, Math.min(BOLT_SPEED * seconds, gap));
    if (gap > BOLT_SPEED * seconds) return;
    this.#scene.add(this.#view.play(hit, { position: bolt.position, scale: GOLEM_SCALE, params: TEAM }));
    bolt.removeFromParent().emitter.kill();
    this.#bolt = undefined;
  }

  #offer(coin: THREE.Mesh): void {
    coin.rotation.y = 3 * this.#time;
    coin.visible = this.#time >= (this.#returns.get(coin) ?? 0);
    if (!coin.visible || coin.position.distanceTo(this.#golem.position) > 1.6) return;
    this.#returns.set(coin, this.#time + RESPAWN);
    this.#scene.add(this.#view.play(pickup, { position: coin.position, scale: GOLEM_SCALE }));
    this.#golem.add(this.#view.play(heal, { position: { y: 0.02 }, scale: GOLEM_SCALE }));
  }
}
