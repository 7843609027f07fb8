// The cards about one player's games, which the app's coach and the page of many games share.

import type { ComponentChildren, JSX } from "preact";
import { type Colour, opposite } from "../board/cells";
import { colourName, openingName, playerName } from "../text/names";
import { t } from "../text/translate";
import {
  type Appearance,
  FEWEST_RATED_MOVES,
  type Group,
  type Heading,
  type Player,
  resultOf,
  type Skipped,
  scoreOf,
  shownAccuracy,
  shownScore,
} from "./season";
import "./season.css";

export interface Subject {
  player: Player;
  /** The games that the player's `review` indices point to. */
  games: Heading[];
  /** The attributes of a link to one of those games, or to a move of it. */
  link: (review: number, move?: number) => { href: string; onClick?: (event: MouseEvent) => void };
}

const MOST_OPENINGS = 12;

export function Figures({ player }: { player: Player }): JSX.Element {
  const { games, wins, draws, losses, counted_moves } = player;
  const figures = [
    [String(games), t("coach.reviewed")],
    [shownScore(player), t("coach.tally", { wins, draws, losses })],
    [
      shownAccuracy(counted_moves < FEWEST_RATED_MOVES ? null : player.accuracy),
      t("coach.accuracyIn", { count: counted_moves }),
    ],
  ];
  return (
    <ul class="figures wide">
      {figures.map(([figure, meaning]) => (
        <li key={meaning} class="card">
          <strong>{figure}</strong>
          <span class="faint">{meaning}</span>
        </li>
      ))}
    </ul>
  );
}

/** The children are shown under the habits, if there are any. */
export function HabitsCard({
  player,
  games,
  link,
  children,
}: Subject & { children?: ComponentChildren }): JSX.Element {
  const [worst] = player.habits;
  const colourIn = (review: number): Colour =>
    player.played.find((it) => it.review === review)?.colour ?? "black";
  return (
    <section class="card">
      <h2>
        {worst ? t("coach.worstHabit", { habit: t(`habit.${worst.habit}`) }) : t("coach.noHabit")}
      </h2>
      <div>
        {player.habits.map(({ habit, positions }) => (
          <BarRow
            key={habit}
            label={t(`habit.${habit}`)}
            share={positions.length / (worst?.positions.length ?? 1)}
            figure={String(positions.length)}
            isBad={positions.length === worst?.positions.length}
          >
            {positions.map(({ review, move }) => (
              <li key={`${review} ${move}`}>
                <a {...link(review, move)}>
                  <GameName game={games[review]} colour={colourIn(review)} /> ·{" "}
                  {t("coach.move", { number: move })}
                </a>
              </li>
            ))}
          </BarRow>
        ))}
      </div>
      {worst && <p class="faint">{t("coach.habitsHelp")}</p>}
      {worst && children}
    </section>
  );
}

export function GroupsCard(subject: Subject): JSX.Element {
  const { colours, openings, worst_colour: colour, worst_opening: opening } = subject.player;
  const frequent = openings
    .toSorted((one, other) => other.games - one.games)
    .slice(0, MOST_OPENINGS);
  const isSame = (group: Group, other: Group | null): boolean =>
    other !== null && nameOf(other) === nameOf(group);
  const rows = (groups: Group[], worst: Group | null): JSX.Element[] =>
    groups.map((group) => (
      <GroupRow key={nameOf(group)} {...subject} group={group} isBad={isSame(group, worst)} />
    ));
  return (
    <section class="card">
      <h2>{colour ? t("coach.worseColour", { name: nameOf(colour) }) : t("coach.byColour")}</h2>
      <div>{rows(colours, colour)}</div>
      <h2>{opening ? t("coach.worstOpening", { name: nameOf(opening) }) : t("coach.byOpening")}</h2>
      <div>
        {rows(
          openings.filter((group) => frequent.includes(group) || isSame(group, opening)),
          opening,
        )}
      </div>
      <p class="faint">{t("coach.groupsHelp")}</p>
    </section>
  );
}

