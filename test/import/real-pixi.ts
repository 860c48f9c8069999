// Runs the real @pixi/particle-emitter, on Pixi 7.
import { BaseTexture, Texture } from "@pixi/core";
import { Container } from "@pixi/display";
import { Emitter, upgradeConfig } from "@pixi/particle-emitter";
import { seeded } from "./seeded.js";

/** The names of the textures in a file, or one for a file that has none. */
export function textureNames(config) {
  const names = new Set();
  JSON.stringify(config.behaviors, (key, value) => {
    if (key === "texture" || key === "textures")
      for (const name of [value].flat()) if (typeof name === "string") names.add(name);
    return value;
  });
  return names.size > 0 ? [...names] : ["particle.png"];
}

/** `textures` are Pixi's own, by name. The file is given them in place of the names. */
export function realEmitter(file, textures, seed, degrees = 0) {
  const config = JSON.parse(JSON.stringify(file), (key, value) => {
    if (key === "texture") return textures[value];
    if (key === "textures") return value.map((name) => (typeof name === "string" ? textures[name] : name));
    // In Node the emitter has its own copy of Pixi, and knows our textures as frames only in this form.
    const asFrame = (entry) => (entry.texture ? entry : { texture: entry });
    return value?.framerate === undefined ? value : { ...value, textures: value.textures.map(asFrame) };
  });
  const upgraded = upgradeConfig(config, Object.values(textures));
  if (!upgraded.behaviors.some(({ type }) => /^(texture|animated)/.test(type)))
    upgraded.behaviors.push({ type: "textureRandom", config: { textures: Object.values(textures) } });
  const container = new Container();
  const emitter = new Emitter(container, upgraded);
  emitter.rotate((-degrees * Math.PI) / 180);
  const random = seeded(seed);
  return {
    container,
    step(dt) {
      const original = Math.random;
      Math.random = random;
      try {
        emitter.update(dt);
      } finally {
        Math.random = original;
      }
    },
    read: () =>
      container.children.map((sprite) => ({
        x: sprite.x,
        y: -sprite.y,
        size: Math.abs(sprite.scale.x) * sprite.texture.width,
        rotation: -sprite.angle,
        r: ((sprite.tint >> 16) & 255) / 255,
        g: ((sprite.tint >> 8) & 255) / 255,
        b: (sprite.tint & 255) / 255,
        a: sprite.alpha,
      })),
  };
}

export function blankTexture({ width, height }) {
  return new Texture(new BaseTexture(null, { width, height }));
}
