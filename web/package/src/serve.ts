// What a worker does with each message.

import { type Instance, instantiate, type Message } from "./module.js";

export interface Call {
  compiled: WebAssembly.Module;
  request: unknown;
  file: Uint8Array;
}

/** With `isBroken`, the module has crashed, and the worker cannot be used again. */
export type Reply = Message & { isBroken?: boolean };

let started: Promise<Instance> | undefined;

export async function serve(call: Call, reply: (message: Reply) => void): Promise<void> {
  try {
    started ??= instantiate(call.compiled);
    (await started)(call.request, call.file, reply);
  } catch (problem) {
    reply({ error: `the engine failed (${problem})`, isBroken: true });
  }
}
