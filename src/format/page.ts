// What a particles.js or tsParticles config asks of the page, beyond an effect. The importer writes it as
// `meta.page`, where it survives `convert` and the editor, and `attach` carries it out.

/** Keys at the top of such a config. An effect has none of them. */
const CONFIG_KEYS = ["particles", "emitters", "interactivity", "preset"];

export function isParticlesConfig(json: object): boolean {
  return CONFIG_KEYS.some((key) => key in json);
}

/** The params that the page sets, where the effect has them. */
export interface PageParams {
  /** Where the last click was. z counts the clicks. */
  click: { x: number; y: number; z: number };
  /** 1 during a click's births, which then begin at the click. */
  clicking: number;
  /** Particles with a lower id have been removed. */
  removed: number;
}

export interface PageSettings {
  /** CSS, by the names that follow `background-`. */
  background?: Partial<Record<"color" | "image" | "position" | "repeat" | "size", string>>;
  click?: {
    /** By layer. */
    births?: Record<string, number>;
    removes?: number;
    pauses?: boolean;
  };
  /** The layers that obey the param `removed`. */
  removable?: string[];
  /** The layers whose count follows the box's area, and their particles for each million square pixels. */
  density?: { layers: string[]; count: number; limit?: number };
}
