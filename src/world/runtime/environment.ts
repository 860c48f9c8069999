// The world's behaviours in the kernel's memory. Each has a row for the effects with two dimensions and one for those
// with three, as far as the world has loaded any.
import { compileWorldBehavior, type CompiledBehavior } from "../../compiler/world-behavior.js";
import type { Behavior } from "../../format/generated/checked.js";
import { Arena } from "../../kernel/arena.js";
import {
  Behavior as Fields,
  Buffer,
  BYTES,
  Crowd,
  RECORD_BYTES,
  WORLD_STICKY,
} from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { installProgram, type Program } from "../../kernel/program.js";
import { amountWriter } from "./amounts.js";
import { isCrowd, longestStepOf, writeCrowd } from "./crowds.js";
import type { SplitBehavior } from "./split-behavior.js";

/** Programs that no behaviour uses are kept for the next one of their kind, up to this many. */
const MOST_UNUSED = 64;

/** What the behaviours of one structure share. */
interface Template extends CompiledBehavior {
  key: string;
  arena: Arena;
  address: number;
  amounts: Map<string, Program>;
  users: number;
}

type Jump = boolean | [x: number, y: number, z: number];

interface BehaviorRow {
  template: Template;
  arena: Arena;
  address: number;
}

/** A behaviour, as the environment sees it. */
export interface Member {
  split: SplitBehavior;
  readonly seed: number;
  /** In the order of the environment's dimensions. */
  rows: BehaviorRow[];
  shift(x: number, y: number, z: number): void;
}

export class Environment {
  readonly members = new Set<Member>();
  readonly #kernel: Kernel;
  readonly #dimensions: number[] = [];
  readonly #templates = new Map<string, Template>();
  /** The least recently used first. */
  readonly #unused = new Set<Template>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** Makes the behaviours act on effects with this many dimensions too. */
  cover(dimensions: number): void {
    if (this.#dimensions.includes(dimensions)) return;
    const members = [...this.members];
    const rows = this.#createAll(members, (member) => this.#createRow(member.split, member.seed, dimensions));
    members.forEach((member, index) => member.rows.push(rows[index]));
    this.#dimensions.push(dimensions);
  }

  /**
   * Adds a member, or changes it. Where only plain numbers change, that writes them and nothing more. Its colliders then
   * travel to their new pose, unless they teleport, or the change is a shift of the origin by this offset.
   */
  set(member: Member, split: SplitBehavior, jump: Jump = true): void {
    // The numbers of a flock or a fluid are in its `Crowd`.
    if (this.members.has(member) && split.structure === member.split.structure && !isCrowd(split.settings)) {
      member.split = split;
      return this.#writeNumbers(member, jump);
    }
    this.#replaceRows(member, split);
  }

  #writeNumbers({ rows, split }: Member, jump: Jump): void {
    const { exports, memory } = this.#kernel;
    for (let index = 0; index < rows.length; index++) {
      const { address } = rows[index];
      memory.f32.set(split.numbers, (address + BYTES.Behavior) >> 2);
      if (Array.isArray(jump)) exports.shiftColliders(address, ...jump);
      else exports.placeColliders(address, Number(jump));
    }
  }

  #replaceRows(member: Member, split: SplitBehavior): void {
    const rows = this.#createAll(this.#dimensions, (dimensions) =>
      this.#createRow(split, member.seed, dimensions),
    );
    for (const row of member.rows) this.#freeRow(row);
    member.rows = rows;
    member.split = split;
    this.members.add(member);
  }

  remove(member: Member): void {
    for (const row of member.rows.splice(0)) this.#freeRow(row);
    this.members.delete(member);
  }

  clear(): void {
    for (const member of this.members) this.remove(member);
    for (const template of this.#unused) this.#evict(template);
  }

  /** All the rows, or none if memory runs out. */
  #createAll<Item>(items: readonly Item[], create: (item: Item) => BehaviorRow): BehaviorRow[] {
    const rows: BehaviorRow[] = [];
    try {
      for (const item of items) rows.push(create(item));
    } catch (error) {
      for (const row of rows) this.#freeRow(row);
      throw error;
    }
    return rows;
  }

  #templateOf({ settings, structure, paths }: SplitBehavior, dimensions: number): Template {
    const key = `${dimensions} ${structure}`;
    let template = this.#templates.get(key);
    if (!template) {
      const compiled = compileWorldBehavior(settings, paths, dimensions);
      const arena = new Arena(this.#kernel);
      const address = arena.fill(() => installProgram(compiled.program, arena));
      template = { ...compiled, key, arena, address, amounts: new Map(), users: 0 };
      this.#templates.set(key, template);
      this.#unused.add(template);
    }
    return template;
  }

  #createRow(split: SplitBehavior, seed: number, dimensions: number): BehaviorRow {
    const { memory, exports } = this.#kernel;
    const template = this.#templateOf(split, dimensions);
    const { settings, numbers } = split;
    const arena = new Arena(this.#kernel);
    const address = arena.fill(() => {
      const colliders = BYTES.Behavior + 4 * numbers.length;
      const row = arena.allocate(colliders + 2 * template.colliderCount * RECORD_BYTES);
      memory.f32.set(numbers, (row + BYTES.Behavior) >> 2);
      memory.setInt(row + Fields.environment, exports.environmentOf(Number(dimensions === 2)));
      memory.setInt(row + Fields.program, template.address);
      memory.setInt(row + Fields.needs, template.needs);
      memory.setInt(row + Fields.seed, seed);
      memory.setInt(row + Fields.colliders, row + colliders);
      memory.setInt(row + Fields.colliderCount, template.colliderCount);
      memory.setInt(row + Fields.crowd, this.#writeCrowd(arena, settings, template));
      memory.setDouble(row + Fields.longestStep, longestStepOf(settings));
      memory.setFlag(row + Fields.isAnimated, split.hasExpression && template.colliderCount > 0);
      return exports.attachBehavior(row) ? row : this.#kernel.refuse("another behaviour");
    });
    template.users++;
    this.#unused.delete(template);
    return { template, arena, address };
  }

  #writeCrowd(arena: Arena, settings: Behavior, { amounts }: Template): number {
    return isCrowd(settings)
      ? writeCrowd(arena, amountWriter(arena, { programs: amounts, prefix: "" }), settings, "world", false)
      : 0;
  }

  #freeRow({ template, arena, address }: BehaviorRow): void {
    const { memory, exports } = this.#kernel;
    const crowd = memory.int(address + Fields.crowd);
    exports.detachBehavior(address);
    // Particles come unstuck when their pool drops that column, which must not wait for whatever next looks at it.
    if (template.needs & WORLD_STICKY) exports.fitPools();
    if (crowd) exports.free(memory.int(memory.int(crowd + Crowd.pull) + Buffer.data));
    arena.free();
    if (--template.users > 0) return;
    this.#unused.add(template);
    // A table belongs to one behaviour, so no other would use its program.
    if (template.program.addresses.length > 0) this.#evict(template);
    for (const oldest of this.#unused) if (this.#unused.size > MOST_UNUSED) this.#evict(oldest);
  }

  #evict(template: Template): void {
    this.#unused.delete(template);
    this.#templates.delete(template.key);
    template.arena.free();
  }
}
