// The host owns the memory. It may move what it grows, so addresses are read again after these calls.
import { Events, Pool } from "./layout";

/** Raises the pool's capacity to `needed`, unless memory has run out. */
export declare function growPool(pool: Pool, needed: i32): void;

/** Raises the list's capacity, unless it is at its limit. */
export declare function growEvents(events: Events): void;

/** The address of this many bytes, which are the kernel's until the next call; 0 if memory has run out. */
export declare function workspace(bytes: usize): usize;

/** Calls `onSpawn`, for hook 0, or `onUpdate` of the pool's script behaviours. */
export declare function runScripts(pool: Pool, hook: i32, first: i32, end: i32): void;

/** Whether to stop waiting for the other threads. `look` counts the calls of this wait, from 1. */
export declare function hasGivenUp(look: i32): bool;
