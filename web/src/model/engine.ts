// The npm package, with a loader that keeps weights for offline use.

import { signal } from "@preact/signals";
import { browserHost, type Instance, instantiate, type Message, MODULE } from "fivefold/internal";

/** A file of the engine could not be downloaded. */
export class Offline extends Error {}

/** Whether weights are being downloaded. */
export const isDownloading = signal(false);

export const host = browserHost((url) => (url === MODULE ? download(url) : loadWeights(url)));

let instance: Instance;

/** Starts the module in the page's own thread, where it runs the model and never searches. */
export async function startModule(): Promise<void> {
  instance = await instantiate(await host.files.compiled());
}

export function ask<Result>(request: unknown, file: Uint8Array = new Uint8Array()): Result {
  let answer: Message = {};
  instance(request, file, (message) => {
    answer = message;
  });
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer.result as Result;
}

/** The page caches weights itself, because a first visit needs them before the service worker runs. */
async function loadWeights(url: URL): Promise<Uint8Array> {
  const cache = await globalThis.caches?.open("fivefold weights").catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return new Uint8Array(await kept.arrayBuffer());
  isDownloading.value = true;
  try {
    const bytes = await download(url);
    await cache?.put(url, new Response(bytes)).catch(() => undefined);
    return bytes;
  } finally {
    isDownloading.value = false;
  }
}

async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Offline(url.pathname, { cause });
  }
}
