// The worker that searches. A running search cannot receive messages, and shared memory would need
// special HTTP headers, so a search is stopped by terminating its worker.

import { signal } from "@preact/signals";
import { Channel, Stopped } from "./channel";
import type { Rule } from "./types";
import { weightsOf } from "./weights";

const TABLE_MEGABYTES = 32;

export type Task = "move" | "hint" | "analysis" | "solving" | "review";

interface Question<News> {
  task: Task;
  rule: Rule;
  request: object;
  onProgress?: (news: News) => void;
  /** Milliseconds to wait first, so that stepping through a game does not search every move. */
  delay?: number;
}

/** What the engine is busy with. */
export const task = signal<Task>();

let current: { channel: Channel; weights: ArrayBuffer } | undefined;
let latest: object | undefined;

/** Stops any running search and starts this one. Rejects with `Stopped` if it is cancelled. */
export async function think<Result, News = never>(question: Question<News>): Promise<Result> {
  stop();
  latest = question;
  task.value = question.task;
  try {
    const pause = new Promise((resolve) => setTimeout(resolve, question.delay));
    const [weights] = await Promise.all([weightsOf(question.rule), pause]);
    if (latest !== question) throw new Stopped();
    const channel = channelWith(weights);
    return await channel.call<Result, News>(
      { think: question.request },
      undefined,
      question.onProgress,
    );
  } finally {
    if (latest === question) task.value = undefined;
  }
}

export function stop(): void {
  latest = undefined;
  task.value = undefined;
  if (current?.channel.isBusy) current.channel.close(new Stopped());
}

/** Returns a worker that has these weights loaded, reusing the current worker if possible. */
function channelWith(weights: ArrayBuffer): Channel {
  if (current?.weights === weights && !current.channel.isClosed) return current.channel;
  current?.channel.close(new Stopped());
  const channel = new Channel();
  const request = { think: { op: "weights", tableMegabytes: TABLE_MEGABYTES } };
  channel.call(request, weights).catch((problem: Error) => channel.close(problem));
  current = { channel, weights };
  return channel;
}
