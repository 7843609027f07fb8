// One file with everything that the browser stores. `docs/web.md` describes it.

import type { Progress } from "../model/action";
import { change, type Settings, settings } from "./settings";
import { addAll, OWN_GAMES, refreshShelf, type Stored, shelf, unreadable, upgraded } from "./shelf";
import { keepProgress, storedProgress } from "./training";

export const BACKUP_ENDING = ".json";
const FORMAT = "Fivefold backup 1";

interface Backup {
  format: string;
  documents: Stored[];
  progress: Progress[];
  settings: Settings;
}

export async function backupFile(): Promise<Blob> {
  await refreshShelf();
  const backup: Backup = {
    format: FORMAT,
    documents: [
      ...shelf.value.filter(({ id }) => id !== OWN_GAMES),
      ...(unreadable.value as Stored[]),
    ],
    progress: await storedProgress(),
    settings: settings.value,
  };
  return new Blob([JSON.stringify(backup)], { type: "application/json" });
}

/**
 * Adds a backup's contents to the store, and counts the new documents and the damaged ones. `check`
 * throws if the training progress is malformed. Gives `undefined` for a file that is no backup.
 */
export async function readBackup(
  file: File,
  check: (progress: Progress[]) => void,
): Promise<{ documents: number; damaged: number } | undefined> {
  let backup: Backup;
  try {
    backup = JSON.parse(await file.text());
    if (backup.format !== FORMAT || !Array.isArray(backup.documents)) return undefined;
    check(backup.progress);
  } catch {
    return undefined;
  }
  const converted = backup.documents.map(upgraded);
  const documents = await addAll(converted.flatMap((it) => it ?? []));
  await Promise.all(backup.progress.map(keepProgress));
  change(backup.settings ?? {});
  return { documents, damaged: converted.filter((it) => it === undefined).length };
}
