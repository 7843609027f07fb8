import { signal } from "@preact/signals";
import { capital } from "../board/cells";
import { Stopped } from "../engine/channel";

/** The message that is shown to the user, if any. */
export const notice = signal<{ text: string; isProblem: boolean }>();

export function tell(text: string): void {
  notice.value = text === "" ? undefined : { text, isProblem: false };
}

export function complain(problem: unknown): void {
  if (problem instanceof Stopped) return;
  const text = problem instanceof Error ? problem.message : String(problem);
  // Capitalise the message, unless it begins with a cell such as h8.
  notice.value = { text: /^.\d/.test(text) ? text : capital(text), isProblem: true };
}

let queue: Promise<void> = Promise.resolve();

/** Queues a change to the game, so that it starts only after the previous one has finished. */
export function inTurn(change: () => Promise<void>): void {
  queue = queue.then(change).catch(complain);
}
