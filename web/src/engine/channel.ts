import wasmUrl from "../../generated/fivefold.wasm?url";
import type { Call, Message } from "./worker";

/** The module is compiled only once, so that a new worker starts in milliseconds. */
const compiled = fetch(wasmUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** Rejects a call that was cancelled on purpose. It is never shown to the user. */
export class Stopped extends Error {}

interface Pending {
  resolve: (result: never) => void;
  reject: (problem: Error) => void;
  onProgress?: (news: never) => void;
}

/** A worker that runs the engine's module. It answers calls in the order they were made. */
export class Channel {
  isClosed = false;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly pending: Pending[] = [];

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Message>) => this.take(data);
    this.worker.onerror = () => this.close(new Error("the engine could not be started"));
  }

  call<Result, News = never>(
    request: object,
    file?: ArrayBuffer,
    onProgress?: (news: News) => void,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error("the engine has stopped: reload the page");
      this.pending.push({ resolve, reject, onProgress });
      compiled.then(
        (module) => this.worker.postMessage({ module, request, file } satisfies Call),
        (problem) => this.close(new Error(`the engine could not be loaded (${problem})`)),
      );
    });
  }

  get isBusy(): boolean {
    return this.pending.length > 0;
  }

  close(reason: Error): void {
    this.isClosed = true;
    this.worker.terminate();
    for (const { reject } of this.pending.splice(0)) reject(reason);
  }

  private take({ progress, result, error, isBroken }: Message): void {
    if (isBroken) this.close(new Error(error));
    else if (progress !== undefined) this.pending[0]?.onProgress?.(progress as never);
    else if (error !== undefined) this.pending.shift()?.reject(new Error(error));
    else this.pending.shift()?.resolve(result as never);
  }
}
