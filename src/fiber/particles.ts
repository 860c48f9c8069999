import type { ThreeElements } from "@react-three/fiber";
import {
  createElement,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  type ReactNode,
  type Ref,
} from "react";
import type { Playable } from "../drawing/attachments.js";
import type { Emitter } from "../world/emitter.js";
import type { ParamValues } from "../world/params.js";
import type { PlayOptions } from "../world/play-options.js";
import { useProvided } from "./context.js";
import { useStable } from "./use-stable.js";

type Property = "timeScale" | "alpha" | "tint" | "rateScale" | "worldBehaviors";

export interface ParticlesProps
  extends
    Omit<ThreeElements["group"], "ref">,
    Pick<PlayOptions, Property | "params" | "seed" | "cullDistance"> {
  /** One with other content starts a new emitter, as does another `seed` or `cullDistance`. */
  effect: Playable;
  paused?: boolean;
  onComplete?: () => void;
  /** Null while the world loads. */
  ref?: Ref<Emitter | null>;
}

/** Assigns only when the prop changes, so that what is set through the ref lasts. */
function useProperty<Key extends Property>(
  emitter: Emitter | undefined,
  key: Key,
  value: Emitter[Key],
): void {
  const stable = useStable(value);
  useLayoutEffect(() => {
    if (emitter) emitter[key] = stable;
  }, [emitter, key, stable]);
}

/** A param that is no longer given returns to the effect's own value. */
function useParams(emitter: Emitter | undefined, params: ParamValues): void {
  const stable = useStable(params);
  const last = useRef(stable);
  useLayoutEffect(() => {
    if (Object.keys(last.current).some((name) => stable[name] === undefined)) emitter?.resetParams();
    last.current = stable;
    emitter?.setParams(stable);
  }, [emitter, stable]);
}

/** A group that plays an effect in the nearest `<ParticleWorld>`. */
export function Particles(props: ParticlesProps): ReactNode {
  const {
    effect,
    params = {},
    seed,
    cullDistance,
    paused = false,
    onComplete,
    ref,
    children,
    ...rest
  } = props;
  const { timeScale = 1, alpha = 1, tint = "#ffffff", rateScale = 1, worldBehaviors = true, ...group } = rest;
  const { scene, updateLast } = useProvided("<Particles>");
  const stableEffect = useStable(effect);

  // A scene object does nothing until it is in the scene, so a render that React discards leaves nothing behind.
  const object = useMemo(() => {
    const options = { params, seed, cullDistance, timeScale, alpha, tint, rateScale, worldBehaviors };
    const made = scene?.view.play(stableEffect, options);
    if (made) made.autoRemove = false;
    return made;
    // The other options are live, and are here only for the first births.
  }, [scene, stableEffect, seed, cullDistance]);
  const emitter = object?.emitter;

  useParams(emitter, params);
  useProperty(emitter, "timeScale", timeScale);
  useProperty(emitter, "alpha", alpha);
  useProperty(emitter, "tint", tint);
  useProperty(emitter, "rateScale", rateScale);
  useProperty(emitter, "worldBehaviors", worldBehaviors);
  useLayoutEffect(() => (paused ? emitter?.pause() : emitter?.resume()), [emitter, paused]);
  useLayoutEffect(updateLast, [updateLast]);
  useImperativeHandle<Emitter | null, Emitter | null>(ref, () => emitter ?? null, [emitter]);

  const listener = useRef(onComplete);
  useLayoutEffect(() => void (listener.current = onComplete));
  // Passive, so that it hears a one-shot that ends while Suspense hides it.
  useEffect(() => emitter?.on("complete", () => listener.current?.()), [emitter]);
  useEffect(
    () => () => {
      // The living finish after an unmount, but frozen ones never would.
      if (object && !object.parent && object.emitter.isFrozen) object.emitter.kill();
    },
    [object],
  );

  return createElement(
    "group",
    group,
    object && createElement("primitive", { key: object.id, object }),
    children,
  );
}
