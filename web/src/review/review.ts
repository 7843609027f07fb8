import { type Cell, type Colour, capital, type Rows } from "../board/cells";

/** What `fivefold review --json` prints. `docs/study.md` explains the fields. */
export interface Review {
  rule: string;
  rule_assumed: boolean;
  width: number;
  height: number;
  rows: Rows;
  black: string | null;
  white: string | null;
  opening: string | null;
  summary: string;
  notes: string[];
  winning_line: Cell[];
  losing_move: number | null;
  moves: Judged[];
}

export interface Judged {
  number: number;
  colour: Colour;
  move: Cell;
  score: string;
  win_chance: number;
  black_win_chance: number;
  best: Cell;
  best_score: string;
  best_win_chance: number;
  line: Cell[];
  verdict: string;
  preset: boolean;
}

export function faultsOf(judged: Judged, review: Review): string[] {
  const named = ["best", "fine"].includes(judged.verdict) ? [] : [judged.verdict];
  return judged.number === review.losing_move ? [...named, "lost the game"] : named;
}

export function severityOf(judged: Judged, review: Review): "slight" | "bad" | undefined {
  const faults = faultsOf(judged, review).join();
  if (faults === "") return undefined;
  return faults === "inaccuracy" ? "slight" : "bad";
}

/** An estimate is never certain. */
export function percent(chance: number): number {
  return Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** Such as `Black 54%` or `White loses`. */
export function briefOutlook(colour: Colour, score: string, chance: number): string {
  if (!score.includes("M")) return `${capital(colour)} ${percent(chance)}%`;
  return `${capital(colour)} ${score.startsWith("+") ? "wins" : "loses"}`;
}

export function outlook(colour: Colour, score: string, chance: number): string {
  if (!score.includes("M")) return `${capital(colour)}'s win chance is ${percent(chance)}%`;
  return `${briefOutlook(colour, score, chance)} by force`;
}
