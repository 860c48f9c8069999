import type { ThreeElements } from "@react-three/fiber";
import { createElement, useEffect, useLayoutEffect, useMemo, type ReactNode } from "react";
import type { Playable } from "../drawing/attachments.js";
import { splitProps, useEmitter, useLatest, type EmitterProps } from "../react/use-emitter.js";
import { useStable } from "../react/use-stable.js";
import type { PlayOptions } from "../world/play-options.js";
import { useProvided } from "./context.js";

export interface ParticlesProps
  extends Omit<ThreeElements["group"], "ref">, EmitterProps, Pick<PlayOptions, "seed" | "cullDistance"> {
  /** One with other content starts a new emitter, as does another `seed` or `cullDistance`. */
  effect: Playable;
}

/** A group that plays an effect in the nearest `<ParticleWorld>`. */
export function Particles(props: ParticlesProps): ReactNode {
  const [live, { effect, seed, cullDistance, children, ...group }] = splitProps(props);
  const { scene, updateLast } = useProvided("<Particles>");
  const stableEffect = useStable(effect);

  // A scene object does nothing until it is in the scene, so a render that React discards leaves nothing behind.
  const object = useMemo(() => {
    const made = scene?.view.play(stableEffect, { ...live, seed, cullDistance });
    if (made) made.autoRemove = false;
    return made;
    // The other options are live, and are here only for the first births.
  }, [scene, stableEffect, seed, cullDistance]);

  useEmitter(object?.emitter, live, props);
  useLayoutEffect(updateLast, [updateLast]);

  const listener = useLatest(props.onComplete);
  // Passive, so that it hears a one-shot that ends while Suspense hides it.
  useEffect(() => object?.emitter.on("complete", () => listener.current?.()), [object, listener]);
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
