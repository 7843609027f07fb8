import type { ComponentChildren, JSX } from "preact";
import { cellAt, type Grid, nameOf, type Point, pointOf } from "./cells";
import type { Mark, Scene, Stone } from "./scene";

/** Margins, in cells. The wide ones hold the labels: at the left, and next to row 1. */
const [WIDE, NARROW] = [1.25, 0.6];
const MOST_LETTERS = 4;

/** The SVG's view box, in cells: the grid and its margins. */
export function frameOf({ width, height, rows }: Grid): DOMRect {
  const margins = WIDE + NARROW;
  return new DOMRect(
    -WIDE,
    rows === "top" ? -WIDE : -NARROW,
    width - 1 + margins,
    height - 1 + margins,
  );
}

export function Drawing({
  scene,
  children,
}: {
  scene: Scene;
  children?: ComponentChildren;
}): JSX.Element {
  const { x, y, width, height } = frameOf(scene);
  const ends = [scene.five[0], scene.five.at(-1)].flatMap((cell) => (cell ? [pointOf(cell)] : []));
  return (
    <svg viewBox={`${x} ${y} ${width} ${height}`} aria-hidden="true">
      <Shading id="black" light="#5a5e64" dark="#101113" />
      <Shading id="white" light="#ffffff" dark="#d9d6cf" />
      <rect class="wood" x={x} y={y} width={width} height={height} />
      <Lines grid={scene} />
      {ends.length > 0 && (
        <polyline class="five" points={ends.map((end) => `${end.x},${end.y}`).join(" ")} />
      )}
      {scene.stones.map((stone) => (
        <StoneShape key={stone.cell} stone={stone} />
      ))}
      {scene.marks.map((mark) => (
        <MarkShape key={mark.kind + mark.cell} mark={mark} />
      ))}
      {children}
    </svg>
  );
}

function Shading({ id, light, dark }: Record<"id" | "light" | "dark", string>): JSX.Element {
  return (
    <radialGradient id={`${id}-stone`} cx="0.35" cy="0.3" r="0.75">
      <stop offset="0" stop-color={light} />
      <stop offset="1" stop-color={dark} />
    </radialGradient>
  );
}

function Lines({ grid }: { grid: Grid }): JSX.Element {
  const [right, bottom] = [grid.width - 1, grid.height - 1];
  const [columns, rows] = [[...Array(grid.width).keys()], [...Array(grid.height).keys()]];
  const lines = [
    ...columns.map((x) => `M${x} 0V${bottom}`),
    ...rows.map((y) => `M0 ${y}H${right}`),
  ];
  const letterRow = grid.rows === "top" ? -0.85 : bottom + 0.85;
  return (
    <>
      <path class="lines" d={lines.join("")} />
      {stars(grid).map((star) => (
        <circle key={cellAt(star)} class="star" cx={star.x} cy={star.y} r="0.09" />
      ))}
      {columns.map((x) => (
        <text key={x} class="axis" x={x} y={letterRow}>
          {cellAt({ x, y: 0 }).charAt(0)}
        </text>
      ))}
      {rows.map((y) => (
        <text key={y} class="axis" x="-0.85" y={y}>
          {nameOf(cellAt({ x: 0, y }), grid).slice(1)}
        </text>
      ))}
    </>
  );
}

function stars({ width, height }: Grid): Point[] {
  const corners = [3, width - 4].flatMap((x) => [3, height - 4].map((y) => ({ x, y })));
  const centre =
    width % 2 === 1 && height % 2 === 1 ? [{ x: (width - 1) / 2, y: (height - 1) / 2 }] : [];
  return [...(Math.min(width, height) >= 11 ? corners : []), ...centre];
}

function StoneShape({ stone }: { stone: Stone }): JSX.Element {
  const { x, y } = pointOf(stone.cell);
  const kinds = `stone ${stone.colour} ${stone.isImagined ? "imagined" : "real"}`;
  return (
    <g class={kinds} data-cell={stone.cell} transform={`translate(${x} ${y})`}>
      <circle r="0.46" fill={`url(#${stone.colour}-stone)`} />
      {stone.number && <text class={stone.number > 99 ? "long" : undefined}>{stone.number}</text>}
    </g>
  );
}

function MarkShape({ mark: { cell, kind, text } }: { mark: Mark }): JSX.Element {
  const { x, y } = pointOf(cell);
  const letters = fitted(text ?? "");
  const isCross = kind === "ban" || kind === "loses";
  return (
    <g class={`mark ${kind}`} data-cell={cell} transform={`translate(${x} ${y})`}>
      {isCross ? (
        <path d="M-.22 -.22L.22 .22M-.22 .22L.22 -.22" />
      ) : (
        <circle r={kind === "known" && !text ? 0.15 : 0.46} />
      )}
      {letters.length > 0 && (
        <text class={widthOf(letters) > 2 ? "long" : undefined}>{letters.join("")}</text>
      )}
    </g>
  );
}

/** As much of a label as fits on one cell. */
function fitted(text: string): string[] {
  const letters = [...text].slice(0, MOST_LETTERS + 1);
  if (widthOf(letters) <= MOST_LETTERS) return letters;
  while (widthOf(letters) >= MOST_LETTERS) letters.pop();
  return [...letters, "…"];
}

/** Chinese, Japanese and Korean letters are twice as wide as others. */
function widthOf(letters: string[]): number {
  return letters.reduce((width, letter) => width + (letter >= "\u2e80" ? 2 : 1), 0);
}
