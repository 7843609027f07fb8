import type { Cell, Colour, Grid } from "./cells";

/** Everything that the board draws. */
export interface Scene extends Grid {
  stones: Stone[];
  marks: Mark[];
  five: Cell[];
  /** Whether the board shows moves that were not played in the game. Its frame then changes. */
  isImagined?: boolean;
}

export interface Stone {
  cell: Cell;
  colour: Colour;
  number?: number;
  /** Whether the stone belongs to a previewed line, and was not played. */
  isImagined?: boolean;
}

/** Each kind has a text `mark.KIND`, which a screen reader says. */
export type MarkKind =
  | "last"
  | "ban"
  | "inaccuracy"
  | "mistake"
  | "blunder"
  | "better"
  | "replaced"
  | "best"
  | "good"
  | "fair"
  | "poor"
  | "loses"
  | "offer"
  | "known"
  | "label";

export interface Mark {
  cell: Cell;
  kind: MarkKind;
  text?: string;
}

/** Numbers the stones from 1, apart from the first `unnumbered`. */
export function numbered(stones: Stone[], unnumbered = 0): Stone[] {
  return stones.map((stone, index) =>
    index < unnumbered ? stone : { ...stone, number: index + 1 - unnumbered },
  );
}

/** Shows the last `count` stones as a line that was not played, numbered from 1. */
export function imagined(stones: Stone[], count: number): Stone[] {
  const real = stones.length - count;
  return numbered(stones, real).map((stone, index) => ({ ...stone, isImagined: index >= real }));
}

export function marked(cells: Cell[], kind: MarkKind): Mark[] {
  return cells.map((cell) => ({ cell, kind }));
}
