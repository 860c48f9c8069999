// The switch between WebGL and WebGPU. It loads the page again, as a canvas keeps the first context that it gets.
import { recall } from "../gallery/address.js";
import { create, element } from "../gallery/dom.js";

export const BACK_END = recall("renderer") === "webgpu" ? "webgpu" : "webgl";

/** Adds the switch. A renderer falls back to WebGL where it finds no WebGPU, so it shows what is in use. */
export function offerBackEnds(isOnWebGpu: boolean): void {
  const button = create("button", {
    className: "button small",
    textContent: "WebGPU",
    ariaPressed: String(isOnWebGpu),
  });
  if (BACK_END === "webgpu" && !isOnWebGpu)
    element("notice").textContent = "This browser has no WebGPU, so the scene is drawn with WebGL.";
  button.addEventListener("click", () => {
    const address = new URL(location.href);
    if (BACK_END === "webgpu") address.searchParams.delete("renderer");
    else address.searchParams.set("renderer", "webgpu");
    location.assign(address);
  });
  element("pause").before(button);
}
