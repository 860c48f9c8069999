import {
  Children,
  createElement,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type HTMLAttributes,
  type ReactNode,
  type RefObject,
} from "react";
import type { Attachment, AttachOptions, EffectSource } from "../dom/index.js";
import { splitProps, useEmitter, useLatest, type EmitterProps } from "./use-emitter.js";
import { useStable } from "./use-stable.js";

export interface ParticlesProps extends EmitterProps, Omit<HTMLAttributes<HTMLDivElement>, "onError"> {
  /** One with other content starts anew, as do other `options`. */
  effect: EffectSource;
  /** Those of `attach` that are not props. */
  options?: Omit<AttachOptions, keyof EmitterProps>;
  /** Elements that are obstacles. */
  collideWith?: readonly RefObject<Element | null>[];
  /** For an effect that cannot be fetched or read, and for a prop that it refuses. By default the error is logged. */
  onError?: (error: unknown) => void;
}

/** With no content the box is as high as a bare canvas. A style in a server's HTML would break a strict policy. */
function makeRoom(spacer: HTMLElement | null): void {
  if (spacer) spacer.style.cssText = "height:150px;max-height:100%";
}

/** By element, the function that ends its collisions. */
type Obstacles = Map<Element, () => void>;

function setObstacles(
  attachment: Attachment,
  obstacles: Obstacles,
  refs: ParticlesProps["collideWith"] = [],
): void {
  const wanted = refs.map(({ current }) => current);
  for (const [other, remove] of obstacles) if (!wanted.includes(other) && obstacles.delete(other)) remove();
  for (const other of wanted)
    if (other && !obstacles.has(other)) obstacles.set(other, attachment.collideWith(other));
}

/** A `div` that plays an effect behind its children. */
export function Particles(props: ParticlesProps): ReactNode {
  const [live, { effect, options, collideWith, onError = console.error, children, ...div }] =
    splitProps(props);
  const element = useRef<HTMLDivElement>(null);
  const source = useStable(effect instanceof URL ? effect.href : effect);
  const fixed = useStable(options);
  const request = useMemo(() => ({ source, fixed }), [source, fixed]);
  const latest = useLatest({
    live,
    collideWith,
    onError,
    paused: props.paused,
    onComplete: props.onComplete,
  });
  const [loaded, setLoaded] = useState<{ request: object; attachment: Attachment; obstacles: Obstacles }>();
  const attachment = loaded?.request === request ? loaded.attachment : undefined;

  useEffect(() => {
    let isMounted = true;
    let made: Attachment | undefined;
    const open = async (): Promise<void> => {
      // Strict mode unmounts at once, and that mount should play nothing.
      const { attach } = await import("../dom/attach.js");
      if (!isMounted) return;
      const { params } = latest.current.live;
      // A portal's container may leave the document and return, with no unmounting.
      made = await attach(
        element.current,
        request.source,
        { ...request.fixed, ...latest.current.live },
        { isKept: true },
      );
      if (!isMounted) return made.dispose();
      // Now, as a short effect may end before the next render.
      made.emitter.on("complete", () => latest.current.onComplete?.());
      if (latest.current.paused) made.emitter.pause();
      const { params: now } = latest.current.live;
      if (Object.keys(params).some((name) => now[name] === undefined)) made.emitter.resetParams();
      // Before its first frame, so that the prewarm meets them.
      const obstacles: Obstacles = new Map();
      setObstacles(made, obstacles, latest.current.collideWith);
      setLoaded({ request, attachment: made, obstacles });
    };
    open().catch((error: unknown) => isMounted && latest.current.onError(error));
    return () => {
      isMounted = false;
      made?.dispose();
      setLoaded(undefined);
    };
  }, [request, latest]);

  useEmitter(attachment?.emitter, live, props, onError);

  // After every render, as a ref's element may have changed.
  useEffect(() => {
    if (loaded && attachment) setObstacles(attachment, loaded.obstacles, collideWith);
  });

  const isEmpty = Children.toArray(children).length === 0 && !div.dangerouslySetInnerHTML;
  useLayoutEffect(() => {
    const style = element.current?.style;
    if (!isEmpty || !style || style.pointerEvents) return;
    style.pointerEvents = "none";
    return () => void style.removeProperty("pointer-events");
  }, [isEmpty]);

  return createElement(
    "div",
    { ...div, ref: element },
    isEmpty ? createElement("div", { ref: makeRoom }) : children,
  );
}
