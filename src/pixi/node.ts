// The entry point in Node. pixi.js reads `navigator` as it loads, and Node has one only from version 21, so a
// stand-in is defined during the import.
const isShimmed = !("navigator" in globalThis);
if (isShimmed) Object.assign(globalThis, { navigator: { userAgent: "Node.js" } });

export const { ParticleView } = await import("./index.js").finally(() => {
  if (isShimmed) Reflect.deleteProperty(globalThis, "navigator");
});
