// The types of the JSON that is exchanged with the Rust code in `src/web`.

import type { Cell, Colour } from "../board/cells";
import type { Stone } from "../board/scene";

export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
/** A cell, `pass`, or a set-up, whose name begins with `setup`. */
export type Turn = string;
/** A cell, a number of fifth moves, `keep`, `swap`, `more` or `resign`. */
export type Action = string;

export interface Position {
  rule: Rule;
  width: number;
  height: number;
  stones: Stone[];
  toMove: Colour;
  bans: Cell[];
  five: Cell[];
  isOver: boolean;
  opening: string | null;
}

export interface StudyView extends Position {
  /** The moves that lead to the current position, followed by the main line from there. */
  line: { move: Turn; others: Turn[]; comment: string }[];
  /** How many moves of `line` have been played. */
  at: number;
  comment: string;
  /** Comments on the same position where it is reached by another order of moves. */
  elsewhere: string;
  known: {
    moves: { move: Cell; label: string; value: string | null }[];
    labels: { cell: Cell; label: string }[];
  };
  black: string | null;
  white: string | null;
  summary: string | null;
  /** The moves up to the current position, as SGF. */
  sgf: string;
  nodes: number;
  notes: string[];
}

/** A game against the engine, as it is stored. The Rust side replays it for each request. */
export interface Match {
  rule: Rule;
  size: string;
  colour: Colour;
  level: string;
  openingRule: string | null;
  start: Turn[];
  turns: Action[][];
  /** How many of the last turns have been taken back, and can be redone. */
  undone: number;
}

export type Step = { turn: Action[] } | "undo" | "redo";

/** How a match stands, or what its opening rule asks of the player. */
export type Status =
  | { kind: "resigned" | "won" | "lost" | "full" | "thinking" | "move" | "pick" }
  | { kind: "foul"; ban: string }
  /** `square` is the side of the central square that the stone must be in. */
  | { kind: "place"; stone: number; colour: Colour; square: number | null }
  | { kind: "choose"; colour: Colour; third: "stones" | "offers" | null }
  | { kind: "declare"; most: number }
  | { kind: "offer"; number: number; of: number };

/** Something that the engine did, and the cell, colour or number that it is about. */
export interface Deed {
  kind: "plays" | "places" | "offers" | "picks" | "keeps" | "swaps" | "defers" | "declares";
  object: string;
}

export interface Advice {
  actions: Action[];
  score: string | null;
}

export interface MatchView extends Position, Pick<Match, "turns" | "undone"> {
  canUndo: boolean;
  path: Turn[];
  /** How many of the first stones a review does not grade. */
  preset: number;
  human: Colour;
  isHumansTurn: boolean;
  winner: Colour | null;
  status: Status;
  /** What the engine has done since the player last acted. */
  deeds: Deed[];
  offers: Cell[];
}

export interface Line {
  move: Cell;
  score: string;
  win_chance: number;
  line: Cell[];
}

export interface Lines {
  depth: number;
  nodes: number;
  seconds: number;
  lines: Line[];
}

export interface Solution {
  result: "win" | "loss" | "none" | "unknown";
  plies: number | null;
  line: Cell[];
  moves: Cell[];
  complete: boolean;
}

export function isSetUp(turn: Turn): boolean {
  return turn.startsWith("setup");
}

export function sizeOf({ width, height }: Position): string {
  return width === height ? String(width) : `${width}x${height}`;
}
