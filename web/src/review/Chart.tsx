import type { JSX } from "preact";
import { severityOf } from "./review";
import type { Walk } from "./walk";

const [WIDTH, HEIGHT, MARGIN] = [400, 96, 6];

/**
 * A chart of Black's win chance, where a click goes to that move. It takes no keys, because the
 * stepper and the move list reach the same moves.
 */
export function Chart({ walk: { review, place, goTo } }: { walk: Walk }): JSX.Element {
  const count = review.moves.length;
  const x = (moves: number): number => (moves / count) * WIDTH;
  const y = (chance: number): number => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const points = review.moves.map((move) => `${x(move.number)},${y(move.black_win_chance)}`);
  const start = `0,${HEIGHT} 0,${y(review.moves[0]?.black_win_chance ?? 0.5)}`;
  const faulty = review.moves.filter((move) => severityOf(move, review));
  const pick = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    goTo({ moves: Math.round(((event.clientX - box.x) / box.width) * count), better: 0 });
  };
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Black's win chance after each move"
      onPointerUp={pick}
    >
      <polygon points={`${start} ${points.join(" ")} ${WIDTH},${HEIGHT}`} />
      <path class="level" d={`M0 ${y(0.5)}H${WIDTH}`} />
      <path class="cursor" d={`M${x(place.moves)} 0V${HEIGHT}`} />
      {faulty.map((move) => (
        <circle
          key={move.number}
          class={severityOf(move, review)}
          cx={x(move.number)}
          cy={y(move.black_win_chance)}
          r="4.5"
        />
      ))}
    </svg>
  );
}
