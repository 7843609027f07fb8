// What the engine makes of the position on the board.

import { computed, signal } from "@preact/signals";
import { think } from "../engine/thinker";
import type { Lines, Solution, StudyView } from "../engine/types";
import { study } from "./game";

/** Long enough for any position, and short enough to spare a forgotten phone's battery. */
const ANALYSING = { milliseconds: 300_000 };
const SOLVING = { milliseconds: 10_000 };
const ALL_LINES = 484;

/** Each answer with its position, so that none is ever shown for another. */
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
