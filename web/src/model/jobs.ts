// Runs the searches that the model lists, each in a worker. A search is tried until it is answered
// or no longer listed.

import { signal } from "@preact/signals";
import { Channel } from "fivefold/internal";
import { createStore, get, set } from "idb-keyval";
import type { Job } from "./action";
import { host, Offline } from "./engine";

const TABLE_MEGABYTES = 32;
/** Milliseconds before a search starts, so that stepping through a game does not search every move. */
const SETTLING = 40;
const RETRY = { offline: 3000, failed: 30_000 };

export const WORKERS = Math.min(4, navigator.hardwareConcurrency || 2);

/** Whether a search is waiting for a connection. */
export const isStalled = signal(false);

export interface Listener {
  onAnswer(job: string, answer: unknown, isFinal: boolean): void;
  onFailure(problem: unknown): void;
}

/** Finished reviews. They can be made again, so they are not exported. */
const answers = createStore("fivefold reviews", "answers 1");
const running = new Map<string, AbortController>();
/** The last one is used first, because it remembers the latest search. */
const idle: Channel[] = [];

export function followJobs(jobs: Job[], listener: Listener): void {
  for (const [key, controller] of running) {
    if (jobs.some(({ job }) => job === key)) continue;
    controller.abort();
    running.delete(key);
    isStalled.value = false;
  }
  for (const job of jobs.filter(({ job }) => !running.has(job))) {
    const controller = new AbortController();
    running.set(job.job, controller);
    void runUntilAnswered(job, controller.signal, listener);
  }
}

async function runUntilAnswered(job: Job, signal: AbortSignal, listener: Listener): Promise<void> {
  while (!signal.aborted) {
    try {
      const answer = (await keptAnswer(job)) ?? (await search(job, signal, listener));
      if (signal.aborted) return;
      running.delete(job.job);
      isStalled.value = false;
      listener.onAnswer(job.job, answer, true);
      return;
    } catch (problem) {
      if (signal.aborted) return;
      if (problem instanceof Offline) isStalled.value = true;
      else listener.onFailure(problem);
      await untilOnline(problem instanceof Offline ? RETRY.offline : RETRY.failed);
    }
  }
}

async function keptAnswer({ job, isWorthKeeping }: Job): Promise<unknown> {
  return isWorthKeeping ? get(job, answers).catch(() => undefined) : undefined;
}

async function search(job: Job, signal: AbortSignal, listener: Listener): Promise<unknown> {
  await new Promise((resolve) => setTimeout(resolve, SETTLING));
  const channel = idle.pop() ?? new Channel(host, TABLE_MEGABYTES);
  const onProgress = (news: unknown): void => {
    isStalled.value = false;
    listener.onAnswer(job.job, news, false);
  };
  try {
    const answer = await channel.call({ job: job.job }, { rule: job.rule, signal, onProgress });
    if (job.isWorthKeeping) await set(job.job, answer, answers).catch(() => undefined);
    return answer;
  } finally {
    idle.push(channel);
  }
}

/** Waits until the connection comes back, but no longer than `milliseconds`. */
function untilOnline(milliseconds: number): Promise<unknown> {
  const signal = AbortSignal.timeout(milliseconds);
  return new Promise((resolve) => {
    addEventListener("online", resolve, { signal });
    signal.addEventListener("abort", resolve);
  });
}
