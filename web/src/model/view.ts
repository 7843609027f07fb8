// What the model in `src/app` gives the page to draw. Cells have their rows counted from the top.

import type { Line, Review, Rule } from "fivefold";
import type { Cell, Colour } from "../board/cells";
import type { Stone } from "../board/scene";
import type { Player, Tally } from "../review/season";

/** A cell, `pass`, or a set-up, whose name begins with `setup`. */
export type Turn = string;
export type Ban = "overline" | "doubleFour" | "doubleThree";
export type Brush = Colour | "eraser";
export type Screen = View["screen"];

export type View = Common &
  (
    | { screen: "play"; own: PlayView }
    | { screen: "analyse"; own: StudyView }
    | { screen: "review"; own: ReviewView | null }
    | { screen: "train"; own: TrainView }
    | { screen: "coach"; own: CoachView }
    | { screen: "games"; own: null }
  );

interface Common {
  position: Position | null;
  whatIf: WhatIfView | null;
  insight: InsightView | null;
  explorer: ExplorerView | null;
  /** The fields of a link to what is on the screen. */
  link: Record<string, string | null> | null;
  hasUnstoredEdits: boolean;
}

export interface BoardKind {
  rule: Rule;
  /** Such as `15` or `20x15`. */
  size: string;
}

export interface Position extends BoardKind {
  width: number;
  height: number;
  stones: Stone[];
  /** How many of the first stones were set up, and have no order. */
  setUp: number;
  toMove: Colour;
  bans: Cell[];
  five: Cell[];
  ending:
    | { kind: "five"; winner: Colour }
    | { kind: "foul"; ban: Ban; cell: Cell }
    | { kind: "full" }
    | null;
  opening: string | null;
}

export interface PlayView {
  human: Colour;
  level: string;
  openingRule: string | null;
  isOver: boolean;
  status: Status;
  /** What the engine has done since the player last acted. */
  deeds: Deed[];
  offers: Cell[];
  hint: { actions: string[]; winner: Colour | null } | "wanted" | null;
  canUndo: boolean;
  canRedo: boolean;
}

/** How a game stands, or what its opening rule asks of the player. */
export type Status =
  | { kind: "resigned" | "won" | "lost" | "full" | "thinking" | "move" | "pick" }
  | { kind: "foul"; ban: Ban }
  /** `square` is the side of the central square that the stone must be in. */
  | { kind: "place"; stone: number; colour: Colour; square: number | null }
  | { kind: "choose"; colour: Colour; third: "stones" | "offers" | null }
  | { kind: "declare"; most: number }
  | { kind: "offer"; number: number; of: number };

export type Deed =
  | { kind: "plays" | "offers" | "picks"; cell: Cell }
  | { kind: "takes"; colour: Colour }
  | { kind: "declares"; count: number }
  | { kind: "defers" };

export interface StudyView {
  name: string | null;
  black: string | null;
  white: string | null;
  isGame: boolean;
  /** The line that is being followed, with the other moves at each of its forks. */
  line: { turn: Turn; number: number; others: Turn[]; hasComment: boolean }[];
  /** How many turns of `line` are on the board. */
  at: number;
  /** The index of its first turn that is not on the main line. */
  branch: number | null;
  comment: string;
  /** Comments on the same position where it is reached by another order of moves. */
  elsewhere: string;
  known: {
    moves: { move: Cell; label: string; value: string | null }[];
    labels: { cell: Cell; label: string }[];
  };
  brush: Brush | null;
  canUndo: boolean;
  canRedo: boolean;
}

export interface WhatIfView {
  moves: Turn[];
  at: number;
  /** The side that wins, if this is a proof. */
  winner: Colour | null;
  isWaiting: boolean;
  isStuck: boolean;
  /** The move of the game that the line takes the place of. */
  replaces: Cell | null;
}

export interface InsightView {
  state: "solving" | "thinking" | "stopped" | "idle";
  depth: number | null;
  moves: (Line & { grade: "best" | "good" | "fair" | "poor" })[];
  /** The number of moves that are not proved to lose, and the cells of those that are. */
  held: number;
  lost: Cell[];
  solution:
    | { kind: "won"; winner: Colour; moves: number; first: Cell[] }
    | { kind: "noWinByFours" | "unknown" }
    | null;
}

export interface ReviewView {
  review: Review | null;
  /** The stones on the board, and the least and the most that there can be. */
  at: number;
  first: number;
  last: number;
  /** The fraction that is done, while the review runs. */
  progress: number | null;
  isCoached: boolean;
  hasProof: boolean;
  mistakes: Record<Colour, number>;
}

export interface PuzzleFilter {
  rule: Rule;
  difficulty: number | null;
}

export interface TrainView {
  attempt: AttemptView | null;
  filter: PuzzleFilter;
  lesson: { number: number; of: number } | null;
  isRepeat: boolean;
  /** In milliseconds. */
  comesBackIn: number | null;
  due: number;
  waiting: number;
  tried: number;
  puzzles: number;
}

export interface AttemptView {
  task: { kind: "win" | "defend"; difficulty: number } | { kind: "mistake"; played: Cell };
  solver: Colour;
  state:
    | { kind: "asking" | "judging" | "solved" | "givenUp" }
    | { kind: "wrong"; cell: Cell; reply: Cell[]; loses: boolean };
  /** The solution's first move, once the player has given up. */
  answer: Cell | null;
  /** Whether some moves of the solution have been found. */
  isUnderWay: boolean;
}

export interface CoachView {
  name: string | null;
  games: number;
  players: { name: string; games: number }[];
  player: string;
  /** The player's figures. Its `review` indices point into `reviewed`. */
  season: Player | null;
  reviewed: CoachedGame[];
  toReview: number;
  own: number;
  listed: CoachedGame[];
  page: number;
  pages: number;
  skipped: { file: string; problem: string }[];
}

export interface CoachedGame {
  index: number;
  black: string | null;
  white: string | null;
  date: string | null;
  colour: Colour;
  points: number | null;
  accuracy: number | null;
}

export interface ExplorerView {
  player: string;
  colour: Colour | null;
  games: number;
  moves: (Tally & { cell: Cell })[];
}
