// Turns a graph into a list of ops: each call once, in order, with scratch columns reused.
import { OPS } from "../kernel/generated/abi.js";
import type { Code, Uniform } from "../kernel/link.js";
import {
  apply,
  operandsOf,
  varies,
  type Call,
  type OperandType,
  type OpName,
  type Result,
  type Term,
} from "./terms.js";

/** A term, once equal ones are merged. */
interface Value {
  /** Its place among all the values. */
  id: number;
  source: Uniform | { column: string } | undefined;
  varies: boolean;
  /** The last step that reads it. */
  lastUse: number;
  register: number;
  /** The column that must hold it at the end. */
  home?: string;
}

interface Step {
  op: OpName;
  varies: boolean;
  operands: { type: OperandType; immediate: number; inputs: Value[]; output?: Value }[];
}

function floatBits(value: number): number {
  return new Int32Array(Float32Array.of(value + 0).buffer)[0];
}

/** Merges equal terms, and lists the calls that they need, inputs first. */
class Schedule {
  readonly steps: Step[] = [];
  readonly values: Value[] = [];
  readonly #leaves = new Map<unknown, Value>();
  readonly #stepByCall = new Map<Call, Step>();
  readonly #stepByKey = new Map<string, Step>();

  valueOf(term: Term): Value {
    const node = typeof term === "number" ? { bits: floatBits(term) } : term;
    if ("call" in node) {
      const index = operandsOf(node.call.op).findIndex(([name]) => name === node.output);
      return this.stepOf(node.call).operands[index].output as Value;
    }
    const key = "symbol" in node ? `@${node.symbol}` : Object.values(node)[0];
    const value = this.#leaves.get(key) ?? this.#newValue(node, varies(node));
    this.#leaves.set(key, value);
    return value;
  }

  /** With a stack of its own, as a list of assignments can make a chain of thousands. */
  stepOf(last: Call): Step {
    for (const waiting = [last]; !this.#stepByCall.has(last);) {
      const call = waiting[waiting.length - 1];
      const needed = Object.values(call.inputs)
        .flat()
        .find((term) => typeof term === "object" && "call" in term && !this.#stepByCall.has(term.call));
      if (needed) waiting.push((needed as Result).call);
      else this.#schedule(waiting.pop() as Call);
    }
    return this.#stepByCall.get(last) as Step;
  }

  #schedule(call: Call): void {
    const operands: Step["operands"] = operandsOf(call.op).map(([name, type]) => {
      const given = call.inputs[name];
      if (type === "Immediate") return { type, immediate: Number(given), inputs: [] };
      return { type, immediate: 0, inputs: [given ?? []].flat().map((term) => this.valueOf(term)) };
    });
    const key =
      call.op +
      operands.map(({ immediate, inputs }) => `|${immediate} ${inputs.map(({ id }) => id).join()}`).join("");
    const step = this.#stepByKey.get(key) ?? this.#append({ op: call.op, varies: call.varies, operands });
    this.#stepByKey.set(key, step);
    this.#stepByCall.set(call, step);
  }

  #append(step: Step): Step {
    const index = this.steps.push(step) - 1;
    for (const operand of step.operands) {
      for (const input of operand.inputs) input.lastUse = Math.max(input.lastUse, index);
      if (operand.type === "Output" || operand.type === "InOut")
        operand.output = this.#newValue(undefined, step.varies);
    }
    return step;
  }

  #newValue(source: Value["source"], isVarying: boolean): Value {
    const value = { id: this.values.length, source, varies: isVarying, lastUse: -1, register: -1 };
    this.values.push(value);
    return value;
  }
}

/** Gives values their registers, and writes the ops. */
class Writer {
  readonly prologue: number[] = [];
  readonly body: number[] = [];
  readonly registers: Code["registers"] = [];
  readonly #columns: Map<string, Value>;
  readonly #spare: number[] = [];
  readonly #scratch = new Set<number>();

