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
  black_accuracy: number | null;
  white_accuracy: number | null;
  moves: ReviewedMove[];
}

export interface ReviewedMove {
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
  already_lost: boolean;
  habit: string | null;
  proof: Cell[];
}

/** The move's verdict if that is a fault, and "lost the game" if it is the losing move. */
export function faultsOf(reviewed: ReviewedMove, review: Review): string[] {
  const named = ["best", "fine"].includes(reviewed.verdict) ? [] : [reviewed.verdict];
  return reviewed.number === review.losing_move ? [...named, "lost the game"] : named;
}

/** What each habit's proof shows. */
export const LAPSES: Record<string, string> = {
  "missed-fours": "There was a win by fours.",
  "missed-threes": "There was a win by threes.",
  "wrong-defence": "That is the wrong defence against the three.",
  "overlooked-attack": "That allows a win by fours or threes.",
  foul: "The game is lost by a forbidden move.",
};

export function severityOf(reviewed: ReviewedMove, review: Review): "slight" | "bad" | undefined {
  const faults = faultsOf(reviewed, review).join();
  if (faults === "") return undefined;
  return faults === "inaccuracy" ? "slight" : "bad";
}

/** A chance as a percentage from 1 to 99, because an estimate is never certain. */
export function percent(chance: number): number {
  return Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** A score in a few words, such as `Black 54%` or `White loses`. */
export function briefScore(colour: Colour, score: string, chance: number): string {
  if (!score.includes("M")) return `${capital(colour)} ${percent(chance)}%`;
  return `${capital(colour)} ${score.startsWith("+") ? "wins" : "loses"}`;
}

/** A score as a clause, such as `Black's win chance is 54%` or `White loses by force`. */
export function describeScore(colour: Colour, score: string, chance: number): string {
  if (!score.includes("M")) return `${capital(colour)}'s win chance is ${percent(chance)}%`;
  return `${briefScore(colour, score, chance)} by force`;
}
