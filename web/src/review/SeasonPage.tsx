// The page of many games: one player's habits and results, with a way into each game.

import type { Review } from "fivefold";
import type { ComponentChildren, JSX } from "preact";
import { t } from "../text/translate";
import { GamePage } from "./GamePage";
import { linkTo, type Route } from "./route";
import {
  AccuracyCard,
  Figures,
  GameName,
  GroupsCard,
  HabitsCard,
  SkippedCard,
  type Subject,
} from "./SeasonCards";
import { type Player, resultOf, type Skipped, shownAccuracy, shownScore } from "./season";

/** What `fivefold review --json` prints for many games. `docs/coach.md` explains the fields. */
export interface Season {
  skipped: Skipped[];
  puzzles_command: string | null;
  players: Player[];
  reviews: (Review & { file: string; game: number; games: number })[];
}

interface Props {
  season: Season;
  route: Route;
  onMove: (move: number) => void;
}

export function SeasonPage({ season, route, onMove }: Props): JSX.Element | null {
  const index =
    route.player !== undefined && route.player < season.players.length ? route.player : 0;
  const [player, review] = [season.players[index], season.reviews[route.review ?? -1]];
  if (!player) return null;
  if (review) {
    return (
      <GamePage key={route.review} review={review} move={route.move} onMove={onMove}>
        <a href={linkTo({ player: index })}>‹ All games</a> · <bdi>{review.file}</bdi>
        {review.games > 1 && `, game ${review.game}`}
      </GamePage>
    );
  }
  document.title = `${player.name}: ${t("games", { count: player.games })}`;
  const subject: Subject = {
    player,
    games: season.reviews.map((review, index) => ({ ...review, index })),
    link: (review, move) => ({ href: linkTo({ player: index, review, move }) }),
  };
  return (
    <main class="season">
      <h1 class="wide">
        <bdi>{player.name}</bdi>
      </h1>
      <Figures player={player} />
      <HabitsCard {...subject}>
        <Commands season={season} player={player} />
      </HabitsCard>
      <AccuracyCard {...subject} />
      <GroupsCard {...subject} />
      <GamesCard {...subject} />
      <PlayersCard season={season} index={index} />
      <SkippedCard skipped={season.skipped} />
    </main>
  );
}

function Commands({ season, player }: { season: Season; player: Player }): JSX.Element {
  const options = `--player ${quoted(player.name)} --habit ${player.habits[0]?.habit} --count 10 --sgf puzzles.sgf`;
  return (
    <>
      <p class="faint">To train the worst:</p>
      <pre>{`${season.puzzles_command ?? "fivefold puzzles FILES"} ${options}\nfivefold play --puzzles puzzles.sgf`}</pre>
    </>
  );
}

function GamesCard({ player, games, link }: Subject): JSX.Element {
  return (
    <Table
      title={t("games", { count: player.games })}
      headings={["Game", "Result", "Accuracy", "Date"]}
    >
      {player.played.map((game) => (
        <tr key={`${game.review} ${game.colour}`}>
          <td>
            <span class={`dot ${game.colour}`} role="img" aria-label={`As ${game.colour}`} />
            <a {...link(game.review)}>
              <GameName game={games[game.review]} colour={game.colour} />
            </a>
          </td>
          <td>{t(`result.${resultOf(game)}`)}</td>
          <td>{shownAccuracy(game.accuracy)}</td>
          <td>{games[game.review]?.date ?? "–"}</td>
        </tr>
      ))}
    </Table>
  );
}

function PlayersCard({ season, index }: { season: Season; index: number }): JSX.Element {
  return (
    <Table
      title="Players"
      headings={["Player", "Games", "Score", "Accuracy", "Worst habit"]}
      isWide
    >
      {season.players.map((player, place) => (
        <tr key={player.name}>
          <td>
            <a href={linkTo({ player: place })} aria-current={place === index}>
              <bdi>{player.name}</bdi>
            </a>
          </td>
          <td>{player.games}</td>
          <td>{shownScore(player)}</td>
          <td>{shownAccuracy(player.accuracy)}</td>
          <td>{player.habits[0] ? t(`habit.${player.habits[0].habit}`) : "–"}</td>
        </tr>
      ))}
    </Table>
  );
}

interface TableProps {
  title: string;
  headings: string[];
  isWide?: boolean;
  children: ComponentChildren;
}

function Table({ title, headings, isWide, children }: TableProps): JSX.Element {
  return (
    <section class={isWide ? "card wide" : "card"}>
      <h2>{title}</h2>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </div>
    </section>
  );
}

/** A word as a shell needs it, so that a name from a file cannot become a command. */
function quoted(word: string): string {
  return /^[\w.]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
