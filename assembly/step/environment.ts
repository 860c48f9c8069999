// Keeps the world's behaviours as data. Adding, changing or removing one only marks what is out of date, and the
// next step that needs it brings that up to date once.
import { append, unlink } from "../chain";
import { buildIndex, findBounds, indexBytes } from "../collide/broad-phase";
import { COLLIDER_CELL, fromCells, nearbyBytes } from "../collide/nearby";
import { translate } from "../collide/mover";
import { behaviorAt, colliderOf } from "../collide/records";
import { approachTargets } from "../collide/targets";
import { release, reserve } from "../heap";
import {
  ACTING,
  Behavior,
  Buffer,
  Chain,
  Code,
  Environment,
  MOST_WALLS,
  PLACING,
  READS_KEY,
  RECORD_BYTES,
  Span,
  TOUCHING,
  WORLD_CROWD,
  WORLD_DRAG,
  WORLD_FIELD,
  WORLD_LIMIT,
  WORLD_MARGIN,
  WORLD_PLANE,
  WORLD_SOLID,
  WORLD_SURFACE,
  WORLD_UNIFORM,
} from "../layout";
import { columnAt, world } from "../state";
import { vector } from "../vector";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { ONE_LANE, runNested } from "../vm/run";
import { threadAt } from "../vm/threads";
import { STEP_TOLERANCE } from "./clock";

const PURPOSES = ACTING | PLACING | TOUCHING;
const FIRST_LIST = offsetof<Environment>("uniforms");
const LAST_LIST = offsetof<Environment>("surfaces");
/** Its `Buffer`s and its `Chain` follow each environment. */
export const ENVIRONMENT_BYTES: usize = 256;

export function environmentOf(isFlat: bool): Environment {
  return changetype<Environment>(world.environments + usize(isFlat) * ENVIRONMENT_BYTES);
}

function listAt(environment: Environment, offset: usize): Buffer {
  return load<Buffer>(changetype<usize>(environment) + offset);
}

export function createEnvironment(environment: Environment): void {
  const fields = offsetof<Environment>("index") + 4 - FIRST_LIST;
  if (offsetof<Environment>() + 4 + 8 * offsetof<Buffer>() + offsetof<Chain>() > ENVIRONMENT_BYTES)
    ERROR("ENVIRONMENT_BYTES is too small.");
  let room = (changetype<usize>(environment) + offsetof<Environment>() + 3) & ~3;
  for (let field: usize = 0; field < fields; field += 4, room += offsetof<Buffer>()) {
    store<usize>(changetype<usize>(environment) + FIRST_LIST + field, room);
  }
  environment.behaviors = changetype<Chain>(room);
}

/** Once it has no behaviours. */
export function freeEnvironment(environment: Environment): void {
  for (let field = FIRST_LIST; field <= offsetof<Environment>("index"); field += 4)
    release(listAt(environment, field));
}

function runOnOneLane(behavior: Behavior, code: Code): void {
  runNested(code, changetype<usize>(behavior), current.thread.cells, ONE_LANE, ONE_LANE + offsetof<Span>());
}

function setCells(first: i32, count: i32, value: f32): void {
  for (let cell = first; cell < first + count; cell++)
    store<f32>(columnAt(current.thread.cells, cell), value);
}

/** Writes the targets of a behaviour's colliders from its numbers. The fields that differ between particles are NaN. */
function findTargets(behavior: Behavior): void {
  const bytes = behavior.colliderCount * RECORD_BYTES;
  setCells(COLLIDER_CELL, bytes >> 2, NaN);
  runOnOneLane(behavior, behavior.placing);
  fromCells(COLLIDER_CELL, behavior.colliders + bytes, bytes);
}

/** Takes a behaviour's colliders this share of the way to their targets, in one step or else at once. */
function moveColliders(behavior: Behavior, share: f32, isInstant: bool): void {
  const environment = behavior.environment;
  if (!approachTargets(behavior, share, isInstant)) return;
  environment.changes++;
  if (!(behavior.needs & WORLD_SOLID)) return;
  findBounds(behavior);
  environment.isIndexed = environment.isCurrent = false;
}

/** After the host has changed a behaviour's numbers. Its colliders travel there in the next update, unless they teleport. */
export function placeColliders(behavior: Behavior, teleports: bool): void {
  behavior.environment.isCurrent = false;
  if (!behavior.placing) return;
  findTargets(behavior);
  behavior.isTravelling = !teleports && !behavior.isNew;
  behavior.arrival = world.updates + 1;
  behavior.environment.hasMotion = true;
  if (!behavior.isTravelling) moveColliders(behavior, 1, true);
}

