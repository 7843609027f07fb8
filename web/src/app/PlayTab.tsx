import type { JSX } from "preact";
import { Board } from "../board/Board";
import { capital } from "../board/cells";
import type { Mark } from "../board/scene";
import { task } from "../engine/thinker";
import type { Match, MatchView, Rule, StudyView } from "../engine/types";
import { match, tab } from "../state/game";
import { complain, inTurn } from "../state/notice";
import { act, askForHint, hint, newMatch, playFromHere, takeStep } from "../state/play";
import { change, settings } from "../state/settings";
import { Button } from "../ui/Button";
import { COLOURS, Field } from "./Field";
import { plainScene, said } from "./scenes";
import { choicesOf, hintOf, newsOf, statusOf } from "./words";

const RULES = [
  ["freestyle", "Freestyle"],
  ["standard", "Standard"],
  ["renju", "Renju"],
  ["caro", "Caro"],
  ["caro-overline", "Caro, six wins"],
] as const;
const SIZES = Array.from(
  { length: 18 },
  (_, index) => [`${index + 5}`, `${index + 5}×${index + 5}`] as const,
);
const LEVELS = [
  ["0", "First steps"],
  ["20", "Beginner"],
  ["40", "Casual"],
  ["60", "Club"],
  ["80", "Expert"],
  ["100", "Full strength"],
] as const;
const OPENINGS = [
  ["", "Free"],
  ["swap", "Swap"],
  ["swap2", "Swap2"],
] as const;
const RENJU_OPENINGS = [
  ["rif", "RIF"],
  ["yamaguchi", "Yamaguchi"],
  ["soosyrv-8", "Soosyrv-8"],
  ["taraguchi-10", "Taraguchi-10"],
] as const;

export function PlayTab({ view }: { view: StudyView }): JSX.Element {
  const played = match.value;
  const isOwnTurn = played?.view.isHumansTurn && !played.view.isOver;
  return (
    <>
      <div class="stage">
        <Board
          scene={
            played ? plainScene(played.view, marksOf(played.game, played.view)) : plainScene(view)
          }
          colour={isOwnTurn ? played.view.toMove : undefined}
          onPick={played && ((cell) => inTurn(() => act(cell)))}
        />
        {played && <Controls {...played} />}
      </div>
      <div class="side">
        {played ? (
          <Status {...played} />
        ) : (
          <section class="card">
            <Button isPrimary isOff={view.isOver} onClick={() => inTurn(playFromHere)}>
              Play on from here as {capital(view.toMove)}
            </Button>
          </section>
        )}
        <NewGame />
      </div>
    </>
  );
}

function marksOf(game: Match, view: MatchView): Mark[] {
  const advised = hint.value?.game === game ? hint.value.advice.actions : [];
  const cell = advised.find((action) => /^[a-v]\d/.test(action));
  const offers = view.offers.map((cell): Mark => ({ cell, kind: "offer", text: "5" }));
  return cell ? [...offers, { cell, kind: "best", text: "?" }] : offers;
}

function Controls({ game, view }: { game: Match; view: MatchView }): JSX.Element {
  const mayHint = view.isHumansTurn && !view.isOver && task.value !== "hint";
  return (
    <div class="row even">
      <Button isOff={!view.canUndo} onClick={() => inTurn(() => takeStep("undo"))}>
        Undo
      </Button>
      <Button isOff={game.undone === 0} onClick={() => inTurn(() => takeStep("redo"))}>
        Redo
      </Button>
      <Button isOff={!mayHint} onClick={() => askForHint(game).catch(complain)}>
        Hint
      </Button>
      <Button isOff={view.isOver} onClick={() => inTurn(() => takeStep({ turn: ["resign"] }))}>
        Resign
      </Button>
    </div>
  );
}

function Status({ game, view }: { game: Match; view: MatchView }): JSX.Element {
  const level = LEVELS.find(([level]) => level === game.level)?.[1];
  const advice =
    task.value === "hint"
      ? "Looking for a hint…"
      : hint.value?.game === game && hintOf(hint.value.advice);
  const choices = choicesOf(view.status);
  return (
    <section class="card">
      <div class="status" role="status">
        <h2>{statusOf(view.status)}</h2>
        <p>{said(advice || newsOf(view.deeds))}</p>
      </div>
      {choices.length > 0 && (
        <div class="row even">
          {choices.map((choice) => (
            <Button key={choice} isPrimary onClick={() => inTurn(() => act(choice))}>
              {capital(choice)}
            </Button>
          ))}
        </div>
      )}
      {view.isOver && (
        <Button
          isPrimary
          onClick={() => {
            tab.value = "review";
          }}
        >
          Review this game
        </Button>
      )}
      <p class="faint">
        <span class={`dot ${view.human}`} />
        {[`You are ${capital(view.human)}`, capital(view.rule), level, view.opening]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </section>
  );
}

function NewGame(): JSX.Element {
  const { rule, size, colour, level, openingRule } = settings.value;
  const openings = rule === "renju" ? [...OPENINGS, ...RENJU_OPENINGS] : OPENINGS;
  const changeRule = (rule: Rule): void =>
    change({
      rule,
      openingRule: OPENINGS.some(([name]) => name === openingRule) ? openingRule : "",
    });
  return (
    <section class="card">
      <div class="fields">
        <Field label="Rule" value={rule} options={RULES} onChange={changeRule} />
        <Field
          label="Board size"
          value={size}
          options={SIZES}
          onChange={(size) => change({ size })}
        />
        <Field
          label="Level"
          value={level}
          options={LEVELS}
          onChange={(level) => change({ level })}
        />
        <Field
          label="You begin as"
          value={colour}
          options={COLOURS}
          onChange={(colour) => change({ colour })}
        />
        <Field
          label="Opening rule"
          value={openingRule}
          options={openings}
          onChange={(openingRule) => change({ openingRule })}
        />
        <Button isPrimary onClick={() => inTurn(newMatch)}>
          New game
        </Button>
      </div>
    </section>
  );
}
