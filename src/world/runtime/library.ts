// The effects that are installed in the kernel, found by their contents. One without emitters stays for a while, so
// that playing it again costs no more than a further emitter does.
import type { CheckedEffect } from "../../format/read.js";
import type { CompiledEffect } from "./compiled.js";
import { copyOf, hashOf, isSame } from "./content.js";
import type { EffectSystem } from "./system.js";

const MOST_IDLE = 64;
const MOST_IDLE_BYTES = 2 ** 25;
/** Of the ways in which one effect has been written, beside its checked form. */
const MOST_SPELLINGS = 4;

interface Entry {
  hash: number | string;
  content: unknown;
  system: EffectSystem;
}

function indexKey(content: unknown): number | string {
  return typeof content === "string" ? content : hashOf(content);
}

export class Library {
  readonly #install: (effect: CompiledEffect) => EffectSystem;
  readonly #index = new Map<number | string, Entry[]>();
  /** The checked form comes first. */
  readonly #entries = new Map<EffectSystem, Entry[]>();
  readonly #installed = new Map<CompiledEffect, EffectSystem>();
  /** The least recently used first. */
  readonly #idle = new Set<EffectSystem>();
  #idleBytes = 0;
  /** How many holds keep each from being idle. */
  readonly #pins = new Map<EffectSystem, number>();

  constructor(install: (effect: CompiledEffect) => EffectSystem) {
    this.#install = install;
  }

  /** The system of an effect as it is written, or of its checked `document`, if it has one. */
  find(content: unknown, hash = indexKey(content)): EffectSystem | undefined {
    const entries = this.#index.get(hash);
    for (let index = 0; entries && index < entries.length; index++) {
      if (isSame(entries[index].content, content)) return entries[index].system;
    }
    return undefined;
  }

  /** The system of an effect, which `compile` is called for only if none has equal contents. */
  systemOf({ document }: CheckedEffect, compile: () => CompiledEffect): EffectSystem {
    const hash = indexKey(document);
    const known = this.find(document, hash);
    if (known) return known;
    const system = this.#install(compile());
    this.#installed.set(system.effect, system);
    this.#entries.set(system, []);
    this.#enter({ hash, content: document, system });
    this.noteIdle(system);
    return system;
  }

  /** The system of a compiled effect or of an equal one, which is installed again if it has been freed. */
  systemFor(effect: CompiledEffect): EffectSystem {
    return this.#installed.get(effect) ?? this.systemOf(effect.checked, () => effect);
  }

  /** Lets `find` know an effect as it is written now, without checking it. */
  addSpelling(system: EffectSystem, source: unknown): void {
    const hash = indexKey(source);
    if (this.find(source, hash)) return;
    const entries = this.#entries.get(system) as Entry[];
    if (entries.length > MOST_SPELLINGS) this.#leave(entries.splice(1, 1)[0]);
    this.#enter({ hash, content: copyOf(source), system });
  }

  noteBusy(system: EffectSystem): void {
    if (this.#idle.delete(system)) this.#idleBytes -= system.bytes;
  }

  pin(system: EffectSystem, change: 1 | -1): void {
    const pins = (this.#pins.get(system) ?? 0) + change;
    if (pins > 0) this.#pins.set(system, pins);
    else this.#pins.delete(system);
    this.noteBusy(system);
    if (system.emitterCount === 0) this.noteIdle(system);
  }

  noteIdle(system: EffectSystem): void {
    if (this.#pins.has(system)) return;
    this.#idle.add(system);
    this.#idleBytes += system.bytes;
    for (const oldest of this.#idle) {
      if (oldest === system || (this.#idle.size <= MOST_IDLE && this.#idleBytes <= MOST_IDLE_BYTES)) break;
      this.evictIfIdle(oldest.effect);
    }
  }

  evictIfIdle(effect: CompiledEffect): void {
    const system = this.#installed.get(effect);
    if (!system || !this.#idle.has(system)) return;
    this.#installed.delete(effect);
    this.noteBusy(system);
    for (const entry of this.#entries.get(system) as Entry[]) this.#leave(entry);
    this.#entries.delete(system);
    system.free();
  }

  /** Once nothing plays or is held. */
  clear(): void {
    for (const { effect } of this.#idle) this.evictIfIdle(effect);
  }

  #enter(entry: Entry): void {
    this.#entries.get(entry.system)?.push(entry);
    this.#index.set(entry.hash, [...(this.#index.get(entry.hash) ?? []), entry]);
  }

  #leave(entry: Entry): void {
    const others = (this.#index.get(entry.hash) as Entry[]).filter((other) => other !== entry);
    if (others.length > 0) this.#index.set(entry.hash, others);
    else this.#index.delete(entry.hash);
  }
}
