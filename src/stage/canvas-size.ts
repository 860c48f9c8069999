const PINNED_STYLES = ["contain", "contain-intrinsic-size", "aspect-ratio"];

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export function isElement(canvas: Canvas): canvas is HTMLCanvasElement {
  return "isConnected" in canvas;
}

export interface CanvasSize {
  /** The content box in CSS pixels. A canvas outside the document has the size of its buffer. */
  readonly width: number;
  readonly height: number;
  readonly visible: boolean;
  /** Returns whether the size has changed, which may have cleared the drawing buffer. */
  update(): boolean;
  /** A pointer's position as x and y in −1..1 across the content box, y up. */
  toClip(clientX: number, clientY: number): [number, number];
  dispose(): void;
}

export function followSize(canvas: Canvas, onChange: () => void): CanvasSize {
  if (isElement(canvas)) return new ElementSize(canvas, onChange);
  return {
    get width() {
      return canvas.width;
    },
    get height() {
      return canvas.height;
    },
    get visible() {
      return canvas.width > 0 && canvas.height > 0;
    },
    update: () => false,
    toClip: (x, y) => [(2 * x) / (canvas.width || 1) - 1, 1 - (2 * y) / (canvas.height || 1)],
    dispose() {},
  };
}

/** Keeps a canvas's drawing buffer at its size on the page, in device pixels. */
class ElementSize implements CanvasSize {
  width: number;
  height: number;
  readonly #canvas: HTMLCanvasElement;
  readonly #observer: ResizeObserver;
  readonly #onChange: () => void;
  #ratioQuery: MediaQueryList | null = null;
  #clientWidth = 0;
  #clientHeight = 0;
  #ratio = 0;
  #unpin: (() => void) | null = null;

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.width = canvas.width;
    this.height = canvas.height;
    this.#observer = new ResizeObserver(this.#follow);
    this.#observer.observe(canvas);
    this.#watchRatio();
    this.update();
  }

  get visible(): boolean {
    return this.width > 0 && this.height > 0;
  }

  update(): boolean {
    const canvas = this.#canvas;
    if (!canvas.isConnected) {
      this.width = canvas.width;
      this.height = canvas.height;
      this.#ratio = 0;
      return false;
    }
    const { clientWidth, clientHeight } = canvas;
    const ratio = devicePixelRatio;
    if (clientWidth === this.#clientWidth && clientHeight === this.#clientHeight && ratio === this.#ratio) {
      return false;
    }
    this.#clientWidth = clientWidth;
    this.#clientHeight = clientHeight;
    this.#ratio = ratio;

    const style = getComputedStyle(canvas);
    this.width = clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    this.height = clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
    if (!this.visible) return true;
    const { width, height } = canvas;
    canvas.width = Math.max(Math.round(this.width * ratio), 1);
    canvas.height = Math.max(Math.round(this.height * ratio), 1);
    if (canvas.clientWidth !== clientWidth || canvas.clientHeight !== clientHeight) this.#pin(width, height);
    return true;
  }

  toClip(clientX: number, clientY: number): [number, number] {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0 || !this.visible) return [0, 0];
    const style = getComputedStyle(canvas);
    // The box has any CSS scaling applied, and the layout sizes do not.
    const x = ((clientX - box.left) * canvas.offsetWidth) / box.width;
    const y = ((clientY - box.top) * canvas.offsetHeight) / box.height;
    return [
      (2 * (x - canvas.clientLeft - parseFloat(style.paddingLeft))) / this.width - 1,
      1 - (2 * (y - canvas.clientTop - parseFloat(style.paddingTop))) / this.height,
    ];
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#ratioQuery?.removeEventListener("change", this.#followRatio);
    this.#unpin?.();
  }

  /**
   * A canvas that CSS does not size is laid out at the size of its buffer, and at a ratio of 2 would double
   * on every frame. Size containment gives it back the natural size that it had.
   */
  #pin(width: number, height: number): void {
    if (this.#unpin) return;
    const canvas = this.#canvas;
    const before = PINNED_STYLES.map((name) => canvas.style.getPropertyValue(name));
    if (getComputedStyle(canvas).aspectRatio.startsWith("auto"))
      canvas.style.aspectRatio = `${width} / ${height}`;
    canvas.style.contain = "size";
    canvas.style.containIntrinsicSize = `${width}px ${height}px`;
    this.#unpin = () => {
      Object.assign(canvas, { width, height });
      PINNED_STYLES.forEach((name, index) => canvas.style.setProperty(name, before[index]));
    };
  }

  #watchRatio(): void {
    this.#ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#ratioQuery.addEventListener("change", this.#followRatio, { once: true });
  }

  readonly #follow = (): void => {
    if (this.update()) this.#onChange();
  };

  readonly #followRatio = (): void => {
    this.#watchRatio();
    this.#follow();
  };
}
