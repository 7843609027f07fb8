// Sends actions to the model, and carries out what it replies. An action takes effect before `act`
// returns, so two can never overlap.

import { batch, computed, signal } from "@preact/signals";
import { WEIGHTS } from "fivefold/internal";
import type { Grid } from "../board/cells";
import { settings } from "../store/settings";
import { keep } from "../store/shelf";
import { keepProgress } from "../store/training";
import { t } from "../text/translate";
import { messageOf } from "../text/words";
import type { Action, Reply } from "./action";
import { ask, host } from "./engine";
import { followJobs, type Listener, WORKERS } from "./jobs";
import { dismiss, dismissAll, messages, tell } from "./notices";
import type { View } from "./view";

/** The number of cells on the largest board. */
const ALL_LINES = 484;

export const view = signal<View>();

export const grid = computed<Grid>(() => ({
  width: view.value?.position?.width ?? 15,
  height: view.value?.position?.height ?? 15,
  rows: settings.value.rows,
}));

/** Carries out something that the player has done. Gives no reply if the request was malformed. */
export function act(action: Action, file?: Uint8Array): Reply | undefined {
  return batch(() => {
    dismissAll();
    return actInBackground(action, file);
  });
}

/** Like `act`, but leaves the messages that are shown. */
export function actInBackground(action: Action, file?: Uint8Array): Reply | undefined {
  try {
    const reply = send(action, file);
    for (const notice of reply.notices.filter(({ kind }) => kind !== "needsEncoding")) {
      const undo = notice.kind === "deleted" ? () => void act("undo") : undefined;
      tell({ ...messageOf(notice, grid.value), undo });
    }
    return reply;
  } catch (problem) {
    complain(problem);
    return undefined;
  }
}

/** Carries out an action without showing its notices. */
export function send(action: Action, file?: Uint8Array): Reply {
  const reply = ask<Reply>({ act: { action, context: context() } }, file);
  view.value = reply.view;
  reply.documents.forEach(keep);
  reply.progress.forEach(keepProgress);
  followJobs(reply.jobs, listener);
  return reply;
}

export function complain(problem: unknown): void {
  const detail = problem instanceof Error ? problem.message : String(problem);
  tell({ text: t("notice.failed"), detail, isProblem: true });
}

const listener: Listener = {
  onAnswer(job, answer, isFinal) {
    if (isFinal)
      messages.value.filter(({ text }) => text === t("notice.thinking")).forEach(dismiss);
    actInBackground({ answer: { job, answer, isFinal } });
  },
  onFailure: complain,
};

function context(): object {
  const [{ level, rows, lines }, now] = [settings.value, new Date()];
  return {
    now: now.getTime(),
    today: localDate(now),
    seed: Math.floor(Math.random() * 2 ** 48),
    workers: WORKERS,
    level,
    rows,
    lines: lines === "all" ? ALL_LINES : Number(lines),
  };
}

/** Such as `2027-01-31`. */
export function localDate(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// Fetches the weights as soon as their rule is on the board, so that the first search does not wait.
computed(() => view.value?.position?.rule).subscribe((rule) => {
  if (rule) host.files.read(WEIGHTS[rule]).catch(() => undefined);
});
