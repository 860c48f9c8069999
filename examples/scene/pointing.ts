// What a pointer, a finger and the keys do in a 2D scene.
import { recallNumber, remember } from "../gallery/address.js";
import { create } from "../gallery/dom.js";
import type { EffectPlayer } from "../gallery/effect-player.js";
import { onArrows, onPress } from "../gallery/keyboard.js";

interface Place {
  x: number;
  y: number;
}

/** In the scene's units. */
const KEY_STEP = 15;

/** Half of the width and height that the canvas shows, in the scene's units. */
function halfView({ canvas, framing }: EffectPlayer): Place {
  const aspect = canvas.clientWidth / canvas.clientHeight;
  const camera = framing.camera(aspect);
  const y = ((camera.type === "2d" && camera.height) || canvas.clientHeight) / 2;
  return { x: y * aspect, y };
}

/** Lays an element over a place in the scene. Returns a function that moves it, and keeps it in view. */
function pin(player: EffectPlayer, marker: HTMLElement, place: Place): (to: Place) => void {
  const frame = player.canvas.parentElement!;
  const moveTo = (to: Place): void => {
    const half = halfView(player);
    place.x = Math.round(Math.min(Math.max(to.x, -half.x), half.x));
    place.y = Math.round(Math.min(Math.max(to.y, -half.y), half.y));
    marker.style.left = `${50 + (50 * place.x) / half.x}%`;
    marker.style.top = `${50 - (50 * place.y) / half.y}%`;
  };
  frame.append(marker);
  new ResizeObserver(() => moveTo(place)).observe(frame);
  return moveTo;
}

function moveByArrows(target: HTMLElement, place: Place, moveTo: (to: Place) => void): void {
  onArrows(target, (x, y) => moveTo({ x: place.x + KEY_STEP * x, y: place.y + KEY_STEP * y }));
}

/** Adds a button for each of the scene's handles, to drag or to move with the arrow keys. */
export function addHandles(player: EffectPlayer, change: (params: Record<string, number>) => void): void {
  for (const { name, color } of player.scene.handles ?? []) {
    const ariaLabel = `${name}: drag it, or use the arrow keys`;
    const button = create("button", { className: "handle", ariaLabel }, create("span", {}, name));
    button.style.color = color;
    const [keyX, keyY] = [`${name}X`, `${name}Y`];
    const usual = { x: Number(player.params[keyX]), y: Number(player.params[keyY]) };
    const place = { x: recallNumber(keyX, usual.x), y: recallNumber(keyY, usual.y) };
    const movePin = pin(player, button, place);
    const apply = (): void => change({ [keyX]: place.x, [keyY]: place.y });
    const moveTo = (to: Place): void => {
      movePin(to);
      remember(keyX, place.x, usual.x);
      remember(keyY, place.y, usual.y);
      apply();
    };
    // A place from the address is brought into view first.
    if (place.x !== usual.x || place.y !== usual.y) moveTo(place);
    moveByArrows(button, place, moveTo);
    button.addEventListener("pointerdown", ({ pointerId }) => button.setPointerCapture(pointerId));
    button.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (button.hasPointerCapture(pointerId)) moveTo(player.stage.toWorld(clientX, clientY));
    });
  }
}

/** Leads the emitter by the pointer, or by a cursor that the arrow keys move and Enter clicks. */
export function followPointer(player: EffectPlayer, onBurst: () => void): void {
  const { canvas, stage, scene } = player;
  const place = { x: 0, y: 0 };
  const movePin = pin(player, create("div", { className: "cursor" }), place);
  const moveTo = (to: Place): void => {
    movePin(to);
    if (scene.pointer !== "follow") return;
    if (player.isUnattended) player.emitter.teleport(place);
    else player.emitter.moveTo(place);
    player.isUnattended = false;
  };
  const click = (): void => {
    if (scene.pointer !== "burst") return;
    player.isUnattended = false;
    player.burstAt(place);
    onBurst();
  };
  if (scene.pointer === "follow") canvas.classList.add("dragged");
  moveByArrows(canvas, place, moveTo);
  onPress(canvas, click);
  canvas.addEventListener("pointermove", ({ clientX, clientY }) => moveTo(stage.toWorld(clientX, clientY)));
  // Not on pointerdown, with which a finger also begins to scroll.
  canvas.addEventListener("click", ({ clientX, clientY }) => {
    moveTo(stage.toWorld(clientX, clientY));
    click();
  });
}
