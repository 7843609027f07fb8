import type { ComponentChildren } from "preact";
import type { Colour } from "../board/cells";
import { type Mark, marked, numbered, type Scene } from "../board/scene";
import { grid } from "../model/model";
import type { Position } from "../model/view";
import { settings } from "../store/settings";

/** What a screen with a board puts into the frame. The board itself stays, and so keeps the focus. */
export interface BoardScreen {
  /** A name for the screen and its mode. The panel scrolls back to its top when it changes. */
  name: string;
  scene: Scene;
  /** The colour of the stone that a tap would place. */
  colour?: Colour;
  /** Whether the controls step through a line. */
  isStepped?: boolean;
  status: ComponentChildren;
  controls: ComponentChildren;
  panel: ComponentChildren;
}

/** A position with its forbidden points, and with some more marks. */
export function sceneOf(position: Position, marks: Mark[] = []): Scene {
  const { stones, setUp, bans, five, ending } = position;
  const last = stones
    .slice(setUp)
    .slice(-1)
    .map(({ cell }) => cell);
  const own = ending?.kind === "foul" ? marked([ending.cell], "blunder") : marked(last, "last");
  const unmarked = own.filter(({ cell }) => marks.every((mark) => mark.cell !== cell));
  return {
    ...grid.value,
    stones: settings.value.showsNumbers ? numbered(stones, setUp) : stones,
    marks: [...unmarked, ...marked(bans, "ban"), ...marks],
    five,
  };
}

export function moverIn({ ending, toMove }: Position): Colour | undefined {
  return ending ? undefined : toMove;
}