  constructor(values: Value[]) {
    const columns = values.flatMap((value): [string, Value][] =>
      value.source && "column" in value.source ? [[value.source.column, value]] : [],
    );
    this.#columns = new Map(columns);
    columns.forEach(([, value], register) => (value.register = register));
    for (const value of values) {
      if (!value.varies) value.register = this.#add((value.source as Uniform | undefined) ?? { bits: 0 });
    }
  }

  get columns(): string[] {
    return [...this.#columns.keys()];
  }

  write(step: Step, index: number): void {
    const inputs = step.operands.flatMap((operand) => operand.inputs);
    const words = step.operands.flatMap(({ type, immediate, inputs: own, output }) => {
      if (type === "Immediate") return [immediate];
      // The zeros are the room that `assembly/list.ts` works in.
      if (type === "List")
        return [own.length, 0, ...own.map(({ register }) => register), ...own.flatMap(() => [0, 0, 0])];
      if (!output) return own.map(({ register }) => register);
      if (type === "InOut") this.#takeOver(own[0], output, index, inputs);
      else if (output.varies) this.#place(output, index);
      return [output.register];
    });
    (step.varies ? this.body : this.prologue).push(OPS[step.op].code, ...words);
    const outputs = step.operands.flatMap(({ output }) => output ?? []);
    const held = new Set(outputs.filter(({ lastUse }) => lastUse > index).map(({ register }) => register));
    const done = [...inputs, ...outputs]
      .filter(({ lastUse }) => lastUse <= index)
      .map(({ register }) => register);
    this.#spare.push(
      ...new Set(done.filter((register) => this.#scratch.has(register) && !held.has(register))),
    );
  }

  store(name: string, value: Value): void {
    const { register } = this.#columns.get(name) as Value;
    if (value.register !== register) this.body.push(OPS.copy.code, register, value.register);
  }

  /** A result goes straight to its column when nothing needs the old contents any more. */
  #place(output: Value, index: number): void {
    const old = output.home === undefined ? undefined : this.#columns.get(output.home);
    output.register = old && old.lastUse <= index ? old.register : this.#takeScratch();
  }

  #takeOver(input: Value, output: Value, index: number, inputs: Value[]): void {
    const isLastUse = input.lastUse === index && inputs.indexOf(input) === inputs.lastIndexOf(input);
    const isFree = isLastUse && this.#scratch.has(input.register);
    output.register = isFree ? input.register : this.#takeScratch();
    if (!isFree && output.lastUse > index) this.body.push(OPS.copy.code, output.register, input.register);
  }

  #takeScratch(): number {
    const register = this.#spare.pop() ?? this.#add({ scratch: this.#scratch.size });
    this.#scratch.add(register);
    return register;
  }

  #add(register: Code["registers"][number]): number {
    return this.#columns.size + this.registers.push(register) - 1;
  }
}

/** A program that makes the calls in `actions`, and leaves each term of `stores` in the column of its name. */
export function assemble(stores: Readonly<Record<string, Term>>, actions: readonly Call[] = []): Code {
  const schedule = new Schedule();
  const isColumn = (term: Term): term is { column: string } => typeof term === "object" && "column" in term;
  const changes = Object.entries(stores).filter(([name, term]) => !isColumn(term) || term.column !== name);
  // One column is copied to another first of all, before anything can overwrite it.
  const stored = [
    ...changes.filter(([, term]) => isColumn(term)),
    ...changes.filter(([, term]) => !isColumn(term)),
  ].map(([name, term]): [string, Value] => {
    schedule.valueOf({ column: name });
    const value = schedule.valueOf(isColumn(term) ? apply("copy", { a: term }).result : term);
    value.home ??= name;
    value.lastUse = Infinity;
    return [name, value];
  });
  for (const call of actions) schedule.stepOf(call);

  const writer = new Writer(schedule.values);
  schedule.steps.forEach((step, index) => writer.write(step, index));
  for (const [name, value] of stored) writer.store(name, value);
  return {
    prologue: Int32Array.from([...writer.prologue, -1]),
    body: Int32Array.from([...writer.body, -1]),
    columns: writer.columns,
    registers: writer.registers,
  };
}
