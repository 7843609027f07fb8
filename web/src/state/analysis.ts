// The engine's analysis and solution of the position on the board.

import { computed, signal } from "@preact/signals";
import { think } from "../engine/thinker";
import type { Lines, Solution, StudyView } from "../engine/types";
import { study } from "./game";

/** Analysis stops after five minutes, so that a forgotten tab does not drain a battery. */
const ANALYSING = { milliseconds: 300_000 };
const SOLVING = { milliseconds: 10_000 };
/** The number of cells on the largest board. */
const ALL_LINES = 484;

/** Each result is kept with its position's SGF, so it is never shown for another position. */
const found = signal<{ sgf: string; report: Lines }>();
const solved = signal<{ sgf: string; solution: Solution; foursOnly: boolean }>();

export const isAnalysing = signal(true);
export const lines = computed(() =>
  found.value?.sgf === study.value?.sgf ? found.value?.report : undefined,
);
export const solving = computed(() =>
  solved.value?.sgf === study.value?.sgf ? solved.value : undefined,
);

export async function analyse(
  { rule, sgf }: Pick<StudyView, "rule" | "sgf">,
  count: string,
): Promise<void> {
  const request = { op: "analyse", sgf, lines: Number(count) || ALL_LINES, limit: ANALYSING };
  const onProgress = (report: Lines): void => {
    found.value = { sgf, report };
  };
  solved.value = undefined;
  onProgress(await think({ task: "analysis", rule, request, onProgress, delay: 60 }));
}

export async function solve({ rule, sgf }: StudyView, foursOnly: boolean): Promise<void> {
  isAnalysing.value = false;
  solved.value = undefined;
  const request = { op: "solve", sgf, foursOnly, wantsAll: foursOnly, limit: SOLVING };
  solved.value = { sgf, foursOnly, solution: await think({ task: "solving", rule, request }) };
}
