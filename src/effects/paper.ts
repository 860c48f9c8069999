import type { Layer } from "../format/generated/public.js";

/**
 * A layer of confetti that circles as it sinks and turns over. `flutter` and `tumble` are expressions for how much it
 * does of each, where 1 is as canvas-confetti does.
 */
export function paper(flutter: string, tumble: string, layer: Layer): Layer {
  const turn = "phase + wobble * age";
  return {
    rotation: `${flutter} * 60 * (random() - 0.5) * (1 + 5 * ${tumble})`,
    spin: `${flutter} * 200 * (random() - 0.5)`,
    offset: { x: `${flutter} * 5 * cos(${turn})`, y: `${flutter} * 5 * sin(${turn})` },
    ...layer,
    // `wobble` is in radians a second.
    attributes: { ...layer.attributes, phase: [0, 10], wobble: "min(6.6, 3 + 6 * random())" },
    render: {
      ...layer.render,
      mode: "flat",
      axis: {
        x: `${tumble} * sin(${turn}) * cos(7 * phase)`,
        y: `${tumble} * sin(${turn}) * sin(7 * phase)`,
        z: `mix(1, cos(${turn}), ${tumble})`,
      },
    },
  };
}
