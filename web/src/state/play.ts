// A game against the engine.

import { batch, signal } from "@preact/signals";
import { withNames } from "../board/cells";
import { think } from "../engine/thinker";
import {
  type Action,
  type Advice,
  type Match,
  type MatchView,
  type Step,
  sizeOf,
} from "../engine/types";
import { ask, desk, grid, match, path, replaceGame, save, study, tab } from "./game";
import { complain, inTurn, tell } from "./notice";
import { settings } from "./settings";

const THINKING = { milliseconds: 1500 };

/** The latest hint, with the state of the match that it was given for. */
export const hint = signal<{ game: Match; advice: Advice }>();

export async function newMatch(): Promise<void> {
  const { rule, size, colour, level, openingRule } = settings.value;
  const game = { ...FRESH, rule, size, colour, level, openingRule: openingRule || null };
  // Have the engine check the settings first, so that the old game stays if they conflict.
  await desk.call({ match: { game } });
  await replaceGame({ op: "begin", rule, size, path: [] });
  await setMatch(game);
}

/** Starts a game against the engine from the current position. The original game is kept. */
export async function playFromHere(): Promise<void> {
  const [view, start] = [study.value, path.value];
  if (!view) return;
  const board = { rule: view.rule, size: sizeOf(view) };
  await replaceGame({ op: "begin", ...board, path: start });
  await setMatch({ ...FRESH, ...board, start, colour: view.toMove, level: settings.value.level });
  tab.value = "play";
}

const FRESH = { openingRule: null, start: [], turns: [], undone: 0 };

export async function act(action: Action): Promise<void> {
  const { game, view } = match.value ?? {};
  if (!game || !view?.isHumansTurn || view.isOver) return;
  await setMatch(game, { turn: [action] }).catch((problem: Error) =>
    complain(withNames(problem.message, grid.value)),
  );
}

export async function takeStep(step: Step): Promise<void> {
  if (match.value) await setMatch(match.value.game, step);
}

export async function askForHint(game: Match): Promise<void> {
  hint.value = { game, advice: await advise("hint", game, "100") };
}

/** Searches for the engine's turn and plays it, unless the match has changed meanwhile. */
export async function answer(game: Match): Promise<void> {
  const { actions } = await advise("move", game, game.level);
  inTurn(async () => {
    if (match.value?.game === game) await setMatch(game, { turn: actions });
  });
}

function advise(task: "move" | "hint", game: Match, level: string): Promise<Advice> {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return think({
    task,
    rule: game.rule,
    request: { op: "advise", game, level, seed, limit: THINKING },
  });
}

/**
 * Applies a step to the match and copies its moves into the tree, so that the match can be
 * analysed, saved and linked to like any other game.
 */
async function setMatch(before: Match, step?: Step): Promise<void> {
  const view = await desk.call<MatchView>({ match: { game: before, step } });
  const game = { ...before, turns: view.turns, undone: view.undone };
  await ask({ op: "describe", properties: properties(game, view) });
  const shown = await ask({ op: "go", path: view.path, isMain: true });
  batch(() => {
    study.value = shown;
    match.value = { game, view };
    tell("");
  });
  await save();
}

function properties(
  game: Match,
  { human, winner, preset, status }: MatchView,
): [string, string | null][] {
  const names = ["Player", `Fivefold level ${game.level}`];
  const [black = null, white = null] = human === "black" ? names : names.toReversed();
  const result =
    winner && `${winner === "black" ? "B" : "W"}+${status.kind === "resigned" ? "R" : ""}`;
  return [
    ["PB", black],
    ["PW", white],
    ["RE", result],
    ["PRESET", preset > 0 ? String(preset) : null],
  ];
}
