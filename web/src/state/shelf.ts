// The games that are stored in this browser's IndexedDB. Nothing leaves the device.

import { signal } from "@preact/signals";
import { createStore, del, get, update, values } from "idb-keyval";
import type { Match, Turn } from "../engine/types";

/** The version of the stored format. `take` migrates games from version 1. */
const VERSION = 2;
const store = createStore("fivefold", "games");

export interface Contents {
  title: string;
  /** The whole tree. */
  sgf: string;
  path: Turn[];
  match?: Match;
}

/** The id of the stored game that a tab is working on, and the last revision it has seen. */
export interface Ticket {
  id: string;
  revision: number;
}

export interface Kept extends Contents, Ticket {
  version: number;
  time: number;
}

/** The stored games, newest first. */
export const shelf = signal<Kept[]>([]);

export function newTicket(): Ticket {
  return { id: `${Date.now()}-${Math.random()}`, revision: 0 };
}

export async function refreshShelf(): Promise<void> {
  shelf.value = (await values<Kept>(store)).sort((first, second) => second.time - first.time);
}

export async function take(id: string): Promise<Kept | undefined> {
  const kept = await get<Kept>(id, store);
  if (kept && kept.version > VERSION)
    throw new Error("that game was stored by a later Fivefold: reload the page");
  return kept?.version === 1 ? migrated(kept) : kept;
}

/**
 * Converts a game from version 1, which did not store undone turns, and recorded a resignation as a
 * flag instead of a turn.
 */
function migrated({ match, ...kept }: Kept & { match?: { hasResigned?: boolean } }): Kept {
  if (!match) return kept;
  const { rule, size, colour, level, openingRule, start, turns, hasResigned } = match;
  const allTurns = hasResigned ? [...turns, ["resign"]] : turns;
  return {
    ...kept,
    match: { rule, size, colour, level, openingRule, start, turns: allTurns, undone: 0 },
  };
}

/**
 * Stores a game and returns its new ticket. If another tab has changed the game meanwhile, both
 * versions are kept, and this one gets a new id.
 */
export async function keep(ticket: Ticket, contents: Contents): Promise<Ticket> {
  const next = { id: ticket.id, revision: ticket.revision + 1 };
  let isOutdated = false;
  await update<Kept>(
    ticket.id,
    (old) => {
      isOutdated = old !== undefined && old.revision !== ticket.revision;
      return old && isOutdated ? old : { ...contents, ...next, version: VERSION, time: Date.now() };
    },
    store,
  );
  return isOutdated ? keep(newTicket(), contents) : next;
}

export async function discard(id: string): Promise<void> {
  await del(id, store);
  await refreshShelf();
}
