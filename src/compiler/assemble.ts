// Turns a graph into a list of ops: each call once, in order, with scratch columns reused.
import { OPS } from "../kernel/generated/abi.js";
import type { Code, Uniform } from "../kernel/link.js";
import { apply, operandsOf, varies, type Call, type OpName, type Result, type Term } from "./terms.js";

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
  home: string | undefined;
}

interface Step {
  op: OpName;
  varies: boolean;
  /** For each operand in turn: an immediate, an input, or a list of inputs; nothing for an output. */
  given: (number | Value | Value[] | undefined)[];
  /** All the values that it reads, with repeats. */
  inputs: Value[];
  outputs: Record<string, Value>;
}

const float = /* @__PURE__ */ new Float32Array(1);
const bitsOfFloat = /* @__PURE__ */ new Int32Array(float.buffer);

function floatBits(value: number): number {
  float[0] = value + 0;
  return bitsOfFloat[0];
}

/** Merges equal terms, and lists the calls that they need, inputs first. */
class Schedule {
  readonly steps: Step[] = [];
  readonly values: Value[] = [];
  /** The inputs that ops overwrite, each of which had best be in its result's column already. */
  readonly changedInPlace: Record<"input" | "output", Value>[] = [];
  readonly #leaves = new Map<unknown, Value>();
  readonly #stepByCall = new Map<Call, Step>();
  readonly #stepByKey = new Map<string, Step>();

  valueOf(term: Term): Value {
    const node = typeof term === "number" ? { bits: floatBits(term) } : term;
    if ("call" in node) return this.stepOf(node.call).outputs[node.output];
    const key =
      "bits" in node
        ? node.bits
        : "column" in node
          ? node.column
          : "table" in node
            ? node.table
            : `@${node.symbol}`;
    let value = this.#leaves.get(key);
    if (!value) this.#leaves.set(key, (value = this.#newValue(node, varies(node))));
    return value;
  }

  /** With a stack of its own, as a list of assignments can make a chain of thousands. */
  stepOf(last: Call): Step {
    const known = this.#stepByCall.get(last);
    if (known) return known;
    for (const waiting = [last]; waiting.length > 0;) {
      const needed = this.#firstUnscheduled(waiting[waiting.length - 1]);
      if (needed) waiting.push(needed);
      else this.#schedule(waiting.pop() as Call);
    }
    return this.#stepByCall.get(last) as Step;
  }

  readonly #isUnscheduled = (term: Term): term is Result =>
    typeof term === "object" && "call" in term && !this.#stepByCall.has(term.call);

  #firstUnscheduled({ inputs }: Call): Call | undefined {
    for (const name in inputs) {
      const input = inputs[name];
      const needed = Array.isArray(input)
        ? input.find(this.#isUnscheduled)
        : this.#isUnscheduled(input) && input;
      if (needed) return needed.call;
    }
    return undefined;
  }

  #schedule(call: Call): void {
    const inputs: Value[] = [];
    let key: string = call.op;
    const read = (term: Term): Value => {
      const value = this.valueOf(term);
      inputs.push(value);
      key += ` ${value.id}`;
      return value;
    };
    const given = operandsOf(call.op).map(({ name, type }) => {
      const input = call.inputs[name];
      if (type !== "Immediate")
        return input === undefined ? input : Array.isArray(input) ? input.map(read) : read(input);
      key += ` #${input as number}`;
      return Number(input);
    });
    let step = this.#stepByKey.get(key);
    if (!step)
      this.#stepByKey.set(
        key,
        (step = this.#append({ op: call.op, varies: call.varies, given, inputs, outputs: {} })),
      );
    this.#stepByCall.set(call, step);
  }

  #append(step: Step): Step {
    const index = this.steps.push(step) - 1;
    for (const input of step.inputs) input.lastUse = Math.max(input.lastUse, index);
    operandsOf(step.op).forEach(({ name, type, isWritten }, place) => {
      if (!isWritten) return;
      const output = (step.outputs[name] = this.#newValue(undefined, step.varies));
      if (type === "InOut") this.changedInPlace.push({ input: step.given[place] as Value, output });
    });
    return step;
  }

  #newValue(source: Value["source"], isVarying: boolean): Value {
    const value = {
      id: this.values.length,
      source,
      varies: isVarying,
      lastUse: -1,
      register: -1,
      home: undefined,
    };
    this.values.push(value);
    return value;
  }
}

/** Gives values their registers, and writes the ops. */
class Writer {
  readonly prologue: number[] = [];
  readonly body: number[] = [];
  readonly registers: Code["registers"] = [];
  readonly #columns = new Map<string, Value>();
  readonly #spare: number[] = [];
  readonly #scratch = new Set<number>();

  constructor(values: Value[]) {
    for (const value of values) {
      if (!value.source || !("column" in value.source)) continue;
      value.register = this.#columns.size;
      this.#columns.set(value.source.column, value);
    }
    for (const value of values) {
      if (!value.varies) value.register = this.#add((value.source as Uniform | undefined) ?? { bits: 0 });
    }
  }

  get columns(): string[] {
    return [...this.#columns.keys()];
  }

  write(step: Step, index: number): void {
    const { given, inputs, outputs } = step;
    const words: number[] = [OPS[step.op].code];
    operandsOf(step.op).forEach(({ name }, place) => {
      const input = given[place];
      const output = outputs[name];
      if (output) {
        if (input) this.#takeOver(input as Value, output, index, Object.values(outputs));
        else if (output.varies) this.#place(output, index);
        words.push(output.register);
      } else if (Array.isArray(input)) {
        // The zeros are the room that `assembly/list.ts` works in.
        words.push(
          input.length,
          0,
          ...input.map(({ register }) => register),
          ...new Int32Array(3 * input.length),
        );
      } else if (input !== undefined) words.push(typeof input === "number" ? input : input.register);
    });
    (step.varies ? this.body : this.prologue).push(...words);
    if (step.varies) this.#release(inputs, Object.values(outputs), index);
  }

  #release(inputs: Value[], outputs: Value[], index: number): void {
    for (const { lastUse, register } of inputs.concat(outputs)) {
      if (lastUse > index || !this.#scratch.has(register) || this.#spare.includes(register)) continue;
      if (!outputs.some((output) => output.register === register && output.lastUse > index))
        this.#spare.push(register);
    }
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

  #takeOver(input: Value, output: Value, index: number, outputs: Value[]): void {
    const isLastUse = input.lastUse === index && outputs.every(({ register }) => register !== input.register);
    const home = output.home === undefined ? undefined : this.#columns.get(output.home);
    const isFree = isLastUse && (this.#scratch.has(input.register) || input.register === home?.register);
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

  for (const { input, output } of schedule.changedInPlace) input.home ??= output.home;

  const writer = new Writer(schedule.values);
  schedule.steps.forEach((step, index) => writer.write(step, index));
  for (const [name, value] of stored) writer.store(name, value);
  return {
    prologue: new Int32Array(writer.prologue.concat(-1)),
    body: new Int32Array(writer.body.concat(-1)),
    columns: writer.columns,
    registers: writer.registers,
  };
}
