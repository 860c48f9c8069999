// Starts a worker that serves the kernel, in Node or in a browser. Its script is text, so no bundler needs a setting.

export interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  thread: number;
}

export interface WorkerHandle {
  /** Settles once the worker has its own instance of the kernel. */
  ready: Promise<void>;
  stop(): void;
}

/** A worker only advances particles, so it never calls the host. */
const SERVE = `({ module, memory, thread }, reply) => {
  const host = new Proxy({}, { get: (_, name) => () => { throw new Error(name + " was called on a worker"); } });
  const { serve } = new WebAssembly.Instance(module, { env: { memory }, host }).exports;
  reply();
  serve(thread);
}`;

interface NodeWorker {
  on(name: string, listener: (detail: unknown) => void): void;
  unref(): void;
  terminate(): unknown;
}

type NodeThreads = { Worker: new (script: string, options: object) => NodeWorker };

/** Not an import, which a bundler for the browser would try to follow. */
function nodeThreads(): NodeThreads | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.("node:worker_threads") as NodeThreads | undefined;
}

function inNode(
  { Worker }: NodeThreads,
  assignment: Assignment,
  onReady: () => void,
  onDeath: (cause: unknown) => void,
): () => void {
  const script = `const { workerData, parentPort } = require("node:worker_threads");
    (${SERVE})(workerData, () => parentPort.postMessage(0));`;
  const worker = new Worker(script, { eval: true, workerData: assignment, execArgv: [] });
  worker.on("message", () => {
    worker.unref();
    onReady();
  });
  worker.on("error", onDeath);
  worker.on("exit", (code) => onDeath(`it exited with code ${String(code)}`));
  return () => void worker.terminate();
}

function inBrowser(
  assignment: Assignment,
  onReady: () => void,
  onDeath: (cause: unknown) => void,
): () => void {
  const script = `onmessage = ({ data }) => (${SERVE})(data, () => postMessage(0));`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = onReady;
  worker.onerror = ({ message }) =>
    onDeath(message ?? "it did not start. A content security policy must allow blob: in worker-src");
  worker.postMessage(assignment);
  return () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  };
}

export function startWorker(assignment: Assignment, onDeath: (cause: unknown) => void): WorkerHandle {
  const node = nodeThreads();
  let stop = (): void => {};
  const ready = new Promise<void>((resolve, reject) => {
    const died = (cause: unknown): void => {
      reject(cause);
      onDeath(cause);
    };
    stop = node ? inNode(node, assignment, resolve, died) : inBrowser(assignment, resolve, died);
  });
  return { ready, stop: () => stop() };
}
