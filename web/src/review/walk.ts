import type { Grid } from "../board/cells";
import { imagined, type Mark, numbered, type Scene } from "../board/scene";
import { type Judged, type Review, severityOf } from "./review";

/** A reader's place in a review. */
export interface Place {
  /** How many of the game's moves have been played. */
  moves: number;
  /** How many moves of the better line stand in for the latest of those. */
  better: number;
}

/** A review, as a page shows it and moves about in it. */
export interface Walk {
  review: Review;
  grid: Grid;
  place: Place;
  goTo: (place: Place) => void;
}

export function firstPlace(review: Review): Place {
  return { moves: review.losing_move ?? review.moves.length, better: 0 };
}

export function latestMove({ review, place }: Walk): Judged | undefined {
  return review.moves[place.moves - 1];
}

export function sceneOf(walk: Walk): Scene {
  const { review, grid, place } = walk;
  const stones = review.moves
    .slice(0, place.moves)
    .map(({ move, colour }) => ({ cell: move, colour }));
  const judged = latestMove(walk);
  if (!judged) return { ...grid, stones, marks: [], five: [] };
  if (place.better > 0) {
    const line = judged.line.slice(0, place.better);
    const marks: Mark[] = line.includes(judged.move)
      ? []
      : [{ cell: judged.move, kind: "replaced" }];
    return {
      ...grid,
      stones: [...stones.slice(0, -1), ...imagined(line, judged.colour)],
      marks,
      five: [],
      isImagined: true,
    };
  }
  const marks: Mark[] = [{ cell: judged.move, kind: severityOf(judged, review) ?? "last" }];
  if (judged.best !== judged.move) marks.push({ cell: judged.best, kind: "better", text: "✓" });
  const five = place.moves === review.moves.length ? review.winning_line : [];
  return { ...grid, stones: numbered(stones), marks, five };
}
