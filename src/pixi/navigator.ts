// pixi.js reads `navigator` as it loads, and Node has one only from version 21. Loading this defines a stand-in.
const isMissing = !("navigator" in globalThis);
if (isMissing) Object.assign(globalThis, { navigator: { userAgent: "Node.js" } });

export function removeStandIn(): void {
  if (isMissing) Reflect.deleteProperty(globalThis, "navigator");
}
