// The props that a `<Particles>` of either entry point passes on to its emitter.
import { useCallback, useImperativeHandle, useLayoutEffect, useRef, type Ref, type RefObject } from "react";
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

/** Runs a change of the emitter. */
type Attempt = (change: () => void) => void;

/** Assigns only when the prop changes, so that what is set through the ref lasts. */
function useProperty<Key extends Property>(
  emitter: Emitter | undefined,
  key: Key,
  value: Emitter[Key],
  attempt: Attempt,
): void {
  const stable = useStable(value);
  useLayoutEffect(() => {
    if (emitter) attempt(() => (emitter[key] = stable));
  }, [emitter, key, stable, attempt]);
}

/** A param that is no longer given returns to the effect's own value. */
function useParams(emitter: Emitter | undefined, params: ParamValues, attempt: Attempt): void {
  const stable = useStable(params);
  const last = useRef(stable);
  useLayoutEffect(() => {
    if (!emitter) return;
    if (Object.keys(last.current).some((name) => stable[name] === undefined)) emitter.resetParams();
    last.current = stable;
    attempt(() => emitter.setParams(stable));
  }, [emitter, stable, attempt]);
}

/** Without `onError`, a prop that the emitter refuses is thrown to React. */
export function useEmitter(
  emitter: Emitter | undefined,
  live: LiveOptions,
  props: EmitterProps,
  onError?: (error: unknown) => void,
): void {
  const { paused = false, ref } = props;
  const report = useLatest(onError);
  const attempt = useCallback<Attempt>(
    (change) => {
      try {
        change();
      } catch (error) {
        if (!report.current) throw error;
        report.current(error);
      }
    },
    [report],
  );
  useParams(emitter, live.params, attempt);
  useProperty(emitter, "timeScale", live.timeScale, attempt);
  useProperty(emitter, "alpha", live.alpha, attempt);
  useProperty(emitter, "tint", live.tint, attempt);
  useProperty(emitter, "rateScale", live.rateScale, attempt);
  useProperty(emitter, "worldBehaviors", live.worldBehaviors, attempt);
  useLayoutEffect(() => (paused ? emitter?.pause() : emitter?.resume()), [emitter, paused]);
  useImperativeHandle<Emitter | null, Emitter | null>(ref, () => emitter ?? null, [emitter]);
}
