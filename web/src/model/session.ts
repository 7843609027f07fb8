// Starting a tab: where it was before a reload, or else the latest stored work, and then any link.

import { settings } from "../store/settings";
import {
  adopt,
  OWN_GAMES,
  refreshShelf,
  resumeWrites,
  shelf,
  type Writes,
  writes,
} from "../store/shelf";
import { storedProgress } from "../store/training";
import type { Action } from "./action";
import { followAddress } from "./address";
import { ask } from "./engine";
import { openLink } from "./files";
import { actInBackground, send, view } from "./model";

const KEY = "fivefold session 1";

interface Session {
  app: { coach: { id: string } | null };
  writes: Writes;
  /** What followed the `#` in the address. */
  fields: string;
}

export async function startSession(): Promise<void> {
  const session = takeSession();
  if (session) await resumeWrites(session.writes);
  await refreshShelf();
  const progress = await storedProgress();
  const isResumed = session !== undefined && resume(session);
  if (!isResumed) openLatest();
  actInBackground({ train: { progress } });
  const fields = location.hash.slice(1);
  if (fields !== "" && !(isResumed && fields === session.fields)) openLink(fields);
  followAddress();
  addEventListener("pagehide", saveSession);
  addEventListener(
    "beforeunload",
    (event) => view.value?.hasUnstoredEdits && event.preventDefault(),
  );
  document.addEventListener("visibilitychange", () =>
    document.hidden ? saveSession() : comeBack(),
  );
}

/** Takes in what other tabs have stored meanwhile. */
async function comeBack(): Promise<void> {
  takeSession();
  await refreshShelf();
  actInBackground({ train: { progress: await storedProgress() } });
}

function resume({ app, writes }: Session): boolean {
  const id = app.coach && (writes.tickets[app.coach.id]?.id ?? app.coach.id);
  return succeeds({ resume: { session: app, collection: shelf.value.find((it) => it.id === id) } });
}

/** Opens the latest game against the engine, and then whatever was changed last. */
function openLatest(): void {
  const { rule, size, colour, level, openingRule, puzzleRule, puzzleDifficulty } = settings.value;
  succeeds({ newGame: { rule, size, colour, level, openingRule: openingRule || null } });
  succeeds({
    train: { filter: { rule: puzzleRule, difficulty: Number(puzzleDifficulty) || null } },
  });
  const usable = shelf.value.filter(
    (it) => !it.deleted && !it.summary.isBlank && it.id !== OWN_GAMES,
  );
  const latest = [
    usable.find(({ kind }) => kind === "played"),
    usable.find(({ kind }) => kind === "game" || kind === "study"),
  ];
  for (const stored of usable.toReversed().filter((it) => latest.includes(it))) {
    adopt(stored);
    succeeds({ openDocument: stored });
  }
}

function succeeds(action: Action): boolean {
  try {
    return send(action).notices.length === 0;
  } catch {
    return false;
  }
}

function saveSession(): void {
  try {
    const session: Session = { app: ask("session"), writes, fields: location.hash.slice(1) };
    sessionStorage.setItem(KEY, JSON.stringify(session));
  } catch {
    // Without a session, a reload shows the latest stored work.
  }
}

/** A session is removed when it is read, so that a crash cannot bring back an outdated one. */
function takeSession(): Session | undefined {
  try {
    const text = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
