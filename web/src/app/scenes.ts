// What the board shows in each part of the app.

import { withNames } from "../board/cells";
import { imagined, type Mark, marked, numbered, type Scene } from "../board/scene";
import type { Line, Position, StudyView } from "../engine/types";
import { percent } from "../review/review";
import { lines, solving } from "../state/analysis";
import { grid } from "../state/game";
import { settings } from "../state/settings";

/** Rewrites the cells in the engine's text to match the board's row numbers. */
export function said(sentence: string): string {
  return withNames(sentence, grid.value);
}

export function plainScene(position: Position, marks: Mark[] = []): Scene {
  const last = marked(
    position.stones.slice(-1).map(({ cell }) => cell),
    "last",
  );
  return {
    ...grid.value,
    stones: settings.value.showsNumbers ? numbered(position.stones) : position.stones,
    marks: [...last, ...marked(position.bans, "ban"), ...marks],
    five: position.five,
  };
}

/**
 * The position with the engine's candidates and the library's marks. A previewed or proved line is
 * shown in their place, if there is one.
 */
export function studyScene(view: StudyView, previewed?: Line): Scene {
  const solution = solving.value?.solution;
  const line = previewed?.line ?? (solution?.plies ? solution.line : undefined);
  if (line) {
    return {
      ...grid.value,
      stones: [...view.stones, ...imagined(line, view.toMove)],
      marks: [],
      five: [],
      isImagined: true,
    };
  }
  const candidates = lines.value?.lines.map(candidateMark) ?? [];
  const isClear = ({ cell }: Mark): boolean => candidates.every((mark) => mark.cell !== cell);
  const marks = libraryMarks(view);
  // A library mark with text is drawn over an engine candidate. One without text is left out.
  return plainScene(view, [...candidates, ...marks.filter((mark) => mark.text || isClear(mark))]);
}

function candidateMark({ move: cell, score, win_chance }: Line, rank: number): Mark {
  if (score.startsWith("-M")) return { cell, kind: "loses" };
  return {
    cell,
    kind: rank === 0 ? "best" : "candidate",
    text: score.startsWith("+M") ? "W" : String(percent(win_chance)),
  };
}

function libraryMarks({ known }: StudyView): Mark[] {
  const moves = known.moves.map(
    ({ move, label, value }): Mark => ({
      cell: move,
      kind: "known",
      text: label || (value ?? undefined),
    }),
  );
  return [
    ...moves,
    ...known.labels.map(({ cell, label }): Mark => ({ cell, kind: "label", text: label })),
  ];
}
