import { signal } from "@preact/signals";
import { capital } from "../board/cells";
import { Stopped } from "../engine/channel";

/** The latest word to the user. */
export const notice = signal<{ text: string; isProblem: boolean }>();

export function tell(text: string): void {
  notice.value = text === "" ? undefined : { text, isProblem: false };
}

export function complain(problem: unknown): void {
  if (problem instanceof Stopped) return;
  const text = problem instanceof Error ? problem.message : String(problem);
  // A sentence may begin with a cell, such as h8.
  notice.value = { text: /^.\d/.test(text) ? text : capital(text), isProblem: true };
}

let queue: Promise<void> = Promise.resolve();

/** Changes to the game are made one after another, so each begins from what the last one left. */
export function inTurn(change: () => Promise<void>): void {
  queue = queue.then(change).catch(complain);
}
