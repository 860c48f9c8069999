// For the pages that show a view in another library's scene.
import { recall, remember } from "../gallery/address.js";
import { element } from "../gallery/dom.js";
import { prefersStillness } from "../gallery/show.js";

/** Seconds. Frames slower than this, for a while, lower the resolution. */
const SLOW = { frame: 0.05, lasting: 2 };
const LEAST_DENSITY = 0.6;

export interface Host {
  /** In CSS pixels, with the canvas's pixels to each. */
  resize(width: number, height: number, density: number): void;
  advance(seconds: number): void;
  draw(): void;
}

let isPaused = prefersStillness();

export function isPlaying(): boolean {
  return !isPaused;
}

/** Also for a throw or a click, which would show nothing in a paused scene. */
export function setPlaying(shouldPlay: boolean): void {
  isPaused = !shouldPlay;
  element("pause").textContent = isPaused ? "Play" : "Pause";
}

/** Makes a button a switch, which the address keeps. */
export function onToggle(id: string, listener: (isOn: boolean) => void): void {
  const button = element(id);
  function set(isOn: boolean): void {
    button.ariaPressed = String(isOn);
    remember(id, isOn, false);
    listener(isOn);
  }
  button.addEventListener("click", () => set(button.ariaPressed !== "true"));
  if (recall(id) === "true") set(true);
}

/** Runs the page's loop, with its pause button. */
export function run(host: Host): void {
  const frame = element("frame");
  let density = Math.min(devicePixelRatio, 2);
  let [last, slowFor] = [NaN, 0];
  const resize = (): void => host.resize(frame.clientWidth, frame.clientHeight, density);

  function tick(now: number): void {
    requestAnimationFrame(tick);
    const seconds = Math.min((now - last) / 1000 || 0, 0.1);
    last = now;
    slowFor = seconds > SLOW.frame ? slowFor + seconds : 0;
    if (slowFor > SLOW.lasting && density > LEAST_DENSITY) {
      [density, slowFor] = [Math.max(0.75 * density, LEAST_DENSITY), 0];
      resize();
    }
    if (!isPaused) host.advance(seconds);
    host.draw();
  }

  element("pause").addEventListener("click", () => setPlaying(isPaused));
  setPlaying(!isPaused);
  resize();
  new ResizeObserver(resize).observe(frame);
  // So that the first picture is a full one, even if it stays still.
  for (let step = 0; step < 150; step++) host.advance(1 / 60);
  requestAnimationFrame(tick);
  document.body.classList.add("ready");
}