/** After a shift of the origin has changed a behaviour's numbers. A collider that is on its way goes on. */
export function shiftColliders(behavior: Behavior, x: f32, y: f32, z: f32): void {
  if (!behavior.isTravelling) return placeColliders(behavior, true);
  for (let index = 0; index < behavior.colliderCount; index++)
    translate(colliderOf(behavior, index), vector(x, y, z));
  findTargets(behavior);
}

function advanceColliders(environment: Environment, isInstant: bool): void {
  if (!environment.hasMotion) return;
  environment.hasMotion = false;
  for (let behavior = changetype<Behavior>(environment.behaviors.first); behavior; behavior = behavior.next) {
    if (!behavior.placing) continue;
    behavior.isNew = behavior.isNew && isInstant;
    if (behavior.isAnimated || behavior.isTravelling || behavior.slack > 0) {
      if (behavior.isAnimated) findTargets(behavior);
      // With fixed steps, an update ends a little after its last step, and so does the move.
      const isDue = isInstant || !behavior.isTravelling || behavior.arrival != world.updates;
      const stepsLeft = isDue ? 0 : <f64>world.stepsLeft + world.backlog / world.dt;
      behavior.isTravelling = stepsLeft >= 2 * STEP_TOLERANCE;
      moveColliders(behavior, behavior.isTravelling ? <f32>(1 / (stepsLeft + 1)) : 1, isInstant);
    }
    if (behavior.isAnimated || behavior.isTravelling || behavior.isNew || behavior.slack > 0)
      environment.hasMotion = true;
  }
}

/** Moves the world's behaviours through the current step or, in an update that takes no time, to their targets. */
export function advanceEnvironments(isInstant: bool): void {
  for (let flat = 0; flat < 2; flat++) {
    environmentOf(flat != 0).isCurrent = false;
    advanceColliders(environmentOf(flat != 0), isInstant);
  }
}

/** The most records that any layer has of its own. */
let mostOwnRecords = 0;

function reserveNearby(worldRecords: i32): bool {
  for (let thread = 0; thread < world.threads; thread++) {
    if (!reserve(threadAt(thread).near, nearbyBytes(worldRecords + mostOwnRecords))) return false;
  }
  return true;
}

/** Makes sure that the sweeps of a layer with this many colliders cannot run short of memory. */
export function makeRoomForOwn(colliders: i32): bool {
  if (colliders * MOST_WALLS <= mostOwnRecords) return true;
  const before = mostOwnRecords;
  mostOwnRecords = colliders * MOST_WALLS;
  if (reserveNearby(max(environmentOf(false).colliderCount, environmentOf(true).colliderCount))) return true;
  mostOwnRecords = before;
  return false;
}

/** Makes sure that no later step can run short of memory for the environment's lists. */
function makeRoomFor(environment: Environment, behaviors: i32, colliders: i32): bool {
  for (let list = FIRST_LIST; list <= LAST_LIST; list += 4) {
    if (!reserve(listAt(environment, list), behaviors << 2)) return false;
  }
  return reserveNearby(colliders) && reserve(environment.index, indexBytes(colliders));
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
  behavior.isNew = true;
  placeColliders(behavior, true);
  return true;
}

export function detachBehavior(behavior: Behavior): void {
  const environment = behavior.environment;
  unlink(environment.behaviors, changetype<usize>(behavior), offsetof<Behavior>("previous"));
  environment.count--;
  environment.changes++;
  environment.colliderCount -= behavior.colliderCount;
  environment.isListed = environment.isCurrent = false;
}

function enter(list: Buffer, behavior: Behavior, belongs: bool): void {
  if (belongs) store<Behavior>(list.data + (list.count++ << 2), behavior);
}

/** A level's colliders share one `particleRadius`, which is then worked out once. */
function addsMargin(environment: Environment, behavior: Behavior): bool {
  if (!(behavior.needs & WORLD_MARGIN)) return false;
  const fields = environment.fields;
  for (let index = 0; index < fields.count && !(behavior.needs & READS_KEY); index++)
    if (behaviorAt(fields, index).program == behavior.program) return false;
  return true;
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
    enter(
      environment.fields,
      behavior,
      (needs & (WORLD_FIELD | WORLD_DRAG | WORLD_SURFACE)) != 0 || addsMargin(environment, behavior),
    );
    enter(environment.limits, behavior, (needs & WORLD_LIMIT) != 0);
    enter(environment.crowds, behavior, (needs & WORLD_CROWD) != 0);
    enter(environment.planes, behavior, (needs & WORLD_PLANE) != 0);
    enter(environment.solids, behavior, (needs & WORLD_SOLID) != 0);
    enter(environment.surfaces, behavior, (needs & WORLD_SURFACE) != 0);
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
  if (!environment.isIndexed) buildIndex(environment);
  environment.isIndexed = environment.isCurrent = true;
}
