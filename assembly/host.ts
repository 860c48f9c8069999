import { Pool } from "./layout";

/** Grows the memory to at least this size, and renews the host's views of it. False if the device has no more. */
export declare function growMemory(bytes: f64): bool;

/**
 * Calls `onSpawn`, for hook 0, or `onUpdate` of the pool's script behaviours, on some lanes of a table of columns
 * that are `lanes` long.
 */
export declare function runScripts(
  pool: Pool,
  hook: i32,
  columns: usize,
  lanes: i32,
  first: i32,
  end: i32,
): void;

/** Whether to stop waiting for the other threads. `look` counts the calls of this wait, from 1. */
export declare function hasGivenUp(look: i32): bool;
