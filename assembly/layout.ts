// Everything that the host and the kernel both read. The build turns these files into the host's ABI.
// A reference may be address 0, for none.
export * from "./layout/collide";
export * from "./layout/containers";
export * from "./layout/draw";
export * from "./layout/emitter";
export * from "./layout/environment";
export * from "./layout/event";
export * from "./layout/needs";
export * from "./layout/step";
export * from "./layout/surface";
export * from "./layout/vm";
