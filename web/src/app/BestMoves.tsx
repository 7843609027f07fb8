import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Cell, capital, nameOf } from "../board/cells";
import type { Line, StudyView } from "../engine/types";
import { briefScore } from "../review/review";
import { lines } from "../state/analysis";
import { grid } from "../state/game";
import { said } from "./scenes";

const MOVES_OF_A_LINE = 12;
/** The first move of the line that the mouse is over. */
const hovered = signal<Cell>();

export function previewedLine(): Line | undefined {
  const line = lines.value?.lines.find(({ move }) => move === hovered.value);
  return line && { ...line, line: line.line.slice(0, MOVES_OF_A_LINE) };
}

export function BestMoves({
  view,
  onPlay,
}: {
  view: StudyView;
  onPlay: (cell: Cell) => void;
}): JSX.Element {
  const report = lines.value;
  if (view.summary) return <p>{said(view.summary)}</p>;
  const holding = report?.lines.filter(({ score }) => !score.startsWith("-M")) ?? [];
  const shown = holding.length > 0 ? holding : (report?.lines.slice(0, 3) ?? []);
  const lost = (report?.lines.length ?? 0) - shown.length;
  const hover = (cell?: Cell) => (event: PointerEvent) => {
    hovered.value = event.pointerType === "mouse" ? cell : undefined;
  };
  const play = (cell: Cell): void => {
    hovered.value = undefined;
    onPlay(cell);
  };
  return (
    <>
      <ol class="list best-moves" aria-label="Best moves" onPointerLeave={hover()}>
        {shown.map(({ move, score, win_chance, line }, rank) => (
          // The key is the rank, not the move, so that focus stays put when the moves change.
          <li key={rank}>
            <button
              type="button"
              class="entry"
              onPointerMove={hover(move)}
              onClick={() => play(move)}
            >
              <span class="cell">{nameOf(move, grid.value)}</span>
              <span>
                {briefScore(view.toMove, score, win_chance)}
                {score.includes("M") && ` (${score})`}
              </span>
              <span class="faint">{said(line.slice(1, MOVES_OF_A_LINE).join(" "))}</span>
            </button>
          </li>
        ))}
      </ol>
      <p class="faint figures">
        {capital(view.toMove)} to move.{" "}
        {lost > 0 && `${lost} other ${lost === 1 ? "move loses" : "moves lose"}. `}
        {report && `Depth ${report.depth}, ${report.nodes.toLocaleString("en")} positions.`}
      </p>
    </>
  );
}
