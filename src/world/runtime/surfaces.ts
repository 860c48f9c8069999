// The meshes that playing emitters follow, in the kernel's memory.
import { LARGEST_NUMBER } from "../../format/limits.js";
import type { CheckedEffect } from "../../format/read.js";
import { Arena } from "../../kernel/arena.js";
import { BYTES, Emitter, Patch, Surface } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { patchOf, type PosedMesh } from "../surface.js";
import type { Row } from "./row.js";
import type { Settings } from "./settings.js";

/** An emitter, as far as its surface is concerned. */
interface Owner {
  readonly effect: { readonly checked: CheckedEffect };
  readonly settings: Settings;
  readonly row: Row | undefined;
}

interface Binding<Player> {
  player: Player;
  mesh: PosedMesh;
  /** Holds its `Surface` and its pose. */
  arena: Arena;
  tables: ArrayBufferView[];
  address: number;
}

export class Surfaces<Player extends Owner> {
  readonly #kernel: Kernel;
  readonly #onChange: (player: Player) => void;
  readonly #bindings: Binding<Player>[] = [];
  /** Each is in memory once, for as long as a binding uses it. */
  readonly #tables = new Map<ArrayBufferView, { arena: Arena; address: number; users: number }>();

  constructor(kernel: Kernel, onChange: (player: Player) => void) {
    this.#kernel = kernel;
    this.#onChange = onChange;
  }

  /** Gives a player another mesh, or none. If memory runs out, it throws, and the player keeps the one it had. */
  set(player: Player, mesh: PosedMesh | undefined): void {
    const { row, settings } = player;
    const binding = row && mesh && this.#install(player, mesh);
    this.release(player);
    settings.surface = mesh;
    if (!row) return;
    this.#kernel.memory.setInt(row.address + Emitter.surface, binding?.address ?? 0);
    row.apply();
    if (binding) {
      this.#bindings.push(binding);
      this.#pose(binding);
    } else this.#onChange(player);
  }

  /** For a player that has just got a row. */
  revive(player: Player): void {
    const mesh = player.settings.surface;
    if (mesh) this.set(player, mesh.isReleased ? undefined : mesh);
  }

  /** Frees what a player has in the kernel, when it loses its row. Its settings keep the mesh. */
  release(player: Player): void {
    const binding = this.#bindingOf(player);
    if (!binding) return;
    this.#bindings.splice(this.#bindings.indexOf(binding), 1);
    this.#free(binding);
  }

  /** Before births outside an update. */
  catchUp(player: Player): void {
    const binding = this.#bindingOf(player);
    if (binding?.mesh.isReleased) this.set(player, undefined);
    else if (binding) this.#pose(binding);
  }

  /** Before an update. */
  poseAll(): void {
    for (let index = this.#bindings.length - 1; index >= 0; index--) {
      const binding = this.#bindings[index];
      if (binding.mesh.isReleased) this.set(binding.player, undefined);
      else if (binding.player.row?.isEmitting) this.#pose(binding);
    }
  }

  #bindingOf(player: Player): Binding<Player> | undefined {
    return player.settings.surface && this.#bindings.find((binding) => binding.player === player);
  }

  /** A pose that is not finite is passed over, so births stay on the last one that was. */
  #pose({ player, mesh, address }: Binding<Player>): void {
    const { memory } = this.#kernel;
    const { pose } = mesh;
    mesh.update();
    let at = 0;
    while (at < pose.length && Math.abs(pose[at]) <= LARGEST_NUMBER) at++;
    if (at === pose.length) memory.f32.set(pose, memory.int(address + Surface.pose) >> 2);
    this.#onChange(player);
  }

  #install(player: Player, mesh: PosedMesh): Binding<Player> {
    const { memory } = this.#kernel;
    const { layers } = player.effect.checked;
    const { rest, pose } = mesh;
    const binding: Binding<Player> = { player, mesh, arena: new Arena(this.#kernel), tables: [], address: 0 };
    try {
      const surface = (binding.address = binding.arena.allocate(BYTES.Surface + layers.length * BYTES.Patch));
      const numbers = binding.arena.allocate(pose.byteLength);
      const morphCount = (rest.morphs?.length ?? 0) / rest.positions.length;
      memory.setInt(surface + Surface.pose, numbers);
      memory.setInt(surface + Surface.influences, numbers + pose.byteLength - 4 * morphCount);
      memory.setInt(surface + Surface.morphCount, morphCount);
      memory.setInt(surface + Surface.vertexCount, rest.positions.length / 3);
      memory.setInt(surface + Surface.positions, this.#share(rest.positions, binding));
      memory.setInt(surface + Surface.joints, this.#share(rest.joints, binding));
      memory.setInt(surface + Surface.weights, this.#share(rest.weights, binding));
      memory.setInt(surface + Surface.morphs, this.#share(rest.morphs, binding));
      layers.forEach(({ shape }, index) => {
        if (shape.type !== "mesh") return;
        const { table, count } = patchOf(rest)(shape);
        const patch = surface + BYTES.Surface + index * BYTES.Patch;
        memory.setInt(patch + Patch.triangles, this.#share(table, binding));
        memory.setInt(patch + Patch.count, count);
      });
      return binding;
    } catch (error) {
      this.#free(binding);
      throw error;
    }
  }

  #share(table: ArrayBufferView | undefined, { tables }: Binding<Player>): number {
    if (!table) return 0;
    let shared = this.#tables.get(table);
    if (!shared) {
      const arena = new Arena(this.#kernel);
      this.#tables.set(table, (shared = { arena, address: arena.store(table), users: 0 }));
    }
    shared.users++;
    tables.push(table);
    return shared.address;
  }

  #free({ arena, tables }: Binding<Player>): void {
    arena.free();
    for (const table of tables) {
      const shared = this.#tables.get(table);
      if (!shared || --shared.users > 0) continue;
      shared.arena.free();
      this.#tables.delete(table);
    }
  }
}
