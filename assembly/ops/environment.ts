// Ops that walk the lists of the world's behaviours. All their vectors are in world coordinates.
import { clearSpan } from "../collide/broad-phase";
import { behaviorAt, colliderOf, currentEnvironment } from "../collide/records";
import { planeMargin } from "../collide/shapes/plane";
import { BOUNCES, Outputs, Span, WORLD_LIMIT } from "../layout";
import { dot3, splat, write } from "../simd";
import { setColumn } from "../state";
import { lengthOfList, operandOfList } from "../vm/list";
import {
  addressOf,
  Column,
  current,
  Either,
  Immediate,
  InOut,
  LaneMask,
  Lanes,
  List,
  Output,
  Setting,
  spanAt,
} from "../vm/operands";
import { runNested } from "../vm/run";
import { add, below, both, mul, mulAdd } from "./arithmetic";
import { brake, support } from "./rest";
import { missesPlane } from "./sweep";

/**
 * Runs the programs of the world's fields or of its speed limits, as `role` says, on `Outputs`. Those of the `inputs`
 * that they read are columns.
 */
export function consultWorld(
  ax: InOut,
  ay: InOut,
  az: InOut,
  drag: InOut,
  clearance: InOut,
  margin: InOut,
  factor: InOut,
  role: Immediate,
  inputs: List,
): void {
  const columns = current.thread.spare;
  store<usize>(columns, ax, offsetof<Outputs>("ax"));
  store<usize>(columns, ay, offsetof<Outputs>("ay"));
  store<usize>(columns, az, offsetof<Outputs>("az"));
  store<usize>(columns, drag, offsetof<Outputs>("drag"));
  store<usize>(columns, clearance, offsetof<Outputs>("clearance"));
  store<usize>(columns, margin, offsetof<Outputs>("margin"));
  store<usize>(columns, factor, offsetof<Outputs>("factor"));
  for (let input = 0; input < lengthOfList(inputs); input++) {
    setColumn(columns + offsetof<Outputs>(), input, addressOf(operandOfList(inputs, input << 2)));
  }
  const behaviors = role == WORLD_LIMIT ? currentEnvironment().limits : currentEnvironment().fields;
  for (let index = 0; index < behaviors.count; index++) {
    const behavior = behaviorAt(behaviors, index);
    runNested(behavior.acting, changetype<usize>(behavior), columns, current.spans, current.spansEnd);
  }
}

/** What is left of an acceleration once the world's planes have held up and braked the particles that lie on them. */
export function restOnWorldPlanes(
  heldX: Output,
  heldY: Output,
  heldZ: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  keep: Setting,
  f1: Setting,
): void {
  const planes = currentEnvironment().planes;
  let netX = ax;
  let netY = ay;
  let netZ = az;
  let grip = splat(0);
  for (let index = 0; index < planes.count; index++) {
    const behavior = behaviorAt(planes, index);
    for (let wall = 0; wall < behavior.colliderCount; wall++) {
      const plane = colliderOf(behavior, wall);
      // What differs between particles is NaN here, and known only to the sweep.
      if (plane.response != BOUNCES || plane.isMoving || isNaN(plane.friction + plane.margin)) continue;
      const nx = splat(plane.x);
      const ny = splat(plane.y);
      const nz = splat(plane.z);
      const along = dot3(nx, ny, nz, netX, netY, netZ);
      const load = support(
        dot3(nx, ny, nz, x, y, z),
        dot3(nx, ny, nz, vx, vy, vz),
        along,
        splat(plane.radius + plane.margin),
      );
      netX = mulAdd(nx, load, netX);
      netY = mulAdd(ny, load, netY);
      netZ = mulAdd(nz, load, netZ);
      grip = add(grip, mul(splat(plane.friction), load));
    }
  }
  if (v128.any_true(below(splat(0), grip))) {
    const still = splat(0);
    inline.always(
      brake(heldX, heldY, heldZ, vx, vy, vz, netX, netY, netZ, grip, keep, f1, still, still, still),
    );
    return;
  }
  write(heldX, netX);
  write(heldY, netY);
  write(heldZ, netZ);
}

/** By more than `margin`. Those without `exposure` pass. */
export function missesWorldPlanes(
  exposure: Setting,
  margin: Either,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  half: Setting,
  f1: Setting,
  f2: Setting,
): LaneMask {
  const planes = currentEnvironment().planes;
  let misses = i32x4.splat(-1);
  for (let index = 0; index < planes.count; index++) {
    const behavior = behaviorAt(planes, index);
    for (let wall = 0; wall < behavior.colliderCount; wall++) {
      const plane = colliderOf(behavior, wall);
      const nx = splat(plane.x);
      const ny = splat(plane.y);
      const nz = splat(plane.z);
      const position = dot3(nx, ny, nz, x, y, z);
      const velocity = dot3(nx, ny, nz, vx, vy, vz);
      const acceleration = dot3(nx, ny, nz, ax, ay, az);
      const offset = add(add(splat(plane.radius), margin), planeMargin(behavior, plane, x, y, z));
      misses = both(misses, missesPlane(position, velocity, acceleration, offset, half, f1, f2));
    }
  }
  return v128.or(misses, v128.not(exposure));
}

/** The mask of the paths that miss the indexed colliders. Each path lies within `radius` of its x, y and z. */
export function missesWorldSolids(result: Output, x: Column, y: Column, z: Column, radius: Column): void {
  for (let span = current.spans; span < current.spansEnd; span += offsetof<Span>()) {
    clearSpan(currentEnvironment(), spanAt(span), result, x, y, z, radius);
  }
}
