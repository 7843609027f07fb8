// The player's progress with each puzzle. Each has its own entry, so two tabs cannot undo each other.

import { createStore, update, values } from "idb-keyval";
import type { Progress } from "../model/action";
import { tell } from "../model/notices";
import { t } from "../text/translate";

const store = createStore("fivefold training", "progress 1");

export function storedProgress(): Promise<Progress[]> {
  return values<Progress>(store).catch(() => []);
}

/** Stores the progress, unless the stored one is from a later try. */
export function keepProgress(progress: Progress): Promise<void> {
  const later = (old?: Progress): Progress => (old && old.time > progress.time ? old : progress);
  return update(progress.id, later, store).catch(() =>
    tell({ text: t("notice.notStored"), isProblem: true }),
  );
}
