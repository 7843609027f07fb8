// The searching worker. A search cannot hear messages, and shared memory would need special headers,
// so one that is no longer wanted is stopped by throwing its worker away.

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
  /** A wait before the search, so that stepping through a game does not start one for each move. */
  delay?: number;
}

/** What the engine is busy with. */
export const task = signal<Task>();

let current: { channel: Channel; weights: ArrayBuffer } | undefined;
let latest: object | undefined;

/** Stops any other search. If this one is stopped in turn, it fails with `Stopped`. */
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

function channelWith(weights: ArrayBuffer): Channel {
  if (current?.weights === weights && !current.channel.isClosed) return current.channel;
  current?.channel.close(new Stopped());
  const channel = new Channel();
  const request = { think: { op: "weights", tableMegabytes: TABLE_MEGABYTES } };
  channel.call(request, weights).catch((problem: Error) => channel.close(problem));
  current = { channel, weights };
  return channel;
}
