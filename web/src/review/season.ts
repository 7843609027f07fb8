// One player's figures over many games. `docs/coach.md` explains the fields.

import type { Habit } from "fivefold";
import type { Colour } from "../board/cells";

/** What a list says about a game. */
export interface Heading {
  index: number;
  black: string | null;
  white: string | null;
  date: string | null;
}

export interface Skipped {
  file: string;
  problem: string;
}

export interface Tally {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface Player extends Tally {
  name: string;
  accuracy: number | null;
  counted_moves: number;
  worst_colour: Group | null;
  worst_opening: Group | null;
  habits: { habit: Habit; positions: { review: number; move: number }[] }[];
  colours: Group[];
  openings: Group[];
  played: Appearance[];
}

export interface Group extends Tally {
  colour: Colour;
  opening: string | null;
  reviews: number[];
}

export interface Appearance {
  review: number;
  colour: Colour;
  points: number | null;
  accuracy: number | null;
}

/** An accuracy says little about a player if fewer moves count. */
export const FEWEST_RATED_MOVES = 5;

/** The share of the points in percent, if any game has a result. */
export function scoreOf({ wins, draws, losses }: Tally): number | undefined {
  const finished = wins + draws + losses;
  return finished > 0 ? Math.round((100 * (wins + draws / 2)) / finished) : undefined;
}

export function shownScore(tally: Tally): string {
  const score = scoreOf(tally);
  return score === undefined ? "–" : `${score}%`;
}

export function shownAccuracy(accuracy: number | null): string {
  return accuracy === null ? "–" : `${Math.round(accuracy)}%`;
}

export function resultOf({
  points,
}: {
  points: number | null;
}): "won" | "lost" | "drawn" | "unfinished" {
  if (points === null) return "unfinished";
  return points === 0.5 ? "drawn" : points === 1 ? "won" : "lost";
}
