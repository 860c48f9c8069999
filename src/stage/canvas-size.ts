import { boxMatrixOf } from "./box-matrix.js";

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
  /** A pointer's position as x and y in −1..1 across the content box, y up. With `isRough`, a far one is any point outside. */
  toClip(clientX: number, clientY: number, isRough?: boolean): [number, number];
  dispose(): void;
}

/** As `toClip`, but undefined unless the pointer is over the canvas. */
export function clipIfOver(size: CanvasSize, { clientX, clientY }: MouseEvent): [number, number] | undefined {
  const clip = size.toClip(clientX, clientY, true);
  return size.visible && Math.abs(clip[0]) <= 1 && Math.abs(clip[1]) <= 1 ? clip : undefined;
}

/** A third pixel is hard to see, and would cost 2.25 times the memory and the fill. */
export const MAX_PIXEL_RATIO = 2;

export interface PixelRatioSettings {
  /** Without it, the device's, up to `maxPixelRatio`. */
  readonly pixelRatio?: number | undefined;
  readonly maxPixelRatio: number;
}

const DEFAULTS: PixelRatioSettings = { maxPixelRatio: MAX_PIXEL_RATIO };

/** `settings` is asked at each `update`. */
export function followSize(canvas: Canvas, onChange: () => void, settings = () => DEFAULTS): CanvasSize {
  if (isElement(canvas)) return new ElementSize(canvas, onChange, settings);
  return {
    get width() {
      return canvas.width / (settings().pixelRatio ?? 1);
    },
    get height() {
      return canvas.height / (settings().pixelRatio ?? 1);
    },
    get visible() {
      return canvas.width > 0 && canvas.height > 0;
    },
    update: () => false,
    toClip(x, y) {
      return [(2 * x) / (this.width || 1) - 1, 1 - (2 * y) / (this.height || 1)];
    },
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
  readonly #settings: () => PixelRatioSettings;
  #ratioQuery: MediaQueryList | null = null;
  #clientWidth = 0;
  #clientHeight = 0;
  #ratio = 0;
  /** The buffer's size before it was pinned, and the inline styles that pinning has replaced. */
  #natural: { width: number; height: number } | null = null;
  readonly #pinned = new Map<string, string>();

  constructor(canvas: HTMLCanvasElement, onChange: () => void, settings: () => PixelRatioSettings) {
    this.#canvas = canvas;
    this.#settings = settings;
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
    const { pixelRatio, maxPixelRatio } = this.#settings();
    const ratio = pixelRatio ?? Math.min(devicePixelRatio * (canvas.currentCSSZoom ?? 1), maxPixelRatio);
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
    const { width: cssWidth, height: cssHeight } = style;
    canvas.width = Math.max(Math.round(this.width * ratio), 1);
    canvas.height = Math.max(Math.round(this.height * ratio), 1);
    if (canvas.clientWidth !== clientWidth || canvas.clientHeight !== clientHeight)
      this.#pin(width, height, cssWidth, cssHeight);
    return true;
  }

  toClip(clientX: number, clientY: number, isRough = false): [number, number] {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0 || !this.visible) return [0, 0];
    // A page may have a hundred canvases, and the matrix reads the style of every ancestor.
    if (isRough && (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom))
      return [2, 2];
    const style = getComputedStyle(canvas);
    const point = boxMatrixOf(canvas, box).inverse().transformPoint({ x: clientX, y: clientY });
    const x = ((point.x + 1) * canvas.offsetWidth) / 2;
    const y = ((point.y + 1) * canvas.offsetHeight) / 2;
    return [
      (2 * (x - canvas.clientLeft - parseFloat(style.paddingLeft))) / this.width - 1,
      1 - (2 * (y - canvas.clientTop - parseFloat(style.paddingTop))) / this.height,
    ];
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#ratioQuery?.removeEventListener("change", this.#followRatio);
    Object.assign(this.#canvas, this.#natural);
    for (const [name, value] of this.#pinned) this.#canvas.style.setProperty(name, value);
  }

  /**
   * A canvas that CSS does not size is laid out at the size of its buffer, and at a ratio of 2 would double
   * on every frame. Size containment gives it back the natural size that it had.
   */
  #pin(width: number, height: number, cssWidth: string, cssHeight: string): void {
    const canvas = this.#canvas;
    const { style } = canvas;
    const pin = (name: string, value: string): void => {
      if (!this.#pinned.has(name)) this.#pinned.set(name, style.getPropertyValue(name));
      style.setProperty(name, value);
    };
    this.#natural ??= { width, height };
    if (getComputedStyle(canvas).aspectRatio.startsWith("auto")) pin("aspect-ratio", `${width} / ${height}`);
    if (CSS.supports("contain-intrinsic-size", "1px")) {
      if (this.#pinned.has("contain")) return;
      pin("contain", "size");
      return pin("contain-intrinsic-size", `${width}px ${height}px`);
    }
    // Before Safari 17, containment alone would make it 0 × 0. So a side that the buffer has changed is set.
    if (canvas.clientWidth !== this.#clientWidth) pin("width", cssWidth);
    if (canvas.clientHeight !== this.#clientHeight) pin("height", cssHeight);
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
