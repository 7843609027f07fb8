// The page of one reviewed game.

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { type Cell, capital, nameOf } from "../board/cells";
import { ReviewCards, ReviewStepper } from "./ReviewParts";
import type { Review } from "./review";
import { firstPlace, sceneOf, type Walk } from "./walk";

interface Props {
  review: Review;
  /** The number of the move to begin at. */
  move?: number;
  /** A line above the title. */
  children?: ComponentChildren;
}

export function GamePage({ review: asPrinted, move, children }: Props): JSX.Element {
  const review = useMemo(() => fromTheTop(asPrinted), [asPrinted]);
  const [place, goTo] = useState(
    move === undefined
      ? firstPlace(review)
      : { moves: Math.min(move, review.moves.length), better: 0 },
  );
  document.title = `${review.black ?? "Black"} against ${review.white ?? "White"}`;
  const { width, height, rows } = review;
  const walk: Walk = { review, grid: { width, height, rows }, place, goTo };
  const rule = review.rule_assumed
    ? `The record names no rule, so ${review.rule} was assumed`
    : capital(review.rule);
  const setting = [rule, `${width}×${height}`, review.opening].filter(Boolean).join(", ");
  return (
    <>
      <header class="title">
        {children && <p class="text">{children}</p>}
        <h1>
          <span class="dot black" />
          <bdi>{review.black ?? "Black"}</bdi> <span class="faint">against</span>{" "}
          <span class="dot white" />
          <bdi>{review.white ?? "White"}</bdi>
        </h1>
        <p class="faint">{[`${setting}.`, review.summary, ...review.notes].join(" ")}</p>
      </header>
      <main class="layout">
        <div class="stage">
          <Board scene={sceneOf(walk)} />
          <ReviewStepper walk={walk} />
        </div>
        <div class="side">
          <ReviewCards walk={walk} />
          <p class="faint">
            Keys: the arrows step, M and Shift-M go to mistakes, B shows the better line, and P the
            proof of a fault.
          </p>
        </div>
      </main>
    </>
  );
}

/** The command counts rows as `--rows` says. The board needs them counted from the top. */
function fromTheTop(review: Review): Review {
  const cell = (name: string): Cell => nameOf(name, review);
  const moves = review.moves.map((it) => ({
    ...it,
    move: cell(it.move),
    best: cell(it.best),
    line: it.line.map(cell),
    proof: it.proof.map(cell),
  }));
  return { ...review, moves, winning_line: review.winning_line.map(cell) };
}
