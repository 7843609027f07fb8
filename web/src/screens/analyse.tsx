// The analysis board: a study with its variations and comments, or a game that is being looked at.

import type { JSX } from "preact";
import { nameOf } from "../board/cells";
import type { Mark } from "../board/scene";
import { act, grid } from "../model/model";
import type { ExplorerView, Position, StudyView, View } from "../model/view";
import { shownScore } from "../review/season";
import { openingName, playerName } from "../text/names";
import { t } from "../text/translate";
import { standingOf, turnName } from "../text/words";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Headline } from "../ui/Headline";
import { useCurrentInSight } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { Insight, marksOfInsight, summaryOf } from "./Insight";
import { ShareButton, UndoRedo } from "./Shared";
import { type BoardScreen, moverIn, sceneOf } from "./screen";

const MOST_EXPLORED_MOVES = 12;

export function analyseScreen(
  { insight, explorer }: View,
  position: Position,
  study: StudyView,
): BoardScreen {
  const isInVariation = study.branch !== null && study.at > study.branch;
  const facts = [summaryOf(insight, position.toMove), isInVariation && t("study.variation")];
  return {
    name: "analyse",
    scene: sceneOf(position, joined(marksOfInsight(insight, position.toMove), libraryMarks(study))),
    colour: moverIn(position),
    isStepped: true,
    status: (
      <Headline colour={moverIn(position)} title={standingOf(position)}>
        {facts.filter(Boolean).join(" · ")}
      </Headline>
    ),
    controls: (
      <>
        <Stepper at={study.at} last={study.line.length} onStep={(step) => act({ step })} />
        <UndoRedo {...study} />
      </>
    ),
    panel: (
      <>
        {explorer && explorer.games + Number(explorer.colour !== null) > 0 && (
          <Explorer explorer={explorer} />
        )}
        {insight && <Insight insight={insight} position={position} />}
        <Variations study={study} position={position} />
        <Tools study={study} position={position} />
      </>
    ),
  };
}

/** A library's mark with text takes the place of the engine's. One without text gives way to it. */
function joined(engine: Mark[], library: Mark[]): Mark[] {
  const isOn = (marks: Mark[], { cell }: Mark): boolean => marks.some((mark) => mark.cell === cell);
  const kept = library.filter((mark) => mark.text || !isOn(engine, mark));
  return [...engine.filter((mark) => !isOn(kept, mark)), ...kept];
}

function libraryMarks({ known }: StudyView): Mark[] {
  return [
    ...known.moves.map(
      ({ move, label, value }): Mark => ({
        cell: move,
        kind: "known",
        text: label || (value ?? undefined),
      }),
    ),
    ...known.labels.map(({ cell, label }): Mark => ({ cell, kind: "label", text: label })),
  ];
}

interface Props {
  study: StudyView;
  position: Position;
}

function Variations({ study, position }: Props): JSX.Element {
  const { black, white, branch, at, comment } = study;
  const players =
    (black || white) && `${playerName(black, "black")} – ${playerName(white, "white")}`;
  const title = [players || t("moves"), position.opening && openingName(position.opening)];
  const longLabels = libraryMarks(study).filter(({ text }) => text && text.length > 2);
  return (
    <section class="card">
      <h2 class="text">{title.filter(Boolean).join(" · ")}</h2>
      <Moves study={study} />
      {branch !== null && (
        <div class="row even">
          <Button onClick={() => act("mainLine")}>{t("study.toMainLine")}</Button>
          <Button onClick={() => act({ edit: "promote" })}>{t("study.promote")}</Button>
        </div>
      )}
      <textarea
        aria-label={t("study.comment")}
        placeholder={t("study.comment")}
        rows={Math.min(
          12,
          Math.max(2, comment.split("\n").length + Math.floor(comment.length / 32)),
        )}
        value={comment}
        onInput={(event) => act({ edit: { comment: event.currentTarget.value } })}
      />
      {study.elsewhere && (
        <p class="faint text">{t("study.elsewhere", { comment: study.elsewhere })}</p>
      )}
      {longLabels.length > 0 && (
        <p class="faint text">
          {longLabels.map(({ cell, text }) => `${nameOf(cell, grid.value)}: ${text}`).join(" · ")}
        </p>
      )}
      <div class="row even">
        <Button isOff={at === 0} onClick={() => act({ edit: "delete" })}>
          {t("study.delete")}
        </Button>
        <Button isOff={position.ending !== null} onClick={() => act({ edit: "pass" })}>
          {t("study.pass")}
        </Button>
      </div>
    </section>
  );
}

/** The line that is being followed, with the other moves at each of its forks. */
function Moves({ study: { line, at, branch } }: { study: StudyView }): JSX.Element {
  return (
    <ol class="list variations" aria-label={t("moves")} ref={useCurrentInSight(at)}>
      {line.map(({ turn, number, others, hasComment }, index) => (
        <li key={index} class={branch !== null && index >= branch ? "side-line" : undefined}>
          <button
            type="button"
            aria-current={index + 1 === at}
            onClick={() => act({ step: index + 1 })}
          >
            {number > 0 && <span class="faint">{number}. </span>}
            {turnName(turn, grid.value)}
            {hasComment && "*"}
          </button>
          {others.map((other, place) => (
            <button
              key={place}
              type="button"
              class="other"
              onClick={() => act({ branch: { at: index, turn: other } })}
            >
              {t("study.or", { move: turnName(other, grid.value) })}
            </button>
          ))}
        </li>
      ))}
    </ol>
  );
}

function Tools({ study, position }: Props): JSX.Element {
  const { rule, size } = position;
  return (
    <section class="card">
      <div class="fields">
        <Button onClick={() => act({ setUp: "black" })}>{t("setUp.begin")}</Button>
        <Button onClick={() => act({ newStudy: { rule, size } })}>{t("study.new")}</Button>
        <Button isOff={position.ending !== null} onClick={() => act("playFromHere")}>
          {t("playFromHere")}
        </Button>
        <ShareButton />
      </div>
      <label class="field">
        <span class="faint">{t("study.name")}</span>
        <input
          value={study.name ?? ""}
          onInput={(event) => act({ edit: { rename: event.currentTarget.value } })}
        />
      </label>
    </section>
  );
}

function Explorer({
  explorer: { player, colour, games, moves },
}: {
  explorer: ExplorerView;
}): JSX.Element {
  const name = playerName(player, "black");
  return (
    <section class="card">
      <h2>{t("explorer.title", { count: games })}</h2>
      <ol class="list" aria-label={t("explorer.open")}>
        {moves.slice(0, MOST_EXPLORED_MOVES).map((move, rank) => (
          <li key={rank}>
            <button type="button" class="entry" onClick={() => act({ pick: move.cell })}>
              <span class="cell">{nameOf(move.cell, grid.value)}</span>
              <span>{t("games", { count: move.games })}</span>
              <span class="faint">{t("explorer.score", { score: shownScore(move) })}</span>
            </button>
          </li>
        ))}
      </ol>
      <div class="fields">
        <Field
          label={t("explorer.whose")}
          value={colour ?? ""}
          options={["", "black", "white"] as const}
          nameOf={(colour) =>
            colour ? t("explorer.playerAs", { name, colour }) : t("explorer.all")
          }
          onChange={(colour) => act({ coach: { exploredColour: colour || null } })}
        />
        <Button onClick={() => act({ show: "coach" })}>{t("coach.back")}</Button>
      </div>
    </section>
  );
}
