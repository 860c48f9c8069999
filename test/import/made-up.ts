// Made-up effects in each format.

export const list = (...keys) => ({ list: keys.map(([time, value]) => ({ time, value })) });

export function pixi(behaviors, keys = {}) {
  return {
    lifetime: { min: 0.6, max: 1 },
    frequency: 0.005,
    maxParticles: 400,
    ...keys,
    behaviors: Object.entries(behaviors).map(([type, config]) => ({ type, config })),
  };
}

export const LEGACY = {
  alpha: { start: 0.9, end: 0.1 },
  scale: { start: 0.2, end: 0.6, minimumScaleMultiplier: 0.5 },
  color: { start: "#ffe080", end: "c02010" },
  speed: { start: 160, end: 40, minimumSpeedMultiplier: 0.6 },
  startRotation: { min: 230, max: 290 },
  rotationSpeed: { min: 20, max: 90 },
  lifetime: { min: 0.5, max: 0.9 },
  blendMode: "add",
  frequency: 0.006,
  emitterLifetime: -1,
  maxParticles: 300,
  pos: { x: 10, y: 30 },
  spawnType: "circle",
  spawnCircle: { x: 5, y: -8, r: 20 },
};

const colors = (name, values) =>
  Object.fromEntries(["Red", "Green", "Blue", "Alpha"].map((channel, at) => [name + channel, values[at]]));

export const DESIGNER = {
  emitterType: 0,
  maxParticles: 200,
  duration: -1,
  particleLifespan: 0.8,
  particleLifespanVariance: 0.3,
  sourcePositionx: 160,
  sourcePositiony: 240,
  sourcePositionVariancex: 20,
  sourcePositionVariancey: 6,
  angle: 60,
  angleVariance: 25,
  speed: 120,
  speedVariance: 40,
  gravityx: -30,
  gravityy: -140,
  startParticleSize: 24,
  startParticleSizeVariance: 8,
  finishParticleSize: 6,
  finishParticleSizeVariance: 10,
  ...colors("startColor", [0.9, 0.5, 0.1, 0.9]),
  ...colors("startColorVariance", [0.4, 0.2, 0, 0.3]),
  ...colors("finishColor", [0.1, 0.2, 0.8, 0.1]),
  ...colors("finishColorVariance", [0.3, 0, 0.1, 0.2]),
  rotationStart: 10,
  rotationStartVariance: 20,
  rotationEnd: 100,
  rotationEndVariance: 30,
  blendFuncSource: 770,
  blendFuncDestination: 1,
};

export function plist(values) {
  const element = (value) =>
    typeof value === "boolean"
      ? `<${value}/>`
      : typeof value === "number"
        ? `<real>${value}</real>`
        : `<string>${value}</string>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
${Object.entries(values)
  .filter(([, value]) => value !== undefined)
  .map(([key, value]) => `\t<key>${key}</key>\n\t${element(value)}`)
  .join("\n")}
</dict>
</plist>
`;
}

export function pex(values) {
  const spelt = {
    particleLifespan: "particleLifeSpan",
    finishParticleSizeVariance: "FinishParticleSizeVariance",
  };
  const elements = {};
  for (const [key, value] of Object.entries(values)) {
    const [, name = spelt[key] ?? key, part = "value"] =
      /^(.*?)(x|y|Red|Green|Blue|Alpha|FileName|ImageData)$/.exec(key) ?? [];
    const attribute = { FileName: "name", ImageData: "data" }[part] ?? part.toLowerCase();
    elements[name] = `${elements[name] ?? ""} ${attribute}="${value}"`;
  }
  const lines = Object.entries(elements).map(([name, attributes]) => `  <${name}${attributes}/>`);
  return `<particleEmitterConfig>\n${lines.join("\n")}\n</particleEmitterConfig>\n`;
}

/** An interlaced PNG of 2×2 pixels of one bit: black and white, then white and black. */
export const INTERLACED = Uint8Array.from(
  atob("iVBORw0KGgoAAAANSUhEUgAAAAIAAAACAQAAAAEtygAfAAAADklEQVR4nGNgYGhgaAAAAgYBAUmnjF8AAAAASUVORK5CYII="),
  (letter) => letter.charCodeAt(0),
);
