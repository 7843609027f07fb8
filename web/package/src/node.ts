import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { type EngineOptions, HostedEngine } from "./engine.js";
import { Files, type Host } from "./host.js";

export type { EngineOptions } from "./engine.js";
export type * from "./types.js";

const host: Host = {
  files: new Files((url) => readFile(url)),
  startThread(onReply) {
    // A worker would inherit flags such as --input-type, with which it cannot start.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReply);
    worker.on("error", (problem) => onReply({ error: String(problem), isBroken: true }));
    return {
      post: (call) => worker.postMessage(call),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  },
};

/** Searches in a worker of its own, one call at a time. Make several to use several cores. */
export class Engine extends HostedEngine {
  constructor(options: EngineOptions = {}) {
    super(host, options);
  }
}
