import { Amount, Span } from "../layout";
import { hashOne } from "../ops/random";
import { columnAt } from "../state";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { ONE_LANE, runNested } from "../vm/run";

const owners = memory.data(16, 16);

function evaluate(amount: Amount, owner: usize, key: u32): f32 {
  const code = codeOf(amount.program, 0);
  if (!code) return 0;
  const cells = current.thread.cells;
  v128.store(owners, i32x4.splat(<i32>owner));
  store<u32>(columnAt(cells, 0), key);
  runNested(code, owners, cells, ONE_LANE, ONE_LANE + offsetof<Span>());
  return load<f32>(columnAt(cells, 1));
}

export function isSteady(amount: Amount): bool {
  return !amount.program && amount.pickCount == 0 && amount.low == amount.high;
}

/** `owner` is the address of the emitter, or of the world's behaviour, whose amount it is. */
export function draw(amount: Amount, owner: usize, key: u32): f64 {
  if (isSteady(amount)) return amount.low;
  if (amount.program) return evaluate(amount, owner, hashOne(key, amount.salt));
  const share = <f64>hashOne(key, amount.salt) / 4294967296.0;
  if (amount.pickCount == 0) return amount.low + (amount.high - amount.low) * share;
  return load<f64>(amount.picks + (i32(share * amount.pickCount) << 3));
}
