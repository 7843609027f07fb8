import type { Cell, Grid } from "../board/cells";
import { imagined, type Mark, numbered, type Scene } from "../board/scene";
import { type Review, type ReviewedMove, severityOf } from "./review";

/** The position that is shown in a review. */
export interface Place {
  /** How many of the game's moves have been played. */
  moves: number;
  /** How many moves of the better line are shown instead of the last played move, or 0. */
  better: number;
  /** Whether those moves are the proof of the fault, and not the better line. */
  isProof?: boolean;
}

/** A review, the current place in it, and the function that goes to another place. */
export interface Walk {
  review: Review;
  grid: Grid;
  place: Place;
  goTo: (place: Place) => void;
}

export function firstPlace(review: Review): Place {
  return { moves: review.losing_move ?? review.moves.length, better: 0 };
}

export function latestMove({ review, place }: Walk): ReviewedMove | undefined {
  return review.moves[place.moves - 1];
}

/** The line that the place shows some moves of: the better one, or the proof. */
export function sideLine(walk: Walk): Cell[] {
  const reviewed = latestMove(walk);
  return (walk.place.isProof ? reviewed?.proof : reviewed?.line) ?? [];
}

export function sceneOf(walk: Walk): Scene {
  const { review, grid, place } = walk;
  const stones = review.moves
    .slice(0, place.moves)
    .map(({ move, colour }) => ({ cell: move, colour }));
  const reviewed = latestMove(walk);
  if (!reviewed) return { ...grid, stones, marks: [], five: [] };
  if (place.better > 0) {
    const line = sideLine(walk).slice(0, place.better);
    const marks: Mark[] = line.includes(reviewed.move)
      ? []
      : [{ cell: reviewed.move, kind: "replaced" }];
    return {
      ...grid,
      stones: [...stones.slice(0, -1), ...imagined(line, reviewed.colour)],
      marks,
      five: [],
      isImagined: true,
    };
  }
  const marks: Mark[] = [{ cell: reviewed.move, kind: severityOf(reviewed, review) ?? "last" }];
  if (reviewed.best !== reviewed.move)
    marks.push({ cell: reviewed.best, kind: "better", text: "✓" });
  const five = place.moves === review.moves.length ? review.winning_line : [];
  return { ...grid, stones: numbered(stones), marks, five };
}
