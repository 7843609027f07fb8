import type { Colour } from "../board/cells";
import type { Review } from "./review";

/** What `fivefold review --json` prints for many games. `docs/coach.md` explains the fields. */
export interface Season {
  skipped: { file: string; problem: string }[];
  puzzles_command: string | null;
  players: Player[];
  reviews: (Review & { file: string; game: number; games: number; date: string | null })[];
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
  habits: Habit[];
  colours: Group[];
  openings: Group[];
  played: Appearance[];
}

export interface Habit {
  habit: string;
  words: string;
  positions: { review: number; move: number }[];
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

/** Which part of the page is shown. It is kept in the address, so that Back and links work. */
export interface Route {
  player: number;
  review?: number;
  move?: number;
}

export function routeOf(hash: string): Route {
  const fields = new URLSearchParams(hash.slice(1));
  const number = (name: string): number | undefined =>
    /^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined;
  return { player: number("player") ?? 0, review: number("review"), move: number("move") };
}

export function linkTo(route: Route): string {
  const known = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(known.map(([name, value]) => [name, String(value)]))}`;
}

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
  return accuracy === null ? "–" : accuracy.toFixed(1);
}

export function resultOf({ points }: Appearance): "won" | "lost" | "drawn" | "unfinished" {
  if (points === null) return "unfinished";
  return points === 0.5 ? "drawn" : points === 1 ? "won" : "lost";
}

export function counted(count: number, word: string): string {
  return `${count} ${word}${count === 1 ? "" : "s"}`;
}
