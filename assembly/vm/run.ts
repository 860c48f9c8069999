import { Code, Span } from "../layout";
import { columnAt } from "../state";
import { current } from "./operands";

/** Register 0 of every program holds the address of its owners. */
export const OWNERS_REGISTER: usize = 0;

function execute(ops: usize): void {
  for (let loop = load<i32>(ops); loop != 0; loop = load<i32>(ops)) ops = call_indirect<usize>(loop, ops + 4);
}

/** The one span of the thread that covers the first lanes of any table. It lasts until the next call. */
export function soleSpan(lanes: i32): usize {
  const span = changetype<Span>(current.thread.spare - 2 * offsetof<Span>());
  span.end = lanes << 2;
  return changetype<usize>(span);
}

/** Works out the per-emitter values of this many spans. `owners` has their emitters, and three more addresses. */
export function runPrologue(code: Code, owners: usize, spans: i32): void {
  const span = changetype<Span>(current.thread.spare - offsetof<Span>());
  span.end = spans << 2;
  current.registers = code.frames + current.thread.index * code.frameBytes;
  current.spans = changetype<usize>(span);
  current.spansEnd = current.spans + offsetof<Span>();
  store<usize>(current.registers + OWNERS_REGISTER, owners);
  execute(code.prologue);
}

/** Runs on the spans of a chunk that begins `start` bytes into a table's columns. Its prologue must have run. */
export function runBody(code: Code, columns: usize, start: usize, spans: usize, spansEnd: usize): void {
  for (let binding = code.bindings; binding < code.bindingsEnd; binding += 8) {
    store<usize>(current.registers + load<usize>(binding), columnAt(columns, load<i32>(binding, 4)) + start);
  }
  current.columns = columns;
  current.start = start;
  current.spans = spans;
  current.spansEnd = spansEnd;
  execute(code.body);
}

/** Runs on some lanes of a table, a chunk at most, as one span. With `MIXED`, `owners` is a column. */
export function runLanes(code: Code, owners: usize, columns: usize, first: i32, lanes: i32): void {
  const span = soleSpan(lanes);
  runPrologue(code, owners, 1);
  runBody(code, columns, first << 2, span, span + offsetof<Span>());
}

/** The spans of a run on one lane. Unlike `soleSpan`, it leaves a run in progress alone. */
export const ONE_LANE = memory.data<u32>([0, 4]);

/** Runs a program from inside an op, or between runs, for one owner unless it is `MIXED`. All the spans share its per-emitter values. */
export function runNested(code: Code, owners: usize, columns: usize, spans: usize, spansEnd: usize): void {
  const outerRegisters = current.registers;
  const outerColumns = current.columns;
  const outerStart = current.start;
  const outerSpans = current.spans;
  const outerSpansEnd = current.spansEnd;
  const outerStride = current.spanStride;
  current.spanStride = 0;
  runPrologue(code, owners, 1);
  runBody(code, columns, 0, spans, spansEnd);
  current.registers = outerRegisters;
  current.columns = outerColumns;
  current.start = outerStart;
  current.spans = outerSpans;
  current.spansEnd = outerSpansEnd;
  current.spanStride = outerStride;
}
