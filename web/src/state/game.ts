// The game on the board: its tree of moves, the current position, and the match state if it is a
// game against the engine.

import { batch, computed, signal } from "@preact/signals";
import { type Cell, capital, type Grid, withNames } from "../board/cells";
import { Channel } from "../engine/channel";
import type { Match, MatchView, StudyView, Turn } from "../engine/types";
import { complain, tell } from "./notice";
import { settings } from "./settings";
import { keep, newTicket, type Ticket, take } from "./shelf";

export type Tab = "play" | "analyse" | "review" | "files";

/** A tree with more nodes is not stored, because that would take seconds after every change. */
const MOST_NODES_KEPT = 200_000;
const PLACE_KEY = "fivefold place 1";

/** The worker that holds the tree and applies the rules. It never searches and is never stopped. */
export const desk = new Channel();
export const tab = signal<Tab>("play");
export const study = signal<StudyView>();
export const match = signal<{ game: Match; view: MatchView }>();
/** Increases whenever a different game is put on the board. */
export const gameNumber = signal(0);

export const path = computed<Turn[]>(() => lineOf(study.value).slice(0, study.value?.at));
export const grid = computed<Grid>(() => ({
  width: study.value?.width ?? 15,
  height: study.value?.height ?? 15,
  rows: settings.value.rows,
}));

let ticket = newTicket();

export function lineOf(view?: StudyView): Turn[] {
  return view?.line.map(({ move }) => move) ?? [];
}

export function ask(request: object, file?: ArrayBuffer): Promise<StudyView> {
  return desk.call({ study: request }, file);
}

/** Puts another game on the board. If the request is refused, the old one stays. */
export async function replaceGame(request: object, file?: ArrayBuffer): Promise<void> {
  const view = await ask(request, file);
  ticket = newTicket();
  show(view, undefined);
  const isTooLarge = view.nodes > MOST_NODES_KEPT;
  tell(
    [
      ...view.notes,
      isTooLarge ? "It is too large to be kept in the browser: save it to keep your changes." : "",
    ]
      .join(" ")
      .trim(),
  );
  await save();
}

/** Applies a request to the tree, and stores the game unless only the position changed. */
export async function edit(request: object): Promise<void> {
  const before = study.value;
  study.value = await ask(request);
  const hasOnlyMoved = "path" in request && study.value.nodes === before?.nodes;
  await (hasOnlyMoved ? rememberPlace() : save());
}

export function goTo(path: Turn[]): Promise<void> {
  return edit({ op: "go", path, isMain: false });
}

export async function playOn(cell: Cell, from: Turn[] = path.value): Promise<void> {
  const named = (problem: Error): never => {
    throw new Error(withNames(problem.message, grid.value));
  };
  await goTo([...from, cell]).catch(named);
}

export async function save(): Promise<void> {
  const view = study.value;
  if (view && view.nodes <= MOST_NODES_KEPT && (view.nodes > 1 || view.comment !== "")) {
    const contents = {
      title: titleOf(view),
      sgf: await desk.call<string>({ study: { op: "tree" } }),
      path: path.value,
      match: match.value?.game,
    };
    try {
      ticket = await keep(ticket, contents);
    } catch {
      complain("this browser does not let the game be stored. Save it as a file to keep it");
    }
  }
  rememberPlace();
}

/** Puts a stored game on the board. Returns false if there is no game with this id. */
export async function restore(id: string, at?: Turn[]): Promise<boolean> {
  const kept = await take(id);
  if (!kept) return false;
  const played = kept.match && {
    game: kept.match,
    view: await desk.call<MatchView>({ match: { game: kept.match } }),
  };
  await ask(
    { op: "open", name: "game.sgf", rule: "freestyle", rows: "top" },
    new TextEncoder().encode(kept.sgf).buffer,
  );
  ticket = { id, revision: kept.revision };
  show(await ask({ op: "go", path: at ?? kept.path, isMain: false }), played);
  rememberPlace();
  return true;
}

/** What this tab showed before a reload. */
export function rememberedPlace(): (Pick<Ticket, "id"> & { path: Turn[]; tab: Tab }) | null {
  return JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
}

export function rememberPlace(): void {
  try {
    sessionStorage.setItem(
      PLACE_KEY,
      JSON.stringify({ id: ticket.id, path: path.peek(), tab: tab.peek() }),
    );
  } catch {
    // Without session storage, a reload shows the latest stored game.
  }
}

function show(view: StudyView, played: typeof match.value): void {
  batch(() => {
    study.value = view;
    match.value = played;
    gameNumber.value += 1;
  });
}

function titleOf({ black, white, rule, nodes }: StudyView): string {
  const players = black || white ? `${black ?? "Black"} – ${white ?? "White"}, ` : "";
  return capital(`${players}${rule}, ${match.value?.view.stones.length ?? nodes - 1} moves`);
}
