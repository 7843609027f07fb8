// What the page asks of the model, and what it gets back. `src/app/action.rs` explains each action.

import type { Rule } from "fivefold";
import type { Cell, Colour } from "../board/cells";
import type { Ban, BoardKind, Brush, PuzzleFilter, Screen, Turn, View } from "./view";

export type Action =
  | { show: Screen }
  | { return: Screen }
  | { pick: Cell }
  | { step: number }
  | "undo"
  | "redo"
  | { setBoard: BoardKind }
  | { newGame: BoardKind & { colour: Colour; level: string; openingRule: string | null } }
  | "playFromHere"
  | { act: string }
  | "hint"
  | { level: string }
  | "analyse"
  | { newStudy: BoardKind }
  | { edit: Edit }
  | { branch: { at: number; turn: Turn } }
  | "mainLine"
  | { setUp: Brush | null }
  | "stop"
  | "think"
  | { solve: { foursOnly: boolean } }
  | { showLine: Cell }
  | "showProof"
  | "showBetter"
  | "tryInstead"
  | "leaveWhatIf"
  | "keepWhatIf"
  | { learn: Colour }
  | { train: TrainAction }
  | { coach: CoachAction }
  | { openFiles: Files }
  | { openLink: Record<string, string> }
  | { openDocument: Document }
  | { save: "sgf" | "psq" }
  | { resume: { session: unknown; collection?: Document } }
  | { answer: { job: string; answer: unknown; isFinal: boolean } };

type Edit =
  | "pass"
  | "delete"
  | "promote"
  | "clear"
  | { comment: string }
  | { rename: string }
  | { toMove: Colour };

type TrainAction =
  | "next"
  | "tryAgain"
  | "refutation"
  | "solution"
  | { filter: PuzzleFilter }
  | { progress: Progress[] };

type CoachAction =
  | "explore"
  | { player: string }
  | { page: number }
  | { review: { game: number; at?: number } }
  | { analyse: number }
  | { exploredColour: Colour | null };

interface Files extends BoardKind {
  files: { name: string | null; length: number }[];
  encoding?: string;
  id?: string;
}

export interface Reply {
  view: View;
  jobs: Job[];
  notices: Notice[];
  documents: Document[];
  progress: Progress[];
  download: { name: string | null; text: string } | null;
}

export interface Job {
  job: string;
  rule: Rule;
  isWorthKeeping: boolean;
}

export type Notice =
  | { kind: "gameOver" | "thinking" | "chooseFirst" | "centre" | "notOffered" | "needsRenjuBoard" }
  | { kind: "doesNotFit" | "deleted" | "copied" | "needsEncoding" | "tooLargeToKeep" | "noPsq" }
  | { kind: "taken" | "alreadyOffered"; cell: Cell }
  | { kind: "forbidden"; cell: Cell; ban: Ban }
  | { kind: "tooFar"; side: number }
  | { kind: "unreadable"; name: string; detail: string }
  | { kind: "badLink" | "remark" | "failed"; detail: string }
  | ({ kind: "assumed" } & BoardKind)
  | { kind: "otherBoards"; count: number }
  | { kind: "tooManyGames"; most: number };

/** A game, a study or a collection. Only the fields that the page reads are listed. */
export interface Document {
  version: number;
  id: string;
  kind: "played" | "game" | "study" | "collection";
  name: string | null;
  sgf: string;
  match: { level: string } | null;
  summary: BoardKind & {
    black: string | null;
    white: string | null;
    count: number;
    hasWon: boolean | null;
    isBlank: boolean;
  };
}

/** What is known about a puzzle that has been tried. */
export interface Progress {
  id: string;
  time: number;
}
