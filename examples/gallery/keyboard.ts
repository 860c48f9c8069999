/** y is up. */
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Calls a listener with the direction of each arrow key that is pressed on an element. */
export function onArrows(target: HTMLElement, listener: (x: number, y: number) => void): void {
  target.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    listener(...arrow);
  });
}

/** Enter and Space press an element, as they do a button. */
export function onPress(target: HTMLElement, listener: () => void): void {
  target.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    listener();
  });
}
