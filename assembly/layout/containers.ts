/** A block of the heap that grows on demand; see `reserve` in `heap.ts`. */
@unmanaged
export class Buffer {
  data: usize;
  /** In bytes. */
  capacity: usize;
  /** Of the items that its user keeps in it. */
  count: i32;
}

/** An intrusive doubly linked list. Each member has a `previous` and then a `next` address at one offset. */
@unmanaged
export class Chain {
  first: usize;
  last: usize;
}
