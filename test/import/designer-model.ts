// Cocos's and Starling's particle systems, frame by frame. It shares no code with the importer, not even a parser.
import { seeded } from "./seeded.js";

const RADIANS = Math.PI / 180;
const CHANNELS = ["Red", "Green", "Blue", "Alpha"];
const clamp = (value) => Math.min(Math.max(value, 0), 1);

/** The numbers of either kind of file, by a plist's keys in lower case. */
export function numbersIn(text) {
  const values = {};
  for (const [, key, flag, value] of text.matchAll(/<key>([^<]*)<\/key>\s*<(\w+)\/?>([^<]*)/g))
    values[key.toLowerCase()] = flag === "true" || key === "configName" ? 1 : Number(value) || 0;
  for (const [, name, attributes] of text.matchAll(/<(\w+) ([^>]*)>/g)) {
    for (const [, part, value] of attributes.matchAll(/(\w+)="([^"]*)"/g))
      values[(name + (part === "value" ? "" : part)).toLowerCase()] = Number(value) || 0;
  }
  return values;
}

export function designerModel(text, seed, { yUp = false } = {}) {
  const isStarling = text.includes("<particleEmitterConfig");
  const values = numbersIn(text);
  const random = seeded(seed);
  const get = (key) => (values[key] ??= values[key.toLowerCase()] ?? 0);
  const draw = (key, variance = `${key}Variance`, base = get(key)) =>
    base + get(variance) * (2 * random() - 1);
  const drawWhole = (key) => draw(key, undefined, get("configName") ? Math.trunc(get(key)) : get(key));
  const flip = isStarling ? 1 : (values.ycoordflipped ?? 1);
  const up = isStarling && !yUp ? -1 : 1;
  const most = Math.floor(get("maxParticles"));
  const lifespan = isStarling ? Math.max(get("particleLifespan"), 0.01) : get("particleLifespan");
  const rate = get("emissionRate") || (isStarling ? most - 1 : most) / lifespan;
  const duration = get("duration") < 0 ? Infinity : get("duration");
  const [isRadius, gravityX, gravityY] = ["emitterType", "gravityx", "gravityy"].map(get);

  function born() {
    const [angle, speed] = [draw("angle"), draw("speed")];
    const size = (key) => Math.max(draw(key), isStarling ? 0.1 : 0);
    const color = (when) =>
      CHANNELS.map((name) => draw(when + name, `${when}Variance${name}`)).map(isStarling ? Number : clamp);
    const [startSize, startRadius, startTurn] = [
      size("startParticleSize"),
      drawWhole("maxRadius"),
      draw("rotationStart"),
    ];
    const [vx, vy] = [speed * Math.cos(angle * RADIANS), speed * Math.sin(angle * RADIANS)];
    const turn = draw("rotationEnd") - startTurn;
    return {
      age: 0,
      life: draw("particleLifespan", undefined, lifespan),
      x: draw("", "sourcePositionVariancex"),
      y: draw("", "sourcePositionVariancey"),
      vx,
      vy,
      angle,
      orbit: drawWhole("rotatePerSecond"),
      radial: draw("radialAcceleration", "radialAccelVariance"),
      tangential: draw("tangentialAcceleration", "tangentialAccelVariance"),
      radii: [startRadius, !isStarling && get("minRadius") === -1 ? startRadius : drawWhole("minRadius")],
      sizes: [
        startSize,
        !isStarling && get("finishParticleSize") === -1 ? startSize : size("finishParticleSize"),
      ],
      colors: [color("startColor"), color("finishColor")],
      firstTurn: get("rotationIsDir") && !isRadius ? -Math.atan2(vy, vx) / RADIANS : startTurn,
      turn,
    };
  }

  function advance(p, dt) {
    p.age += dt;
    if (isRadius) return;
    const inverse = p.radial === 0 && p.tangential === 0 ? 0 : 1 / (Math.sqrt(p.x * p.x + p.y * p.y) || 1);
    const nx = p.x * inverse;
    const ny = p.y * inverse;
    p.vx += (gravityX + p.radial * nx - p.tangential * ny) * dt;
    p.vy += (gravityY + p.radial * ny + p.tangential * nx) * dt;
    p.x += p.vx * dt * flip;
    p.y += p.vy * dt * flip;
  }

  const particles = [];
  function advanceAll(dt) {
    let kept = 0;
    for (let at = 0; at < particles.length; at++) {
      const p = particles[at];
      advance(p, dt);
      if (p.age >= p.life) continue;
      if (kept < at) particles[kept] = p;
      kept++;
    }
    if (kept < particles.length) particles.length = kept;
  }

  let [elapsed, counter] = [0, 0];
  function cocosFrame(dt) {
    if (elapsed <= duration) {
      if (particles.length < most) counter += dt;
      const count = Math.min(
        most - particles.length,
        rate === Infinity ? rate : Math.floor(counter * rate + 1e-9),
      );
      for (let each = 0; each < count; each++) particles.push(born());
      counter -= count / rate;
    }
    advanceAll(dt);
  }
  function starlingFrame(dt) {
    advanceAll(dt);
    if (elapsed >= duration) return;
    for (counter += dt; counter > 0; counter -= 1 / rate) {
      const p = particles.length < most && born();
      if (p.life > 0) advance(particles[particles.push(p) - 1], counter);
    }
  }

  function shown(p) {
    const t = p.age / p.life;
    const mix = ([from, to]) => from + (to - from) * t;
    const [r, g, b, a] = CHANNELS.map((_, at) => clamp(mix(p.colors.map((color) => color[at]))));
    const theta = (p.angle + p.orbit * p.age) * RADIANS;
    const [x, y] = isRadius
      ? [-mix(p.radii) * Math.cos(theta), -mix(p.radii) * Math.sin(theta) * flip]
      : [p.x, p.y];
    return { x, y: y * up, size: mix(p.sizes), rotation: -(p.firstTurn + p.turn * t), r, g, b, a };
  }

  return {
    step(dt) {
      (isStarling ? starlingFrame : cocosFrame)(dt);
      elapsed += dt;
    },
    read: () => particles.map(shown),
  };
}
