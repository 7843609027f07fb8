// One worker, and the calls that wait for it. A running search cannot receive messages, and shared
// memory would need special HTTP headers, so a search is stopped by ending its worker.

import { WEIGHTS } from "./files.js";
import type { Host, Thread } from "./host.js";
import type { Reply } from "./serve.js";
import type { Rule } from "./types.js";

export interface CallOptions<News> {
  /** The rule whose weights the request needs, if it searches. */
  rule?: Rule;
  file?: Uint8Array;
  signal?: AbortSignal;
  onProgress?: (news: News) => void;
}

export class Channel {
  private thread?: Thread;
  private weights?: URL;
  private onReply?: (reply: Reply) => void;
  private queue: Promise<unknown> = Promise.resolve();
  private closing = new AbortController();

  constructor(
    private readonly host: Host,
    private readonly tableMegabytes: number,
  ) {}

  /** Calls are answered in the order in which they were made. */
  call<Result, News = never>(request: unknown, options: CallOptions<News> = {}): Promise<Result> {
    const signals = [this.closing.signal, ...(options.signal ? [options.signal] : [])];
    const turn = this.queue;
    const answer = unlessAborted(signals, async () => {
      await turn;
      const weights = options.rule && weightsOf(options.rule);
      const [compiled, bytes] = await Promise.all([
        this.host.files.compiled(),
        weights && this.host.files.read(weights),
      ]);
      if (weights && weights !== this.weights) {
        const load = { package: { weights: { tableMegabytes: this.tableMegabytes } } };
        await this.send(compiled, load, signals, { file: bytes });
        this.weights = weights;
      }
      return this.send(compiled, request, signals, options);
    });
    this.queue = Promise.allSettled([turn, answer]);
    return answer as Promise<Result>;
  }

  /** Ends the worker, and rejects every call that is not answered. A later call starts another. */
  close(): void {
    this.closing.abort();
    this.closing = new AbortController();
    this.endThread();
  }

  private async send<News>(
    compiled: WebAssembly.Module,
    request: unknown,
    signals: AbortSignal[],
    { file = new Uint8Array(), onProgress }: CallOptions<News>,
  ): Promise<unknown> {
    const reply = await unlessAborted(
      signals,
      () =>
        new Promise<Reply>((resolve) => {
          this.onReply = (reply) =>
            "progress" in reply ? onProgress?.(reply.progress as News) : resolve(reply);
          this.thread ??= this.startThread();
          this.thread.setBusy(true);
          this.thread.post({ compiled, request, file });
        }),
      () => this.endThread(),
    );
    this.thread?.setBusy(false);
    if (reply.isBroken) this.endThread();
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply.result;
  }

  /** A worker that has been ended may still have replies on their way. They are dropped. */
  private startThread(): Thread {
    const thread = this.host.startThread(
      (reply) => this.thread === thread && this.onReply?.(reply),
    );
    return thread;
  }

  private endThread(): void {
    this.thread?.terminate();
    [this.thread, this.weights] = [undefined, undefined];
  }
}

function weightsOf(rule: Rule): URL {
  if (Object.hasOwn(WEIGHTS, rule)) return WEIGHTS[rule];
  throw new Error(`the rules are ${Object.keys(WEIGHTS).join(", ")}`);
}

/** Runs `work`, and rejects as soon as a signal aborts. It is not begun if one already has. */
function unlessAborted<T>(
  signals: AbortSignal[],
  work: () => Promise<T>,
  onAbort?: () => void,
): Promise<T> {
  return new Promise((resolve, reject) => {
    for (const signal of signals) signal.throwIfAborted();
    const abort = ({ target }: Event): void => {
      onAbort?.();
      stopListening();
      reject((target as AbortSignal).reason);
    };
    const stopListening = (): void => {
      for (const signal of signals) signal.removeEventListener("abort", abort);
    };
    for (const signal of signals) signal.addEventListener("abort", abort);
    work().finally(stopListening).then(resolve, reject);
  });
}
