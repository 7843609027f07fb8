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

/** Advice for the match as it stood. */
export const hint = signal<{ game: Match; advice: Advice }>();

export async function newMatch(): Promise<void> {
  const { rule, size, colour, level, openingRule } = settings.value;
  const game = { ...FRESH, rule, size, colour, level, openingRule: openingRule || null };
  // Settings that do not fit together are refused before the old game goes.
  await desk.call({ match: { game } });
  await replaceGame({ op: "begin", rule, size, path: [] });
  await setMatch(game);
}

/** A new game from the position on the board. The one that it comes from stays as it is. */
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

/** The tree follows the match, so that it can be analysed, saved and linked to like any other game. */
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
