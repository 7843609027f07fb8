// The games, studies and collections in this browser's IndexedDB. Nothing leaves the device.

import { signal } from "@preact/signals";
import { createStore, delMany, get, setMany, update, values } from "idb-keyval";
import type { Document } from "../model/action";
import { ask } from "../model/engine";
import { tell } from "../model/notices";
import { t } from "../text/translate";

/** The collection of the player's own games. It is made anew each time, and is neither listed nor exported. */
export const OWN_GAMES = "own games";
export const DAYS_IN_THE_BIN = 30;
const DAY = 86_400_000;
const VERSION = 3;
/** A ticket remembers a few revisions, because a reload may cut off the last write. */
const REVISIONS_KNOWN = 4;

const store = createStore("fivefold", "games");

export interface Stored extends Document {
  /** A random number, which is new for each write. */
  revision: number;
  time: number;
  /** When it was put in the bin. */
  deleted?: number;
}

export interface Writes {
  /** For each document of this tab: where it is stored, and the revisions that the tab has seen. */
  tickets: Record<string, { id: string; revisions: number[] }>;
  /** The latest version of each document that is not stored yet. */
  pending: Record<string, Document>;
}

/** The stored documents, the latest first. */
export const shelf = signal<Stored[]>([]);
/** The stored objects that this version cannot read. They are left as they are, and exported. */
export const unreadable = signal<object[]>([]);
/** Whether the browser has promised not to clear the storage. */
export const isPersistent = signal(false);

export const writes: Writes = { tickets: {}, pending: {} };

let queue: Promise<void> = Promise.resolve();
let hasAskedToPersist = false;

/** Runs the store's tasks one after the other. */
function inTurn(task: () => Promise<void>): Promise<void> {
  queue = queue.then(task).catch(() => tell({ text: t("notice.notStored"), isProblem: true }));
  return queue;
}

export function keep(document: Document): void {
  writes.pending[document.id] = document;
  void inTurn(async () => {
    if (writes.pending[document.id] !== document) return;
    await write(document);
    if (writes.pending[document.id] === document) delete writes.pending[document.id];
    if (!hasAskedToPersist) void askToPersist();
  });
}

/** If another tab has changed the document meanwhile, this version is stored beside that one. */
async function write(document: Document): Promise<void> {
  const { id, revisions } = writes.tickets[document.id] ?? { id: document.id, revisions: [] };
  const stored = { ...document, id, revision: Math.random(), time: Date.now() };
  writes.tickets[document.id] = {
    id,
    revisions: [stored.revision, ...revisions].slice(0, REVISIONS_KNOWN),
  };
  let isForeign = false;
  const replace = (old?: Stored): Stored => {
    isForeign = old !== undefined && !revisions.includes(old.revision);
    return old && isForeign ? old : stored;
  };
  await update(id, replace, store);
  if (!isForeign) return;
  writes.tickets[document.id] = { id: newId(), revisions: [] };
  tell({ text: t("notice.otherTab") });
  await write(document);
}

/** Notes that the tab now works on this version of a document. */
export function adopt({ id, revision }: Stored): void {
  writes.tickets[id] = { id, revisions: [revision] };
}

/** Takes up the writes of the page that was here before a reload. */
export function resumeWrites({ tickets, pending }: Writes): Promise<void> {
  writes.tickets = tickets;
  Object.values(pending).forEach(keep);
  return queue;
}

export async function askToPersist(): Promise<void> {
  hasAskedToPersist = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** Reads the store. Documents of earlier versions are converted, and the bin's oldest are removed. */
export function refreshShelf(): Promise<void> {
  return inTurn(async () => {
    const all = await values<Stored>(store);
    const converted = all.map((it) => (it.version === VERSION ? [it] : upgraded(it)));
    const changed = converted.flatMap((it, index) => (it?.[0] === all[index] ? [] : (it ?? [])));
    await setMany(
      changed.map((it) => [it.id, it]),
      store,
    );
    const isExpired = ({ deleted }: Stored): boolean =>
      deleted !== undefined && deleted < Date.now() - DAYS_IN_THE_BIN * DAY;
    const readable = converted.flatMap((it) => it ?? []);
    await delMany(
      readable.filter(isExpired).map(({ id }) => id),
      store,
    );
    shelf.value = readable
      .filter((it) => !isExpired(it))
      .sort((one, other) => other.time - one.time);
    unreadable.value = all.filter((_, index) => converted[index] === undefined);
    isPersistent.value = (await navigator.storage?.persisted?.()) ?? false;
  });
}

/** A stored object of any version in today's form, or `undefined` if it cannot be read. */
export function upgraded(old: Stored): Stored[] | undefined {
  try {
    const [time, deleted] = [Number(old.time) || Date.now(), Number(old.deleted) || undefined];
    return ask<Document[]>({ upgrade: old }).map((it) => ({
      ...it,
      revision: Math.random(),
      time,
      deleted,
    }));
  } catch {
    return undefined;
  }
}

export async function setDeleted(id: string, isDeleted: boolean): Promise<void> {
  await inTurn(async () => {
    if ((await get(id, store)) === undefined) return;
    const deleted = isDeleted ? Date.now() : undefined;
    await update<Stored>(id, (old) => ({ ...(old as Stored), deleted }), store);
  });
  await refreshShelf();
}

/** Adds documents from a backup, and returns how many were new. Nothing is replaced. */
export async function addAll(documents: Stored[]): Promise<number> {
  await refreshShelf();
  const contents = ({ kind, name, sgf, time }: Stored): string =>
    JSON.stringify([kind, name, time, sgf]);
  const known = new Set(shelf.value.filter((it) => !it.deleted).map(contents));
  const ids = new Set(shelf.value.map(({ id }) => id));
  const fresh = documents
    .filter((it) => !known.has(contents(it)) && !(it.deleted && ids.has(it.id)))
    .map((it) => (ids.has(it.id) ? { ...it, id: newId() } : it));
  await setMany(
    fresh.map((it) => [it.id, it]),
    store,
  );
  await refreshShelf();
  void askToPersist();
  return fresh.filter((it) => !it.deleted && !it.summary.isBlank).length;
}

function newId(): string {
  return `${Date.now()}-${Math.floor(Math.random() * 2 ** 48)}`;
}