function nameOf({ opening, colour }: Group): string {
  return opening
    ? t("coach.openingAs", { opening: openingName(opening), colour })
    : colourName(colour);
}

function GroupRow({
  player,
  games,
  link,
  group,
  isBad,
}: Subject & { group: Group; isBad: boolean }): JSX.Element {
  const own = player.played.filter(
    (it) => it.colour === group.colour && group.reviews.includes(it.review),
  );
  return (
    <BarRow
      label={nameOf(group)}
      share={(scoreOf(group) ?? 0) / 100}
      figure={`${shownScore(group)} (${group.wins + group.draws + group.losses})`}
      isBad={isBad}
    >
      {own.map((game) => (
        <li key={game.review}>
          <a {...link(game.review)}>
            <GameName game={games[game.review]} colour={game.colour} /> ·{" "}
            {t(`result.${resultOf(game)}`)}
          </a>
        </li>
      ))}
    </BarRow>
  );
}

interface BarProps {
  label: string;
  share: number;
  figure: string;
  isBad: boolean;
  /** The links that the row opens to. */
  children: ComponentChildren;
}

function BarRow({ label, share, figure, isBad, children }: BarProps): JSX.Element {
  return (
    <details>
      <summary>
        <span>{label}</span>
        <span class="bar">
          <span class={isBad ? "worst" : ""} style={{ width: `${100 * share}%` }} />
        </span>
        <span class="figure">{figure}</span>
      </summary>
      <ul class="links">{children}</ul>
    </details>
  );
}

/** A game's number, and the opponent of the player who had `colour`. */
export function GameName({ game, colour }: { game?: Heading; colour: Colour }): JSX.Element {
  const opponent = playerName(game?.[opposite(colour)] ?? null, opposite(colour));
  return <bdi>{t("coach.gameAgainst", { number: (game?.index ?? 0) + 1, opponent })}</bdi>;
}

/** A dot for each game. It takes no keys, because the list of games reaches the same places. */
export function AccuracyCard({ player, games, link }: Subject): JSX.Element {
  const [width, height, left, margin] = [400, 170, 30, 10];
  const dateOf = (game: Appearance): string => games[game.review]?.date ?? "";
  const dots = player.played
    .filter((it) => it.accuracy !== null)
    .toSorted((one, other) => dateOf(one).localeCompare(dateOf(other)));
  const x = (place: number): number =>
    left + ((place + 0.5) / dots.length) * (width - left - margin);
  const y = (accuracy: number): number =>
    height - margin - (accuracy / 100) * (height - 2 * margin);
  return (
    <section class="card">
      <h2>{t("coach.accuracyChart")}</h2>
      <svg class="dots" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        {[0, 25, 50, 75, 100].map((level) => (
          <g key={level}>
            <path d={`M${left} ${y(level)}H${width}`} />
            <text x={left - 5} y={y(level) + 4}>
              {level}
            </text>
          </g>
        ))}
        <path class="mean" d={`M${left} ${y(player.accuracy ?? 0)}H${width}`} />
        {dots.map((game, place) => (
          <a key={`${game.review} ${game.colour}`} {...link(game.review)} tabindex={-1}>
            <circle
              class={resultOf(game)}
              cx={x(place)}
              cy={y(game.accuracy ?? 0)}
              r={Math.max(2, Math.min(7, 200 / dots.length))}
            />
          </a>
        ))}
      </svg>
      <p class="faint">{t("coach.accuracyHelp")}</p>
    </section>
  );
}

export function SkippedCard({ skipped }: { skipped: Skipped[] }): JSX.Element | null {
  if (skipped.length === 0) return null;
  return (
    <section class="card wide">
      <h2>{t("coach.skipped")}</h2>
      <ul>
        {skipped.map(({ file, problem }) => (
          <li key={file + problem} class="text faint">
            {file && <bdi>{file}: </bdi>}
            <span lang="en">{problem}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
