// Setting up a position, such as a puzzle, by placing stones in any order.

import { signal } from "@preact/signals";
import type { Cell, Colour } from "../board/cells";
import type { Stone } from "../board/scene";
import { sizeOf } from "../engine/types";
import { replaceGame, study } from "./game";

export interface Draft {
  stones: Stone[];
  brush: Colour;
  toMove: Colour;
}

/** The position so far, while one is being set up. */
export const draft = signal<Draft>();

export function beginSetUp(): void {
  draft.value = {
    stones: study.value?.stones ?? [],
    brush: "black",
    toMove: study.value?.toMove ?? "black",
  };
}

export function changeDraft(changes: Partial<Draft>): void {
  draft.value &&= { ...draft.value, ...changes };
}

/** Puts a stone on a free cell, or lifts the one that is there. */
export function toggleStone(cell: Cell): void {
  if (!draft.value) return;
  const { stones, brush } = draft.value;
  const others = stones.filter((stone) => stone.cell !== cell);
  changeDraft({
    stones: others.length < stones.length ? others : [...stones, { cell, colour: brush }],
  });
}

export async function finishSetUp(): Promise<void> {
  if (!draft.value || !study.value) return;
  const { stones, toMove } = draft.value;
  const cells = (colour: Colour): string =>
    stones.flatMap((stone) => (stone.colour === colour ? [stone.cell] : [])).join();
  const board = { rule: study.value.rule, size: sizeOf(study.value) };
  await replaceGame({
    op: "setUp",
    ...board,
    black: cells("black"),
    white: cells("white"),
    toMove,
  });
  draft.value = undefined;
}
