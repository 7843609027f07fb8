import { type Cell, type Colour, type Grid, opposite } from "./cells";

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

/** What each kind of mark means, as a screen reader says it. */
export const MEANINGS = {
  last: "last move",
  ban: "forbidden",
  slight: "inaccuracy",
  bad: "mistake",
  better: "better move",
  replaced: "move that was played",
  best: "best move",
  candidate: "candidate",
  loses: "loses",
  offer: "offered",
  known: "in the library",
  label: "label",
};

export interface Mark {
  cell: Cell;
  kind: keyof typeof MEANINGS;
  text?: string;
}

export function numbered(stones: Stone[]): Stone[] {
  return stones.map((stone, index) => ({ ...stone, number: index + 1 }));
}

/** The numbered stones of a previewed line, whose first move has the colour `first`. */
export function imagined(line: Cell[], first: Colour): Stone[] {
  const colourAt = (index: number): Colour => (index % 2 === 0 ? first : opposite(first));
  return numbered(line.map((cell, index) => ({ cell, colour: colourAt(index), isImagined: true })));
}

export function marked(cells: Cell[], kind: Mark["kind"]): Mark[] {
  return cells.map((cell) => ({ cell, kind }));
}
