import { browserHost } from "./browser-host.js";
import { type EngineOptions, HostedEngine } from "./engine.js";

export type { EngineOptions } from "./engine.js";
export type * from "./types.js";

const host = browserHost(async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
});

/** Searches in a worker of its own, one call at a time. Make several to use several cores. */
export class Engine extends HostedEngine {
  constructor(options: EngineOptions = {}) {
    super(host, options);
  }
}
