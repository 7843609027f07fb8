// The page that `fivefold review --html` writes.

import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import "../ui/theme.css";
import { Board } from "../board/Board";
import { type Cell, capital, nameOf } from "../board/cells";
import { ReviewCards, ReviewStepper } from "./ReviewParts";
import type { Review } from "./review";
import { firstPlace, sceneOf, type Walk } from "./walk";

function Page({ review }: { review: Review }): JSX.Element {
  const [place, goTo] = useState(firstPlace(review));
  const { width, height, rows } = review;
  const walk: Walk = { review, grid: { width, height, rows }, place, goTo };
  const rule = review.rule_assumed
    ? `The record names no rule, so ${review.rule} was assumed`
    : capital(review.rule);
  const setting = [rule, `${width}×${height}`, review.opening].filter(Boolean).join(", ");
  return (
    <>
      <header class="title">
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
            Keys: the arrows step, M and Shift-M go to mistakes, and B shows the better line.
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
  }));
  return { ...review, moves, winning_line: review.winning_line.map(cell) };
}

const review: Review = JSON.parse(document.getElementById("review")?.textContent ?? "");
document.title = `${review.black ?? "Black"} against ${review.white ?? "White"}`;
render(
  <Page review={fromTheTop(review)} />,
  document.body.appendChild(document.createElement("div")),
);
