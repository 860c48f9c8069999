// Keeps the world's behaviours as data. Adding, changing or removing one only marks what is out of date, and the
// next step that needs it brings that up to date once.
import { append, unlink } from "../chain";
import { buildIndex, findBounds, indexBytes } from "../collide/broad-phase";
import { COLLIDER_CELL, fromCells, nearbyBytes } from "../collide/nearby";
import { behaviorAt } from "../collide/records";
import { reserve } from "../heap";
import {
  ACTING,
  Behavior,
  Buffer,
  Chain,
  Code,
  Collider,
  Environment,
  PLACING,
  Span,
  TOUCHING,
  WORLD_CROWD,
  WORLD_DRAG,
  WORLD_FIELD,
  WORLD_LIMIT,
  WORLD_PLANE,
  WORLD_SOLID,
  WORLD_SURFACE,
  WORLD_UNIFORM,
} from "../layout";
import { columnAt, world } from "../state";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { ONE_LANE, runNested } from "../vm/run";
import { threadAt } from "../vm/threads";

const PURPOSES = ACTING | PLACING | TOUCHING;
const FIRST_LIST = offsetof<Environment>("uniforms");
const LAST_LIST = offsetof<Environment>("animated");
/** Its `Buffer`s and its `Chain` follow each environment. */
const ENVIRONMENT_BYTES: usize = 256;

/** That of effects with three dimensions, and then that of those with two. */
const environments = memory.data(2 * 256, 16);

export function environmentOf(isFlat: bool): Environment {
  return changetype<Environment>(environments + usize(isFlat) * ENVIRONMENT_BYTES);
}

function listAt(environment: Environment, offset: usize): Buffer {
  return load<Buffer>(changetype<usize>(environment) + offset);
}

export function createEnvironment(environment: Environment): void {
  const fields = offsetof<Environment>("index") + 4 - FIRST_LIST;
  if (offsetof<Environment>() + 4 + 9 * offsetof<Buffer>() + offsetof<Chain>() > ENVIRONMENT_BYTES)
    ERROR("ENVIRONMENT_BYTES is too small.");
  let room = (changetype<usize>(environment) + offsetof<Environment>() + 3) & ~3;
  for (let field: usize = 0; field < fields; field += 4, room += offsetof<Buffer>()) {
    store<usize>(changetype<usize>(environment) + FIRST_LIST + field, room);
  }
  environment.behaviors = changetype<Chain>(room);
}

function runOnOneLane(behavior: Behavior, code: Code): void {
  runNested(code, changetype<usize>(behavior), current.thread.cells, ONE_LANE, ONE_LANE + offsetof<Span>());
}

function setCells(first: i32, count: i32, value: f32): void {
  for (let cell = first; cell < first + count; cell++)
    store<f32>(columnAt(current.thread.cells, cell), value);
}

/** Writes the records of a behaviour's colliders from its numbers. The fields that differ between particles are NaN. */
export function placeColliders(behavior: Behavior): void {
  behavior.environment.isCurrent = false;
  if (!behavior.placing) return;
  const bytes = behavior.colliderCount * offsetof<Collider>();
  setCells(COLLIDER_CELL, (<i32>bytes) >> 2, NaN);
  runOnOneLane(behavior, behavior.placing);
  fromCells(COLLIDER_CELL, behavior.colliders, bytes);
  if (!(behavior.needs & WORLD_SOLID)) return;
  findBounds(behavior);
  behavior.environment.isIndexed = false;
}

/** Makes sure that no later step can run short of memory for the environment's lists. */
function makeRoomFor(environment: Environment, behaviors: i32, colliders: i32): bool {
  for (let list = FIRST_LIST; list <= LAST_LIST; list += 4) {
    if (!reserve(listAt(environment, list), behaviors << 2)) return false;
  }
  for (let thread = 0; thread < world.threads; thread++) {
    if (!reserve(threadAt(thread).near, nearbyBytes(colliders))) return false;
  }
  return reserve(environment.index, indexBytes(colliders));
}

function linkFor(behavior: Behavior, purpose: i32): Code {
  return behavior.needs & purpose ? codeOf(behavior.program, purpose) : changetype<Code>(0);
}

/** For a behaviour whose own fields the host has filled in. False, with nothing changed, if memory has run out. */
export function attachBehavior(behavior: Behavior): bool {
  const environment = behavior.environment;
  behavior.owners = i32x4.splat(changetype<i32>(behavior));
  behavior.acting = linkFor(behavior, ACTING);
  behavior.placing = linkFor(behavior, PLACING);
  behavior.touching = linkFor(behavior, TOUCHING);
  const linked =
    (behavior.acting ? ACTING : 0) | (behavior.placing ? PLACING : 0) | (behavior.touching ? TOUCHING : 0);
  if (linked != (behavior.needs & PURPOSES)) return false;
  if (!makeRoomFor(environment, environment.count + 1, environment.colliderCount + behavior.colliderCount))
    return false;
  append(environment.behaviors, changetype<usize>(behavior), offsetof<Behavior>("previous"));
  environment.count++;
  environment.colliderCount += behavior.colliderCount;
  environment.isListed = false;
  placeColliders(behavior);
  return true;
}

export function detachBehavior(behavior: Behavior): void {
  const environment = behavior.environment;
  unlink(environment.behaviors, changetype<usize>(behavior), offsetof<Behavior>("previous"));
  environment.count--;
  environment.colliderCount -= behavior.colliderCount;
  environment.isListed = environment.isCurrent = false;
}

function enter(list: Buffer, behavior: Behavior, belongs: bool): void {
  if (belongs) store<Behavior>(list.data + (list.count++ << 2), behavior);
}

function listByRole(environment: Environment): void {
  for (let list = FIRST_LIST; list <= LAST_LIST; list += 4) listAt(environment, list).count = 0;
  environment.needs = 0;
  environment.longestStep = Infinity;
  for (let behavior = changetype<Behavior>(environment.behaviors.first); behavior; behavior = behavior.next) {
    const needs = behavior.needs;
    environment.needs |= needs & ~PURPOSES;
    environment.longestStep = min(environment.longestStep, behavior.longestStep);
    enter(environment.uniforms, behavior, (needs & WORLD_UNIFORM) != 0);
    enter(environment.fields, behavior, (needs & (WORLD_FIELD | WORLD_DRAG | WORLD_SURFACE)) != 0);
    enter(environment.limits, behavior, (needs & WORLD_LIMIT) != 0);
    enter(environment.crowds, behavior, (needs & WORLD_CROWD) != 0);
    enter(environment.planes, behavior, (needs & WORLD_PLANE) != 0);
    enter(environment.solids, behavior, (needs & WORLD_SOLID) != 0);
    enter(environment.surfaces, behavior, (needs & WORLD_SURFACE) != 0);
    enter(environment.animated, behavior, behavior.isAnimated);
  }
  environment.isListed = true;
  environment.isIndexed = false;
}

function sumUniformForces(environment: Environment): void {
  setCells(0, 4, 0);
  for (let index = 0; index < environment.uniforms.count; index++) {
    const behavior = behaviorAt(environment.uniforms, index);
    runOnOneLane(behavior, behavior.acting);
  }
  fromCells(0, changetype<usize>(environment) + offsetof<Environment>("uniform"), 16);
}

export function refreshEnvironment(environment: Environment): void {
  if (!environment.isListed) listByRole(environment);
  sumUniformForces(environment);
  for (let index = 0; index < environment.animated.count; index++)
    placeColliders(behaviorAt(environment.animated, index));
  if (!environment.isIndexed) buildIndex(environment);
  environment.isIndexed = environment.isCurrent = true;
}
