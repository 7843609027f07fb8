// What a review's numbers mean, in a player's words.

import type { Review, ReviewedMove, Score } from "fivefold";
import { type Colour, opposite } from "../board/cells";
import type { Mark } from "../board/scene";
import { t } from "../text/translate";

export type Severity = "inaccuracy" | "mistake" | "blunder";

export function severityOf(reviewed: ReviewedMove, review: Review): Severity | undefined {
  const { verdict, number } = reviewed;
  if (verdict === "blunder" || verdict === "missed win" || verdict === "foul") return "blunder";
  if (verdict === "mistake" || number === review.losing_move) return "mistake";
  return verdict === "inaccuracy" ? verdict : undefined;
}

/** The move's verdict, if it is a fault. */
export function faultOf(reviewed: ReviewedMove, review: Review): string | undefined {
  const severity = severityOf(reviewed, review);
  if (reviewed.verdict === "missed win") return t("verdict.missedWin");
  return reviewed.verdict === "foul" ? t("verdict.foul") : severity && t(`mark.${severity}`);
}

/** The marks on the board after a move: its own, and the better move. */
export function marksOf(reviewed: ReviewedMove, review: Review): Mark[] {
  const own: Mark = { cell: reviewed.move, kind: severityOf(reviewed, review) ?? "last" };
  const better: Mark = { cell: reviewed.best, kind: "better", text: "✓" };
  return reviewed.best === reviewed.move ? [own] : [own, better];
}

/** A chance as a percentage from 1 to 99, because an estimate is never certain. */
export function percent(chance: number): number {
  return Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** The side that a score proves to win, and the most moves that it needs. */
export function provedWin(
  mover: Colour,
  score: Score,
): { colour: Colour; moves: number } | undefined {
  const [, sign, plies] = /^([+-])M(\d+)$/.exec(score) ?? [];
  const colour = sign === "+" ? mover : opposite(mover);
  return sign ? { colour, moves: Math.ceil(Number(plies) / 2) } : undefined;
}

/** Who is proved to win after a move, or else the mover's chance. */
export function outlookOf(mover: Colour, score: Score, chance: number): string {
  const win = provedWin(mover, score);
  if (win) return t("outlook.wins", { colour: win.colour });
  return t("outlook.chance", { colour: mover, percent: percent(chance) });
}

/** How the game stands after one of its moves. A chance is always Black's, as in the chart. */
export function outlookAfter(reviewed: ReviewedMove, review: Review): string {
  const { colour, score, win_chance, black_win_chance, number } = reviewed;
  const ending = number === review.moves.length ? review.ending : "open";
  if (ending === "five") return t("outlook.five", { colour });
  if (ending === "foul") return t("outlook.foul");
  if (ending === "full board") return t("ending.full");
  if (provedWin(colour, score)) return outlookOf(colour, score, win_chance);
  return t("outlook.chance", { colour: "black", percent: percent(black_win_chance) });
}
