// The entry point in Node. pixi.js reads `navigator` as it loads, and Node has one only from version 21, so it is
// lent one for that long.
const isLent = !("navigator" in globalThis);
if (isLent) Object.assign(globalThis, { navigator: { userAgent: "Node.js" } });

export const { ParticleView } = await import("./index.js").finally(() => {
  if (isLent) Reflect.deleteProperty(globalThis, "navigator");
});
