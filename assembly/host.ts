// The host owns the memory. It may move what it grows, so addresses are read again after these calls.
import { Events, Pool } from "./layout";

/** Raises the pool's capacity to `needed`, unless memory has run out. */
export declare function growPool(pool: Pool, needed: i32): void;

/** Raises the list's capacity, unless it is at its limit. */
export declare function growEvents(events: Events): void;
