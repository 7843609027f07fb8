// The review of the game on the board.

import { batch, computed, signal } from "@preact/signals";
import type { Cell } from "../board/cells";
import { think } from "../engine/thinker";
import { isSetUp, type Turn } from "../engine/types";
import type { Review } from "../review/review";
import { firstPlace, latestMove, type Place, type Walk } from "../review/walk";
import { desk, gameNumber, goTo, grid, lineOf, match, path, playOn, study } from "./game";

const FOR_EACH_MOVE = { milliseconds: 250 };

const latest = signal<{ game: number; turns: Turn[]; review: Review; isRough: boolean }>();
/** Until the reader moves, the place follows the losing move. */
const place = signal<Place>();

export const share = signal(0);
/** Whether the board shows the reader's own idea, in place of the game. */
export const isWhatIf = signal(false);
export const isRough = computed(() => latest.value?.isRough === true);

export const walk = computed<Walk | undefined>(() => {
  if (latest.value?.game !== gameNumber.value) return undefined;
  const { review } = latest.value;
  const goTo = (next: Place): void => {
    place.value = next;
  };
  return { review, grid: grid.value, place: place.value ?? firstPlace(review), goTo };
});

/** A match as it was played, or else the line on the board. */
export function gameTurns(): Turn[] {
  return match.value?.view.path ?? lineOf(study.value);
}

export function isUpToDate(): boolean {
  return walk.value !== undefined && latest.value?.turns.join() === gameTurns().join();
}

export async function startReview(): Promise<void> {
  const [turns, game, rule] = [gameTurns(), gameNumber.value, study.value?.rule];
  batch(() => {
    [latest.value, place.value, share.value] = [undefined, undefined, 0];
  });
  if (!rule || turns.length === 0) return;
  const { sgf } = await desk.call<{ sgf: string }>({ study: { op: "line", path: turns } });
  const onProgress = (news: { review?: Review; share?: number }): void => {
    if (news.review) latest.value = { game, turns, review: news.review, isRough: true };
    share.value = news.share ?? 0;
  };
  const request = { op: "review", sgf, limit: FOR_EACH_MOVE };
  const review: Review = await think({ task: "review", rule, request, onProgress });
  // The better line that was being read may be gone.
  batch(() => {
    latest.value = { game, turns, review, isRough: false };
    place.value &&= { ...place.value, better: 0 };
  });
}

/** Plays a move of the reader's own, from whatever the board shows. */
export async function tryMove(cell: Cell): Promise<void> {
  await playOn(cell, isWhatIf.value ? path.value : shownTurns());
  isWhatIf.value = true;
}

export async function leaveWhatIf(): Promise<void> {
  await goTo(latest.value?.turns ?? []);
  isWhatIf.value = false;
}

function shownTurns(): Turn[] {
  const [shown, turns] = [walk.value, latest.value?.turns ?? []];
  const judged = shown && latestMove(shown);
  if (!shown || !judged) return [];
  const [start, index] = [turns.findLastIndex(isSetUp) + 1, turns.lastIndexOf(judged.move)];
  // A stone of a set-up is no turn of its own.
  if (index < start) return turns.slice(0, start);
  const before = turns.slice(0, index);
  return [
    ...before,
    ...(shown.place.better > 0 ? judged.line.slice(0, shown.place.better) : [judged.move]),
  ];
}
