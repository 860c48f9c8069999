import { Amount, Emitter, Pool, STRIDE } from "./layout";
import { hashOne } from "./ops/random";
import { run } from "./program";

/** The columns of an amount's program, which runs on one particle: its owner, its key and the result. */
const cells = memory.data(3 * STRIDE * 4, 16);
const columns = memory.data(3 * 4, 4);

function evaluate(amount: Amount, pool: Pool, emitter: Emitter, key: u32): f32 {
  for (let slot = 0; slot < 3; slot++) store<usize>(columns + (slot << 2), cells + slot * STRIDE * 4);
  store<Emitter>(cells, emitter);
  store<u32>(cells, key, STRIDE * 4);
  run(amount.program, pool, columns, 0, 1);
  return load<f32>(cells, 2 * STRIDE * 4);
}

export function isSteady(amount: Amount): bool {
  return !amount.program && amount.pickCount == 0 && amount.low == amount.high;
}

export function draw(amount: Amount, pool: Pool, emitter: Emitter, key: u32): f64 {
  if (isSteady(amount)) return amount.low;
  if (amount.program) return evaluate(amount, pool, emitter, hashOne(key, amount.salt));
  const share = <f64>hashOne(key, amount.salt) / 4294967296.0;
  if (amount.pickCount == 0) return amount.low + (amount.high - amount.low) * share;
  return load<f64>(amount.picks + (i32(share * amount.pickCount) << 3));
}
