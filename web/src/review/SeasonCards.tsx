import type { ComponentChildren, JSX } from "preact";
import { capital, opposite } from "../board/cells";
import {
  type Appearance,
  counted,
  type Group,
  type Habit,
  linkTo,
  type Player,
  resultOf,
  type Season,
  scoreOf,
  shownAccuracy,
  shownScore,
} from "./season";

/** The player who is shown, and that player's place in the season's list. */
interface Subject {
  season: Season;
  player: Player;
  index: number;
}

const MOST_OPENINGS = 12;

export function HabitsCard(subject: Subject): JSX.Element {
  const { season, player } = subject;
  const [worst] = player.habits;
  if (!worst) {
    return (
      <section class="card">
        <h2>No fault was proved</h2>
      </section>
    );
  }
  const options = `--player ${quoted(player.name)} --habit ${worst.habit} --count 10 --sgf puzzles.sgf`;
  return (
    <section class="card">
      <h2>
        Worst habit: <span class="bad">{worst.words}</span>
      </h2>
      <div>
        {player.habits.map((habit) => (
          <HabitRow key={habit.habit} {...subject} habit={habit} most={worst.positions.length} />
        ))}
      </div>
      <p class="faint">
        Each fault is proved. Open a habit to see its positions. To train the worst:
      </p>
      <pre>
        {`${season.puzzles_command ?? "fivefold puzzles FILES"} ${options}\nfivefold play --puzzles puzzles.sgf`}
      </pre>
    </section>
  );
}

function HabitRow({
  season,
  player,
  index,
  habit,
  most,
}: Subject & { habit: Habit; most: number }): JSX.Element {
  const count = habit.positions.length;
  return (
    <BarRow
      label={capital(habit.words)}
      share={count / most}
      figure={String(count)}
      isBad={count === most}
    >
      {habit.positions.map(({ review, move }) => (
        <li key={`${review} ${move}`}>
          <a href={linkTo({ player: index, review, move })}>
            <GameName season={season} game={player.played.find((it) => it.review === review)} />,
            move {move}
          </a>
        </li>
      ))}
    </BarRow>
  );
}

export function GroupsCard(subject: Subject): JSX.Element {
  const { player } = subject;
  const { worst_colour: colour, worst_opening: opening } = player;
  const frequent = player.openings
    .toSorted((one, other) => other.games - one.games)
    .slice(0, MOST_OPENINGS);
  const rows = (groups: Group[], worst: Group | null): JSX.Element[] =>
    groups.map((group) => (
      <GroupRow
        key={nameOf(group)}
        {...subject}
        group={group}
        isBad={worst !== null && nameOf(worst) === nameOf(group)}
      />
    ));
  return (
    <section class="card">
      <h2>{colour ? `Worse colour: ${capital(colour.colour)}` : "Score by colour"}</h2>
      <div>{rows(player.colours, colour)}</div>
      <h2>{opening ? `Worst opening: ${nameOf(opening)}` : "Score by opening"}</h2>
      <div>
        {rows(
          player.openings.filter(
            (group) => frequent.includes(group) || (opening && nameOf(opening) === nameOf(group)),
          ),
          opening,
        )}
      </div>
    </section>
  );
}

function nameOf({ opening, colour }: Group): string {
  return opening ? `${opening} as ${capital(colour)}` : capital(colour);
}

function GroupRow({
  season,
  player,
  index,
  group,
  isBad,
}: Subject & { group: Group; isBad: boolean }): JSX.Element {
  const games = player.played.filter(
    (it) => it.colour === group.colour && group.reviews.includes(it.review),
  );
  return (
    <BarRow
      label={nameOf(group)}
      share={(scoreOf(group) ?? 0) / 100}
      figure={`${shownScore(group)} of ${group.games}`}
      isBad={isBad}
    >
      {games.map((game) => (
        <li key={game.review}>
          <a href={linkTo({ player: index, review: game.review })}>
            <GameName season={season} game={game} />, {resultOf(game)}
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

function GameName({ season, game }: { season: Season; game?: Appearance }): JSX.Element | null {
  if (!game) return null;
  return (
    <>
      Game {game.review + 1} against <bdi>{opponentIn(season, game)}</bdi>
    </>
  );
}

function opponentIn(season: Season, { review, colour }: Appearance): string {
  return season.reviews[review]?.[opposite(colour)] ?? capital(opposite(colour));
}

/** A dot for each game. It takes no keys, because the list of games reaches the same places. */
export function AccuracyCard({ season, player, index }: Subject): JSX.Element {
  const [width, height, left, margin] = [400, 170, 30, 10];
  const dateOf = (game: Appearance): string => season.reviews[game.review]?.date ?? "";
  const games = player.played
    .filter((it) => it.accuracy !== null)
    .toSorted((one, other) => dateOf(one).localeCompare(dateOf(other)));
  const x = (place: number): number =>
    left + ((place + 0.5) / games.length) * (width - left - margin);
  const y = (accuracy: number): number =>
    height - margin - (accuracy / 100) * (height - 2 * margin);
  return (
    <section class="card">
      <h2>Accuracy, game by game</h2>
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
        {games.map((game, place) => (
          <a
            key={`${game.review} ${game.colour}`}
            href={linkTo({ player: index, review: game.review })}
            tabindex={-1}
          >
            <circle
              class={resultOf(game)}
              cx={x(place)}
              cy={y(game.accuracy ?? 0)}
              r={games.length > 150 ? 2 : 4}
            >
              <title>{`Game ${game.review + 1}: ${shownAccuracy(game.accuracy)}, ${resultOf(game)}`}</title>
            </circle>
          </a>
        ))}
      </svg>
      <p class="faint">
        The oldest game is first. Filled dots are wins, rings are losses, and the dashed line is the
        mean. Forced moves and decided games do not count.
      </p>
    </section>
  );
}

export function GamesCard({ season, player, index }: Subject): JSX.Element {
  return (
    <Table title={counted(player.games, "game")} headings={["Game", "Result", "Accuracy", "Date"]}>
      {player.played.map((game) => (
        <tr key={`${game.review} ${game.colour}`}>
          <td>
            <span class={`dot ${game.colour}`} role="img" aria-label={`As ${game.colour}`} />
            <a href={linkTo({ player: index, review: game.review })}>
              <GameName season={season} game={game} />
            </a>
          </td>
          <td>{resultOf(game)}</td>
          <td>{shownAccuracy(game.accuracy)}</td>
          <td>{season.reviews[game.review]?.date ?? "–"}</td>
        </tr>
      ))}
    </Table>
  );
}

export function PlayersCard({ season, index }: Subject): JSX.Element {
  return (
    <Table
      title={counted(season.players.length, "player")}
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
          <td>{player.habits[0]?.words ?? "–"}</td>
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
