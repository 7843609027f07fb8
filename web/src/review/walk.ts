import type { Review, ReviewedMove } from "fivefold";
import type { Grid } from "../board/cells";
import { severityOf } from "./review";

/** A review, the move of it that is shown, and the function that goes to another. */
export interface Walk {
  review: Review;
  grid: Grid;
  /** The stones on the board, and the least that there can be. */
  at: number;
  first: number;
  goTo: (at: number) => unknown;
}

export function latestMove({ review, at }: Walk): ReviewedMove | undefined {
  return review.moves[at - 1];
}

export function faultyMoves(review: Review): ReviewedMove[] {
  return review.moves.filter((reviewed) => severityOf(reviewed, review));
}
