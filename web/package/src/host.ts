// What a browser and Node each have their own way of doing.

import { MODULE } from "./files.js";
import type { Call, Reply } from "./serve.js";

export interface Thread {
  post(call: Call): void;
  /** Says whether an answer is awaited. Node exits only while none is. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

export type Load = (url: URL) => Promise<Uint8Array>;

/** Loads each file once, for all the engines that share it. A load that fails is tried again. */
export class Files {
  private readonly loads = new Map<URL, Promise<Uint8Array>>();
  private compilation?: Promise<WebAssembly.Module>;

  constructor(private readonly load: Load) {}

  read(url: URL): Promise<Uint8Array> {
    const bytes = this.loads.get(url) ?? this.load(url);
    this.loads.set(url, bytes);
    bytes.catch(() => this.loads.delete(url));
    return bytes;
  }

  /** The module is compiled only once, so that a new worker starts in milliseconds. */
  async compiled(): Promise<WebAssembly.Module> {
    const bytes = await this.read(MODULE);
    this.compilation ??= WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
    return this.compilation;
  }
}

export interface Host {
  files: Files;
  startThread(onReply: (reply: Reply) => void): Thread;
}
