import {
  Crosshair,
  Eye,
  Grid3x3,
  Image,
  LocateFixed,
  MousePointer2,
  PaintBucket,
  PersonStanding,
  Plus,
  Scan,
  Sparkles,
} from "lucide-react";
import type { ReactNode } from "react";
import { getAt } from "../document/json.js";
import { layerName, layersOf } from "../document/layers.js";
import { tidy } from "../document/starters.js";
import { current, useDocument } from "../document/store.js";
import { chooseFiles } from "../files/transfer.js";
import { recipeMenu } from "../inspector/recipes.js";
import { behaviorMenu } from "../panels/behaviors.js";
import { sendEmitterHome } from "../preview/clock.js";
import { SKY } from "../preview/sky.js";
import { useSession } from "../session.js";
import { IconButton } from "../widgets/buttons.js";
import { ColorPicker } from "../widgets/color.js";
import { NumberInput } from "../widgets/inputs.js";
import { Menu, Popup } from "../widgets/popups.js";
import { frameEffect, useView } from "./view.js";

const BACKGROUNDS = {
  Night: "#0b0c10",
  Black: "#000000",
  Grey: "#595c66",
  Sky: SKY,
  Light: "#e9e7e2",
  White: "#ffffff",
  Transparent: "transparent",
};

async function switchReference(): Promise<void> {
  const { reference } = useSession.getState();
  if (reference) URL.revokeObjectURL(reference);
  const [file] = reference ? [] : await chooseFiles("image/*");
  useSession.setState({ reference: file && URL.createObjectURL(file) });
}

/** A ready effect knows its size in metres. Otherwise a view over 100 units high is taken to be in pixels. */
function figureHeight(): number {
  if (useView.getState().span > 100) return 128;
  return tidy(1.8 / (Math.abs(Number(getAt(current().good, ["meta", "trueScale"]))) || 1));
}

function switchFigure(): void {
  useSession.setState(({ figure }) => ({ figure: figure ? undefined : figureHeight() }));
}

export function ViewportTools(): ReactNode {
  const { tool, grid, handles, bloom, background, reference, figure } = useSession();
  const layer = useSession((session) => session.layer);
  const name = useDocument(({ now }) => layerName(layersOf(now.json)[layer] ?? {}, layer));
  const flat = useView((view) => view.flat);
  const set = useSession.setState;
  const setFlat = (isFlat: boolean): void =>
    useView.setState(({ target }) => ({ flat: isFlat, target: target.clone().setZ(0) }));
  return (
    <div className="bar" role="toolbar" aria-label="Viewport tools">
      <div className="segments">
        <IconButton
          icon={MousePointer2}
          label="Select"
          keys="V"
          pressed={tool === "select"}
          onClick={() => set({ tool: "select" })}
        />
        <IconButton
          icon={Crosshair}
          label="Carry the emitter"
          keys="E"
          pressed={tool === "emitter"}
          onClick={() => set({ tool: "emitter" })}
        />
      </div>
      {tool === "emitter" && (
        <IconButton icon={LocateFixed} label="Put the emitter back" onClick={sendEmitterHome} />
      )}
      <Menu items={() => [recipeMenu(), ...behaviorMenu()]}>
        <button className="button adder">
          <Plus size={14} /> <span>Add to {name}</span>
        </button>
      </Menu>
      <span className="spacer" />
      <div className="segments">
        <button aria-pressed={flat} onClick={() => setFlat(true)}>
          2D
        </button>
        <button aria-pressed={!flat} onClick={() => setFlat(false)}>
          3D
        </button>
      </div>
      <IconButton icon={Scan} label="Fit the view" keys="F" onClick={() => frameEffect(current().good)} />
      <hr />
      <IconButton icon={Grid3x3} label="Grid" keys="G" pressed={grid} onClick={() => set({ grid: !grid })} />
      <IconButton
        icon={Eye}
        label="Handles"
        keys="H"
        pressed={handles}
        onClick={() => set({ handles: !handles })}
      />
      <IconButton
        icon={Sparkles}
        label="Bloom"
        keys="B"
        pressed={bloom}
        onClick={() => set({ bloom: !bloom })}
      />
      <IconButton
        icon={Image}
        label="Reference image"
        pressed={Boolean(reference)}
        onClick={switchReference}
      />
      <IconButton
        icon={PersonStanding}
        label="Figure for scale"
        pressed={Boolean(figure)}
        onClick={switchFigure}
      />
      {figure && (
        <NumberInput
          label="Figure height"
          unit="u"
          min={0}
          isMinExcluded
          value={figure}
          onChange={(next) => next > 0 && set({ figure: next })}
        />
      )}
      <Popup label="Background" trigger={<IconButton icon={PaintBucket} label="Background" />}>
        <div className="swatches">
          {Object.entries(BACKGROUNDS).map(([name, color]) => (
            <button
              key={name}
              className="swatch checkered"
              aria-label={name}
              title={name}
              aria-pressed={color === background}
              onClick={() => set({ background: color })}
            >
              <i style={{ background: color }} />
            </button>
          ))}
        </div>
        <ColorPicker
          value={background === "transparent" ? "#00000000" : background}
          onChange={(color) => set({ background: color })}
        />
      </Popup>
    </div>
  );
}
