import { Amount, Span, STRIDE } from "../layout";
import { hashOne } from "../ops/random";
import { columnAt } from "../state";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { runNested } from "../vm/run";

/** An address for each lane, and the three more that a prologue follows. */
const owners = memory.data((STRIDE + 4) * 4, 16);
const span = changetype<Span>(memory.data(offsetof<Span>(), 4));

/** Readies one of up to `STRIDE` draws from an amount that is an expression. */
export function prepareDraw(amount: Amount, lane: i32, owner: usize, key: u32, time: f64): void {
  v128.store(owners + (lane << 2), i32x4.splat(<i32>owner));
  store<u32>(columnAt(current.thread.cells, 0) + (lane << 2), hashOne(key, amount.salt));
  store<f32>(columnAt(current.thread.cells, 2) + (lane << 2), <f32>time);
}

/** Works out this many draws at once, and gives the address of their results. `needs` is `MIXED` unless they have one owner. */
export function drawPrepared(amount: Amount, count: i32, needs: i32): usize {
  const code = codeOf(amount.program, needs);
  const results = columnAt(current.thread.cells, 1);
  const first = changetype<usize>(span);
  span.end = count << 2;
  if (code) runNested(code, owners, current.thread.cells, first, first + offsetof<Span>());
  else memory.fill(results, 0, count << 2);
  return results;
}

export function isSteady(amount: Amount): bool {
  return !amount.program && amount.pickCount == 0 && amount.low == amount.high;
}

/** `owner` is the address of the emitter, or of the world's behaviour, whose amount it is. Only a rate or a count reads `time`. */
export function draw(amount: Amount, owner: usize, key: u32, time: f64 = 0): f64 {
  if (isSteady(amount)) return amount.low;
  if (amount.program) {
    prepareDraw(amount, 0, owner, key, time);
    return load<f32>(drawPrepared(amount, 1, 0));
  }
  const share = <f64>hashOne(key, amount.salt) / 4294967296.0;
  if (amount.pickCount == 0) return amount.low + (amount.high - amount.low) * share;
  return load<f64>(amount.picks + (i32(share * amount.pickCount) << 3));
}
