import type { JSX } from "preact";
import { t } from "../text/translate";
import { severityOf } from "./review";
import { faultyMoves, type Walk } from "./walk";

const [WIDTH, HEIGHT, MARGIN] = [320, 88, 10];
/** A tap within so many pixels of a mistake goes to that mistake. */
const REACH = 22;

/** Black's win chance. It takes no keys, because the stepper and the list reach the same moves. */
export function Chart({ walk: { review, at, goTo } }: { walk: Walk }): JSX.Element {
  const [count, faulty] = [review.moves.length, faultyMoves(review)];
  const x = (moves: number): number => (moves / count) * (WIDTH - MARGIN);
  const y = (chance: number): number => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const points = review.moves.map((move) => `${x(move.number)},${y(move.black_win_chance)}`);
  const start = `0,${HEIGHT} 0,${y(review.moves[0]?.black_win_chance ?? 0.5)}`;
  const end = `${WIDTH},${y(review.moves.at(-1)?.black_win_chance ?? 0.5)} ${WIDTH},${HEIGHT}`;
  const pick = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const pixelsPerMove = (x(1) * box.width) / WIDTH;
    const tapped = (event.clientX - box.x) / pixelsPerMove;
    const distance = (number: number): number => Math.abs(number - tapped) * pixelsPerMove;
    const near = faulty.map(({ number }) => number).filter((number) => distance(number) <= REACH);
    const [nearest] = near.sort((one, other) => distance(one) - distance(other));
    goTo(nearest ?? Math.min(count, Math.round(tapped)));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the comment above says why.
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t("review.chart")}
      onClick={pick}
    >
      <polygon points={`${start} ${points.join(" ")} ${end}`} />
      <path class="level" d={`M0 ${y(0.5)}H${WIDTH}`} />
      <path class="cursor" d={`M${x(at)} 0V${HEIGHT}`} />
      {faulty.map((move) => (
        <circle
          key={move.number}
          class={severityOf(move, review)}
          cx={x(move.number)}
          cy={y(move.black_win_chance)}
          r="7.5"
        />
      ))}
    </svg>
  );
}
