export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
export type Colour = "black" | "white";
/** A point such as `h8`. Row 1 is at the bottom. */
export type Cell = string;
/** Cells as a list, or as text such as `h8 i9` or `h8i9`. */
export type Cells = string | readonly Cell[];

export interface Position {
  /** The default is freestyle. */
  rule?: Rule;
  /** From 5 to 22, or two sides such as `20x15`. The default is 15. */
  size?: number | string;
  /** Stones that are on the board before `moves`. None of them counts as a forbidden move. */
  setUp?: { black: Cells; white: Cells; toMove: Colour };
  /** Without a set-up, Black plays first, and a renju opening's name may stand for three moves. */
  moves?: Cells;
}

/** A search ends at the first limit that it meets, or once the result is proved. */
export interface Limits {
  milliseconds?: number;
  nodes?: number;
  depth?: number;
  /** Aborting it ends the search at once, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface State {
  to_move: Colour;
  result: Colour | "draw" | null;
  winning_line: Cell[];
  /** The points that renju forbids, if Black is to move. */
  forbidden: Cell[];
}

/** Points for the side to move, or `+M9` and `-M8` for a win or a loss within so many plies. */
export type Score = string;

export interface Line {
  move: Cell;
  score: Score;
  /** From 0 to 1, for the side to move. */
  win_chance: number;
  /** The move, and those that are expected to follow. */
  line: Cell[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  seconds: number;
  /** The best first. */
  lines: Line[];
}

export interface Solution {
  /** For the side to move. `none` means that it has no win by fours. */
  result: "win" | "loss" | "none" | "unknown";
  plies: number | null;
  best: Cell | null;
  /** The win against the longest defence. */
  line: Cell[];
  /** The winning first moves that were found. */
  moves: Cell[];
  /** Whether it is proved that no other first move wins. */
  complete: boolean;
  nodes: number;
}

export interface Review {
  rule: Rule;
  rule_assumed: boolean;
  width: number;
  height: number;
  /** The edge that the cells' rows count from. */
  rows: "top" | "bottom";
  black: string | null;
  white: string | null;
  date: string | null;
  opening: string | null;
  result: Colour | "draw" | null;
  ending: "five" | "full board" | "foul" | "illegal move" | "open";
  /** How the game ended, in English. */
  summary: string;
  notes: string[];
  winning_line: Cell[];
  /** The number of the move that lost the game. */
  losing_move: number | null;
  /** From 0 to 100. */
  black_accuracy: number | null;
  white_accuracy: number | null;
  moves: ReviewedMove[];
}

export type Verdict =
  "best" | "fine" | "inaccuracy" | "mistake" | "blunder" | "missed win" | "foul";
export type Habit =
  "missed-fours" | "missed-threes" | "wrong-defence" | "overlooked-attack" | "foul";

/** Scores and chances are the mover's, apart from `black_win_chance`. */
export interface ReviewedMove {
  number: number;
  colour: Colour;
  move: Cell;
  score: Score;
  win_chance: number;
  black_win_chance: number;
  best: Cell;
  best_score: Score;
  best_win_chance: number;
  /** The line that begins with `best`. */
  line: Cell[];
  verdict: Verdict;
  /** Whether the stone was given, and is not graded. */
  preset: boolean;
  accuracy: number | null;
  already_lost: boolean;
  /** The kind of fault, if one was proved, and that proof's main line. */
  habit: Habit | null;
  proof: Cell[];
  /** The points that are forbidden to Black after the move. */
  forbidden: Cell[];
}
