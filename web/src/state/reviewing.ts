// The review of the game on the board.

import { batch, computed, signal } from "@preact/signals";
import type { Cell } from "../board/cells";
import { think } from "../engine/thinker";
import { isSetUp, type Turn } from "../engine/types";
import type { Review } from "../review/review";
import { firstPlace, latestMove, type Place, sideLine, type Walk } from "../review/walk";
import { desk, gameNumber, goTo, grid, lineOf, match, path, playOn, study } from "./game";

const FOR_EACH_MOVE = { milliseconds: 250 };

const latest = signal<{ game: number; turns: Turn[]; review: Review; isRough: boolean }>();
/** The place that the user has gone to. While it is unset, `firstPlace` picks the place. */
const place = signal<Place>();

/** The fraction of the review that is done. */
export const share = signal(0);
/** Whether the board shows a move that the user is trying out, instead of the game. */
export const isWhatIf = signal(false);
/** Whether only the quick first review is available so far. */
export const isRough = computed(() => latest.value?.isRough === true);

export const walk = computed<Walk | undefined>(() => {
  if (latest.value?.game !== gameNumber.value) return undefined;
  const { review } = latest.value;
  const goTo = (next: Place): void => {
    place.value = next;
  };
  return { review, grid: grid.value, place: place.value ?? firstPlace(review), goTo };
});

/** The moves to review or save: the match if there is one, or else the line on the board. */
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
  // Leave any better line that is being shown, because the full review may have changed it.
  batch(() => {
    latest.value = { game, turns, review, isRough: false };
    place.value &&= { ...place.value, better: 0 };
  });
}

/** Tries out the user's move in the position that the board shows. */
export async function tryMove(cell: Cell): Promise<void> {
  await playOn(cell, isWhatIf.value ? path.value : shownTurns());
  isWhatIf.value = true;
}

export async function leaveWhatIf(): Promise<void> {
  await goTo(latest.value?.turns ?? []);
  isWhatIf.value = false;
}

/** The path to the position that the review shows, including any moves of the better line. */
function shownTurns(): Turn[] {
  const [shown, turns] = [walk.value, latest.value?.turns ?? []];
  const reviewed = shown && latestMove(shown);
  if (!shown || !reviewed) return [];
  const [start, index] = [turns.findLastIndex(isSetUp) + 1, turns.lastIndexOf(reviewed.move)];
  // The stones of a set-up are all one turn, so the path ends after the whole set-up.
  if (index < start) return turns.slice(0, start);
  const before = turns.slice(0, index);
  return [
    ...before,
    ...(shown.place.better > 0 ? sideLine(shown).slice(0, shown.place.better) : [reviewed.move]),
  ];
}
