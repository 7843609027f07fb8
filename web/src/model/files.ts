// Opening files, pasted text and links, and saving what is on the screen.

import { signal } from "@preact/signals";
import { pictureOf } from "../board/picture";
import { BACKUP_ENDING, backupFile, readBackup } from "../store/backup";
import { settings } from "../store/settings";
import { adopt, OWN_GAMES, type Stored, shelf } from "../store/shelf";
import { storedProgress } from "../store/training";
import { t } from "../text/translate";
import { act, complain, localDate, send, view } from "./model";
import { tell } from "./notices";
import type { BoardKind } from "./view";

const MOST_MEGABYTES = 64;
/** The page does not respond while it reads files, which is noticeable from so many bytes. */
const SLOW_TO_OPEN = 500_000;

/** Pasted text is a blob, which has no name. */
type Source = File | Blob;

/** The files that wait for the player to say which encoding their text is in. */
export const awaitingEncoding = signal<Source[]>();

/** The rule and the size that the player sees. */
export function boardInView(): BoardKind {
  const { rule, size } = view.value?.position ?? settings.value;
  return { rule, size };
}

export async function openFiles(
  sources: Source[],
  options: { encoding?: string; id?: string } = {},
): Promise<void> {
  const [first] = sources;
  try {
    if (first instanceof File && first.name.endsWith(BACKUP_ENDING)) return await restoreAll(first);
    const all = new Blob(sources);
    if (all.size > MOST_MEGABYTES << 20)
      return tell({ text: t("notice.tooLarge", { most: MOST_MEGABYTES }), isProblem: true });
    if (all.size > SLOW_TO_OPEN) await showBusy();
    const files = sources.map((it) => ({
      name: it instanceof File ? it.name : null,
      length: it.size,
    }));
    const bytes = new Uint8Array(await all.arrayBuffer());
    const reply = act({ openFiles: { ...boardInView(), ...options, files } }, bytes);
    if (reply?.notices.some(({ kind }) => kind === "needsEncoding"))
      awaitingEncoding.value = sources;
  } catch (problem) {
    complain(problem);
  }
}

/** Says that files are being opened, and waits until that is on the screen. */
function showBusy(): Promise<void> {
  tell({ text: t("open.busy") });
  return new Promise((resolve) => setTimeout(resolve, 50));
}

/** A link with `name=value` fields after its `#` is the app's own. Other text is a record. */
export function openText(text: string): void {
  const [, fields] = /^\s*https?:[^\s#]*#([^\s=]*=\S*)\s*$/.exec(text) ?? [];
  if (fields === undefined) void openFiles([new Blob([text])]);
  else openLink(fields);
}

/** Opens what follows the `#` of a link. */
export function openLink(fields: string): void {
  act({ openLink: Object.fromEntries(new URLSearchParams(fields)) });
}

/** A game against the engine that has been won or lost opens in its review. */
export function openStored(stored: Stored): void {
  adopt(stored);
  act({ openDocument: stored });
  if (stored.summary.hasWon !== null) act({ show: "review" });
}

/** The stored games against the engine that have moves, the oldest first. */
export function ownGames(): Stored[] {
  const isOwn = ({ kind, summary, deleted }: Stored): boolean =>
    kind === "played" && summary.count > 1 && !deleted;
  return shelf.value.filter(isOwn).toReversed();
}

export function coachOwnGames(): Promise<void> {
  shelf.value.filter(({ id }) => id === OWN_GAMES).forEach(adopt);
  return openFiles([new Blob(ownGames().map(({ sgf }) => sgf))], { id: OWN_GAMES });
}

/** The part of the link after its `#`, for what is on the screen. */
export function linkFields(): string {
  const fields = Object.entries(view.value?.link ?? {});
  return String(
    new URLSearchParams(fields.flatMap(([name, it]) => (it === null ? [] : [[name, it]]))),
  );
}

export function save(format: "sgf" | "psq"): void {
  const file = act({ save: format })?.download;
  if (file) download(`${stemOf(file.name)}.${format}`, new Blob([file.text]));
}

export async function savePicture(): Promise<void> {
  const drawing = document.querySelector<SVGSVGElement>(".board > svg");
  if (drawing) download(`${stemOf(null)}.png`, await pictureOf(drawing));
}

export async function exportAll(): Promise<void> {
  download(`${stemOf(null)}${BACKUP_ENDING}`, await backupFile());
}

async function restoreAll(file: File): Promise<void> {
  const added = await readBackup(file, (progress) => send({ train: { progress } }));
  if (!added) return tell({ text: t("notice.notABackup"), isProblem: true });
  send({ train: { progress: await storedProgress() } });
  act({ show: "games" });
  tell({ text: t("notice.imported", { count: added.documents }) });
  if (added.damaged > 0)
    tell({ text: t("notice.damaged", { count: added.damaged }), isProblem: true });
}

function stemOf(name: string | null): string {
  return name?.replace(/\.[a-z]{2,3}(\.gz)?$/i, "") ?? `fivefold-${localDate(new Date())}`;
}

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
