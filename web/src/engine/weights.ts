import { signal } from "@preact/signals";
import caro from "../../../weights/caro.weights?url";
import freestyle from "../../../weights/freestyle.weights?url";
import renju from "../../../weights/renju.weights?url";
import standard from "../../../weights/standard.weights?url";
import type { Rule } from "./types";

const URLS: Record<Rule, string> = { freestyle, standard, renju, caro, "caro-overline": caro };
const downloads = new Map<string, Promise<ArrayBuffer>>();

/** The fraction that has arrived, while weights are being downloaded. */
export const downloadShare = signal<number>();

export function weightsOf(rule: Rule): Promise<ArrayBuffer> {
  const url = URLS[rule];
  const weights =
    downloads.get(url) ??
    load(url).catch(() => {
      downloads.delete(url);
      throw new Error(
        `the weights for ${rule} could not be downloaded. They need a connection once`,
      );
    });
  downloads.set(url, weights);
  return weights;
}

/**
 * Loads weights from the cache, or downloads and caches them. The page does this itself, because on
 * a first visit it needs the weights before the service worker is active.
 */
async function load(url: string): Promise<ArrayBuffer> {
  const cache = await globalThis.caches?.open("fivefold weights").catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return kept.arrayBuffer();
  downloadShare.value = 0;
  try {
    const bytes = await download(url);
    await cache?.put(url, new Response(bytes)).catch(() => undefined);
    return bytes;
  } finally {
    downloadShare.value = undefined;
  }
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  // A server that compresses the file may send no length, or the smaller compressed length.
  const expected = Number(response.headers.get("content-length")) || 1 << 20;
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      downloadShare.value = Math.min(1, received / expected);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}
