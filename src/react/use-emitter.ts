// The props that a `<Particles>` of either entry point passes on to its emitter.
import { useImperativeHandle, useLayoutEffect, useRef, type Ref, type RefObject } from "react";
import type { Emitter } from "../world/emitter.js";
import type { ParamValues } from "../world/params.js";
import type { PlayOptions } from "../world/play-options.js";
import { useStable } from "./use-stable.js";

type Property = "timeScale" | "alpha" | "tint" | "rateScale" | "worldBehaviors";
type LiveOptions = Required<Pick<PlayOptions, Property | "params">>;

export interface EmitterProps extends Partial<LiveOptions> {
  paused?: boolean;
  onComplete?: () => void;
  /** Null while the world loads. */
  ref?: Ref<Emitter | null>;
}

/** Sets apart the options of `play` that may change later, with their defaults, and the props that are not the emitter's. */
export function splitProps<Props extends EmitterProps>(
  props: Props,
): [LiveOptions, Omit<Props, keyof EmitterProps>] {
  const {
    params = {},
    timeScale = 1,
    alpha = 1,
    tint = "#ffffff",
    rateScale = 1,
    worldBehaviors = true,
    ...rest
  } = props;
  for (const name of ["paused", "onComplete", "ref"] as const) delete (rest as EmitterProps)[name];
  return [
    { params, timeScale, alpha, tint, rateScale, worldBehaviors },
    rest as Omit<Props, keyof EmitterProps>,
  ];
}

/** The value of the last render that was committed. */
export function useLatest<Value>(value: Value): RefObject<Value> {
  const latest = useRef(value);
  useLayoutEffect(() => void (latest.current = value));
  return latest;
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
    if (!emitter) return;
    if (Object.keys(last.current).some((name) => stable[name] === undefined)) emitter.resetParams();
    last.current = stable;
    emitter.setParams(stable);
  }, [emitter, stable]);
}

export function useEmitter(emitter: Emitter | undefined, live: LiveOptions, props: EmitterProps): void {
  const { paused = false, ref } = props;
  useParams(emitter, live.params);
  useProperty(emitter, "timeScale", live.timeScale);
  useProperty(emitter, "alpha", live.alpha);
  useProperty(emitter, "tint", live.tint);
  useProperty(emitter, "rateScale", live.rateScale);
  useProperty(emitter, "worldBehaviors", live.worldBehaviors);
  useLayoutEffect(() => (paused ? emitter?.pause() : emitter?.resume()), [emitter, paused]);
  useImperativeHandle<Emitter | null, Emitter | null>(ref, () => emitter ?? null, [emitter]);
}
