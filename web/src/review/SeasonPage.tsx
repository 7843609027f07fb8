// The page of many games: one player's habits and results, with a way into each game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { GamePage } from "./GamePage";
import { AccuracyCard, GamesCard, GroupsCard, HabitsCard, PlayersCard } from "./SeasonCards";
import {
  counted,
  linkTo,
  type Player,
  type Route,
  routeOf,
  type Season,
  shownAccuracy,
  shownScore,
} from "./season";
import "./season.css";

export function SeasonPage({ season }: { season: Season }): JSX.Element | null {
  const route = useRoute();
  const index = route.player < season.players.length ? route.player : 0;
  const [player, review] = [season.players[index], season.reviews[route.review ?? -1]];
  if (!player) return null;
  if (review) {
    return (
      <GamePage key={linkTo(route)} review={review} move={route.move}>
        <a href={linkTo({ player: index })}>‹ All games</a> · <bdi>{review.file}</bdi>
        {review.games > 1 && `, game ${review.game}`}
      </GamePage>
    );
  }
  document.title = `${player.name}: ${counted(player.games, "game")}`;
  const subject = { season, player, index };
  return (
    <main class="season">
      <Headline player={player} />
      <HabitsCard {...subject} />
      <AccuracyCard {...subject} />
      <GroupsCard {...subject} />
      <GamesCard {...subject} />
      <PlayersCard {...subject} />
      {season.skipped.length > 0 && <Skipped season={season} />}
    </main>
  );
}

function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => {
      setHash(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return routeOf(hash);
}

function Headline({ player }: { player: Player }): JSX.Element {
  const figures = [
    [String(player.games), player.games === 1 ? "game" : "games"],
    [shownScore(player), `${player.wins} won, ${player.draws} drawn, ${player.losses} lost`],
    [shownAccuracy(player.accuracy), `accuracy in ${counted(player.counted_moves, "move")}`],
  ];
  return (
    <header class="wide">
      <h1>
        <bdi>{player.name}</bdi>
      </h1>
      <ul class="figures">
        {figures.map(([figure, meaning]) => (
          <li key={meaning} class="card">
            <strong>{figure}</strong>
            <span class="faint">{meaning}</span>
          </li>
        ))}
      </ul>
    </header>
  );
}

function Skipped({ season }: { season: Season }): JSX.Element {
  return (
    <section class="card wide">
      <h2>Not reviewed</h2>
      <ul>
        {season.skipped.map(({ file, problem }) => (
          <li key={file + problem} class="text">
            <bdi>{file}</bdi>: {problem}
          </li>
        ))}
      </ul>
    </section>
  );
}
