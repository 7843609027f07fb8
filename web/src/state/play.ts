// A game against the engine.

import { batch, signal } from "@preact/signals";
import { type Cell, withNames } from "../board/cells";
import { think } from "../engine/thinker";
import { type Action, type Match, type MatchView, sizeOf } from "../engine/types";
import { ask, desk, grid, match, path, replaceGame, save, study, tab } from "./game";
import { complain, inTurn, tell } from "./notice";
import { settings } from "./settings";

const THINKING = { milliseconds: 1500 };

interface Advice {
  actions: Action[];
  hint: string;
}

/** Advice for the match as it stood. */
export const hint = signal<{ game: Match; cell?: Cell; text: string }>();
/** What can be redone, the next last, for as long as the match stands at `from`. */
export const undone = signal<{ from?: Match; games: Match[] }>({ games: [] });

export async function newMatch(): Promise<void> {
  const { rule, size, colour, level, openingRule } = settings.value;
  const game = { ...FRESH, rule, size, colour, level, openingRule: openingRule || null };
  // Settings that do not fit together are refused before the old game goes.
  await desk.call({ duel: game });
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

const FRESH = { openingRule: null, start: [], turns: [], ownTurns: [], hasResigned: false };

export async function act(action: Action): Promise<void> {
  const { game, view } = match.value ?? {};
  if (!game || !view?.isHumansTurn || view.isOver) return;
  const next = {
    ...game,
    turns: [...game.turns, [action]],
    ownTurns: [...game.ownTurns, game.turns.length],
  };
  await setMatch(next).catch((problem: Error) => complain(withNames(problem.message, grid.value)));
}

export async function resign(): Promise<void> {
  if (match.value) await setMatch({ ...match.value.game, hasResigned: true });
}

export async function undo(): Promise<void> {
  const game = match.value?.game;
  if (!game) return;
  const earlier = game.hasResigned
    ? { ...game, hasResigned: false }
    : {
        ...game,
        turns: game.turns.slice(0, game.ownTurns.at(-1)),
        ownTurns: game.ownTurns.slice(0, -1),
      };
  undone.value = { from: earlier, games: [...redoable(), game] };
  await setMatch(earlier);
}

export async function redo(): Promise<void> {
  const [later, rest] = [redoable().at(-1), redoable().slice(0, -1)];
  if (!later) return;
  undone.value = { from: later, games: rest };
  await setMatch(later);
}

export function redoable(): Match[] {
  return undone.value.from === match.value?.game ? undone.value.games : [];
}

export async function askForHint(game: Match): Promise<void> {
  const { actions, hint: text } = await advise("hint", game, "100");
  hint.value = { game, cell: actions.find((action) => /^[a-v]\d/.test(action)), text };
}

export async function answer(game: Match): Promise<void> {
  const { actions } = await advise("move", game, game.level);
  inTurn(async () => {
    if (match.value?.game === game) await setMatch({ ...game, turns: [...game.turns, actions] });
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
async function setMatch(game: Match): Promise<void> {
  const view = await desk.call<MatchView>({ duel: game });
  await ask({ op: "describe", properties: properties(game, view) });
  const shown = await ask({ op: "go", path: view.path, isMain: true });
  batch(() => {
    study.value = shown;
    match.value = { game, view };
    tell("");
  });
  await save();
}

function properties(game: Match, { human, winner, preset }: MatchView): [string, string | null][] {
  const names = ["Player", `Fivefold level ${game.level}`];
  const [black = null, white = null] = human === "black" ? names : names.toReversed();
  const result = winner && `${winner === "black" ? "B" : "W"}+${game.hasResigned ? "R" : ""}`;
  return [
    ["PB", black],
    ["PW", white],
    ["RE", result],
    ["PRESET", preset > 0 ? String(preset) : null],
  ];
}
