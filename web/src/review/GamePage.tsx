// The page of one reviewed game. It has no engine, so it can only show the lines that it was given.

import type { Review, ReviewedMove } from "fivefold";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { type Cell, nameOf, opposite } from "../board/cells";
import { imagined, marked, numbered, type Scene } from "../board/scene";
import { colourName, sizeName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Headline } from "../ui/Headline";
import { useKeys } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { Explanation, Overview, ReviewControls, Verdict } from "./ReviewParts";
import { marksOf } from "./review";
import { latestMove, type Walk } from "./walk";

interface Props {
  review: Review;
  /** The number of the move that is shown. Without it, that is the move that lost the game. */
  move?: number;
  onMove: (move: number) => void;
  /** A line above the title. */
  children?: ComponentChildren;
}

/** One of the lines of a move, which is shown in place of that move. */
interface SideLine {
  of: ReviewedMove;
  kind: "line" | "proof";
  /** How many of its moves are on the board. */
  at: number;
}

export function GamePage({ review: asPrinted, move, onMove, children }: Props): JSX.Element {
  const review = useMemo(() => fromTheTop(asPrinted), [asPrinted]);
  const [chosen, setSide] = useState<SideLine>();
  const { width, height, rows, moves } = review;
  const at = Math.min(move ?? review.losing_move ?? moves.length, moves.length);
  const goTo = (at: number): void => {
    setSide(undefined);
    onMove(at);
  };
  const walk: Walk = { review, grid: { width, height, rows }, at, first: 0, goTo };
  const side = chosen?.of === latestMove(walk) ? chosen : undefined;
  document.title = `${review.black ?? "Black"} against ${review.white ?? "White"}`;
  return (
    <div class="frame">
      <main class="with-board" tabIndex={-1}>
        <header class="status">
          <div role="status">
            {side ? <SideStatus side={side} walk={walk} /> : <Verdict walk={walk} />}
          </div>
          <p class="chip">
            {t(`rule.${review.rule}`)} <span>{sizeName(`${width}x${height}`)}</span>
          </p>
        </header>
        <div class="stage">
          <Board scene={side ? sceneOfSide(walk, side) : sceneOf(walk)} />
        </div>
        <div class="controls">
          {side ? (
            <Stepper
              at={side.at}
              first={1}
              last={side.of[side.kind].length}
              onStep={(at) => setSide({ ...side, at })}
            />
          ) : (
            <ReviewControls walk={walk} />
          )}
        </div>
        <div class="panel">
          <section class="card">
            <SideButtons reviewed={latestMove(walk)} side={side} setSide={setSide} />
            <Explanation walk={walk} />
          </section>
          <Title review={review}>{children}</Title>
          <Overview walk={walk} />
          <p class="faint">
            Keys: the arrows step, M and Shift-M go to mistakes, B shows the better line, and P the
            proof of a fault.
          </p>
        </div>
      </main>
    </div>
  );
}

function Title({ review, children }: { review: Review; children: ComponentChildren }): JSX.Element {
  const assumed = review.rule_assumed && `The record names no rule, so ${review.rule} was assumed.`;
  const sentences = [
    review.opening && `${review.opening}.`,
    review.summary,
    assumed,
    ...review.notes,
  ];
  return (
    <section class="card">
      {children && <p class="text">{children}</p>}
      <h1>
        <span class="dot black" />
        <bdi>{review.black ?? colourName("black")}</bdi> <span class="faint">against</span>{" "}
        <span class="dot white" />
        <bdi>{review.white ?? colourName("white")}</bdi>
      </h1>
      <p class="faint">{sentences.filter(Boolean).join(" ")}</p>
    </section>
  );
}

interface ButtonsProps {
  reviewed?: ReviewedMove;
  side?: SideLine;
  setSide: (side?: SideLine) => void;
}

function SideButtons({ reviewed, side, setSide }: ButtonsProps): JSX.Element {
  const has = { line: reviewed?.best !== reviewed?.move, proof: Boolean(reviewed?.habit) };
  const toggle = (kind: SideLine["kind"]) => (): void =>
    setSide(
      reviewed && has[kind] && side?.kind !== kind ? { of: reviewed, kind, at: 1 } : undefined,
    );
  useKeys({ b: toggle("line"), p: toggle("proof"), Escape: () => setSide(undefined) });
  return (
    <div class="row even">
      <Button isOff={!has.line} isPressed={side?.kind === "line"} onClick={toggle("line")}>
        {t("review.better")}
      </Button>
      <Button isOff={!has.proof} isPressed={side?.kind === "proof"} onClick={toggle("proof")}>
        {t("review.proof")}
      </Button>
    </div>
  );
}

function SideStatus({ side: { of, kind, at }, walk }: { side: SideLine; walk: Walk }): JSX.Element {
  const name = kind === "proof" ? "Proof" : "Better line, not played";
  return (
    <Headline tone="good" title={`${name}: ${at} of ${of[kind].length}`}>
      From move {of.number}, where {nameOf(of.move, walk.grid)} was played
    </Headline>
  );
}

function sceneOf(walk: Walk): Scene {
  const [{ review, grid, at }, reviewed] = [walk, latestMove(walk)];
  const stones = review.moves.slice(0, at).map(({ move, colour }) => ({ cell: move, colour }));
  const marks = reviewed
    ? [...marked(reviewed.forbidden, "ban"), ...marksOf(reviewed, review)]
    : [];
  const five = at === review.moves.length ? review.winning_line : [];
  return { ...grid, stones: numbered(stones), marks, five };
}

function sceneOfSide(walk: Walk, { of, kind, at }: SideLine): Scene {
  const before = walk.review.moves
    .slice(0, of.number - 1)
    .map(({ move, colour }) => ({ cell: move, colour }));
  const cells = of[kind].slice(0, at);
  const line = cells.map((cell, index) => ({
    cell,
    colour: index % 2 ? opposite(of.colour) : of.colour,
  }));
  const marks = marked(cells.includes(of.move) ? [] : [of.move], "replaced");
  return {
    ...walk.grid,
    stones: imagined([...before, ...line], at),
    marks,
    five: [],
    isImagined: true,
  };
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
    forbidden: it.forbidden.map(cell),
  }));
  return { ...review, moves, winning_line: review.winning_line.map(cell) };
}
