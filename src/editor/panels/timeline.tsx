import { Dices, Gauge, Pause, Play, Repeat, SkipBack, StepBack, StepForward } from "lucide-react";
import { Slider } from "radix-ui";
import type { ReactNode } from "react";
import { CostCells, CostHeadings, useCosts } from "../cost/costs.js";
import { clamp, roundTo } from "../document/json.js";
import { layerName, layersOf } from "../document/layers.js";
import { useDocument } from "../document/store.js";
import { restart, scrubTo, stepBy, togglePlay, useClock, useLength } from "../preview/clock.js";
import { FPS } from "../preview/replay.js";
import { useSession } from "../session.js";
import { roundLength } from "../viewport/view.js";
import { IconButton } from "../widgets/buttons.js";
import { NumberInput } from "../widgets/inputs.js";
import { Track } from "./track.js";

const LONGEST = 600;

function Time(): ReactNode {
  const frame = useClock((clock) => clock.frame);
  return (
    <output aria-label="Time" aria-live="off">
      <b>{(frame / FPS).toFixed(2)}</b> s <small>frame {frame}</small>
    </output>
  );
}

function Transport({ length }: { length: number }): ReactNode {
  const playing = useClock((clock) => clock.playing);
  const loops = useClock((clock) => clock.loops);
  const seed = useClock((clock) => clock.seed);
  const costs = useSession((session) => session.costs ?? false);
  const set = useClock.setState;
  return (
    <div className="bar" role="toolbar" aria-label="Playback">
      <IconButton icon={SkipBack} label="Go to the start" keys="Home" onClick={() => restart()} />
      <IconButton icon={StepBack} label="Step back" keys="," onClick={() => stepBy(-1)} />
      <IconButton
        className="primary"
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        keys="Space"
        onClick={togglePlay}
      />
      <IconButton icon={StepForward} label="Step forward" keys="." onClick={() => stepBy(1)} />
      <IconButton icon={Repeat} label="Repeat" pressed={loops} onClick={() => set({ loops: !loops })} />
      <Time />
      <span className="spacer" />
      <button
        className="button quiet"
        aria-pressed={costs}
        onClick={() => useSession.setState({ costs: !costs })}
      >
        <Gauge size={14} /> Cost
      </button>
      <span className="label">Length</span>
      <NumberInput
        label="Timeline length"
        unit="s"
        value={length}
        min={0.1}
        onChange={(next) => set({ length: clamp(next, 0.1, LONGEST) })}
      />
      <span className="label">Seed</span>
      <NumberInput label="Seed" prefix="#" whole value={seed} onChange={(next) => set({ seed: next })} />
      <IconButton
        icon={Dices}
        label="Another seed"
        onClick={() => set({ seed: Math.floor(Math.random() * 1e4) })}
      />
    </div>
  );
}

function Playhead({ length }: { length: number }): ReactNode {
  const last = Math.round(length * FPS);
  const frame = useClock((clock) => Math.min(clock.frame, last));
  return (
    <Slider.Root className="scrubber" max={last} value={[frame]} onValueChange={([next]) => scrubTo(next)}>
      <Slider.Thumb
        className="playhead"
        aria-label="Playhead"
        aria-valuetext={`${(frame / FPS).toFixed(2)} seconds`}
      />
    </Slider.Root>
  );
}

export function Timeline(): ReactNode {
  const json = useDocument(({ now }) => now.json);
  const length = useLength();
  const hasCosts = useSession((session) => session.costs ?? false);
  const costs = useCosts(hasCosts, length);
  const step = roundLength(length, hasCosts ? 1 / 4 : 1 / 8);
  const ticks = Array.from({ length: Math.ceil(length / step - 1e-9) }, (_, at) => roundTo(at * step, step));
  return (
    <section className="timeline" aria-label="Timeline" data-costs={hasCosts}>
      <Transport length={length} />
      <div className="ruler">
        {ticks.map((time) => (
          <span key={time} style={{ left: `${(100 * time) / length}%` }}>
            {time} s
          </span>
        ))}
        <Playhead length={length} />
        {hasCosts && <CostHeadings />}
      </div>
      <div className="scroll">
        {layersOf(json).map((layer, index) => (
          <Track key={index} effect={json} index={index} length={length}>
            {hasCosts && <CostCells layer={layerName(layer, index)} cost={costs[index]} />}
          </Track>
        ))}
      </div>
    </section>
  );
}
