// pixi.js reads `navigator` as it loads, and Node has one only from version 21.
globalThis.navigator ??= { userAgent: "Node.js" };

export const { Color: PixiColor, Point } = await import("pixi.js");
