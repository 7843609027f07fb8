// Many games at once: one player's accuracy, habits and openings, with a way into each game.

import type { JSX } from "preact";
import { act } from "../model/model";
import type { CoachView } from "../model/view";
import {
  AccuracyCard,
  Figures,
  GameName,
  GroupsCard,
  HabitsCard,
  SkippedCard,
  type Subject,
} from "../review/SeasonCards";
import { resultOf, shownAccuracy } from "../review/season";
import { playerName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { whileWaiting } from "./Shared";

export function Coach({ coach }: { coach: CoachView }): JSX.Element {
  const { season, reviewed } = coach;
  const link: Subject["link"] = (review, at) => ({
    href: "#",
    onClick(event) {
      event.preventDefault();
      act({ coach: { review: { game: reviewed[review]?.index ?? 0, at } } });
    },
  });
  const subject = season && { player: season, games: reviewed, link };
  return (
    <div class="season">
      <Heading coach={coach} />
      {subject && (
        <>
          <Figures player={subject.player} />
          <HabitsCard {...subject} />
          <AccuracyCard {...subject} />
          <GroupsCard {...subject} />
        </>
      )}
      <GameList coach={coach} />
      <SkippedCard skipped={coach.skipped} />
    </div>
  );
}

function Heading({ coach }: { coach: CoachView }): JSX.Element {
  const { name, games, players, player, reviewed, toReview, own } = coach;
  const nameOf = (name: string): string =>
    `${playerName(name, "black")} (${players.find((it) => it.name === name)?.games ?? own})`;
  return (
    <section class="card wide">
      <h2 class="text">
        <bdi>{name ?? t("kind.collection")}</bdi> · {t("games", { count: games })}
      </h2>
      <div class="fields">
        <Field
          label={t("coach.player")}
          value={player}
          options={players.map((it) => it.name)}
          nameOf={nameOf}
          onChange={(player) => act({ coach: { player } })}
        />
        <Button onClick={() => act({ coach: "explore" })}>{t("explorer.open")}</Button>
      </div>
      {reviewed.length < toReview && (
        <label class="row faint">
          {whileWaiting(t("coach.running", { done: reviewed.length, all: toReview }))}
          <progress value={reviewed.length / toReview} />
        </label>
      )}
      {toReview < own && <p class="faint">{t("coach.onlyLast", { most: toReview })}</p>}
    </section>
  );
}

function GameList({ coach: { listed, own, page, pages } }: { coach: CoachView }): JSX.Element {
  const turn = (page: number) => () => act({ coach: { page } });
  return (
    <section class="card">
      <h2>{t("games", { count: own })}</h2>
      <ol class="shelf">
        {listed.map((game) => (
          <li key={game.index}>
            <button type="button" onClick={() => act({ coach: { review: { game: game.index } } })}>
              <span class="text">
                <span class={`dot ${game.colour}`} />
                <GameName game={game} colour={game.colour} />
              </span>
              <span class="faint">
                {[
                  t(`result.${resultOf(game)}`),
                  game.accuracy !== null &&
                    `${t("review.accuracy")} ${shownAccuracy(game.accuracy)}`,
                  game.date,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </button>
            <Button
              icon="analyse"
              label={t("coach.analyse", { number: game.index + 1 })}
              onClick={() => act({ coach: { analyse: game.index } })}
            />
          </li>
        ))}
      </ol>
      {pages > 1 && (
        <div class="row spread">
          <Button
            icon="back"
            label={t("coach.earlier")}
            isOff={page === 0}
            onClick={turn(page - 1)}
          />
          {page + 1} / {pages}
          <Button
            icon="on"
            label={t("coach.later")}
            isOff={page + 1 >= pages}
            onClick={turn(page + 1)}
          />
        </div>
      )}
    </section>
  );
}
