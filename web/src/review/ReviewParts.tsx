// The parts of a review that the app and the page of `review --html` share.

import type { ReviewedMove } from "fivefold";
import type { JSX } from "preact";
import { COLOURS, type Colour, nameOf } from "../board/cells";
import { colourName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Headline } from "../ui/Headline";
import { useCurrentInSight, useKeys } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { Chart } from "./Chart";
import "./review.css";
import { faultOf, outlookAfter, outlookOf, severityOf } from "./review";
import { FEWEST_RATED_MOVES, shownAccuracy } from "./season";
import { faultyMoves, latestMove, type Walk } from "./walk";

export function Verdict({ walk }: { walk: Walk }): JSX.Element {
  const [{ review, grid }, reviewed] = [walk, latestMove(walk)];
  if (!reviewed) return <Headline title={t("review.start")} />;
  const move = `${reviewed.number}. ${nameOf(reviewed.move, grid)}`;
  const title = [move, faultOf(reviewed, review)].filter(Boolean).join(" · ");
  return (
    <Headline colour={reviewed.colour} tone={severityOf(reviewed, review)} title={title}>
      {outlookAfter(reviewed, review)}
    </Headline>
  );
}

/** The stepper, between the buttons that jump to mistakes. */
export function ReviewControls({ walk }: { walk: Walk }): JSX.Element {
  const { review, at, first, goTo } = walk;
  const faulty = faultyMoves(review).map(({ number }) => number);
  const [earlier, later] = [faulty.findLast((it) => it < at), faulty.find((it) => it > at)];
  const jump = (to?: number) => () => to && goTo(to);
  useKeys({ M: jump(earlier), m: jump(later) });
  return (
    <>
      <Button
        icon="earlierFault"
        label={t("review.earlier")}
        isOff={!earlier}
        onClick={jump(earlier)}
      />
      <Stepper at={at} first={first} last={review.moves.length} onStep={goTo} />
      <Button icon="laterFault" label={t("review.later")} isOff={!later} onClick={jump(later)} />
    </>
  );
}

/** What there is to say about the move that is shown, beyond its verdict. */
export function Explanation({ walk }: { walk: Walk }): JSX.Element {
  const reviewed = latestMove(walk);
  return <p aria-live="polite">{reviewed && sentencesOn(reviewed, walk).join(" ")}</p>;
}

function sentencesOn(reviewed: ReviewedMove, { review, grid }: Walk): string[] {
  const { colour, best, best_score, best_win_chance, habit, number } = reviewed;
  if (reviewed.preset) return [t("review.preset")];
  const outlook = outlookOf(colour, best_score, best_win_chance);
  const sentences = [
    number === review.losing_move && t("review.lostHere"),
    habit && t(`lapse.${habit}`),
    best !== reviewed.move && t("review.betterWas", { cell: nameOf(best, grid), outlook }),
    reviewed.already_lost && t("review.alreadyLost"),
  ].filter((sentence) => typeof sentence === "string");
  const isFive = number === review.moves.length && review.ending === "five";
  return sentences.length > 0 || isFive ? sentences : [t("review.noBetter")];
}

/** The chart, the accuracies, the move that lost and the list of moves. */
export function Overview({ walk }: { walk: Walk }): JSX.Element {
  const { review, goTo } = walk;
  const accuracyOf = (colour: Colour): number | null => {
    const rated = review.moves.filter((it) => it.colour === colour && it.accuracy !== null);
    return rated.length < FEWEST_RATED_MOVES ? null : review[`${colour}_accuracy`];
  };
  const accuracies = COLOURS.map((colour) => (
    <span key={colour}>
      <span class={`dot ${colour}`} />
      {colourName(colour)} {shownAccuracy(accuracyOf(colour))}
    </span>
  ));
  const losing = review.losing_move;
  return (
    <section class="card">
      <h2>{t("review.chart")}</h2>
      <Chart walk={walk} />
      <p class="row spread">
        <span class="faint">{t("review.accuracy")}</span>
        {accuracies}
      </p>
      {COLOURS.some((colour) => accuracyOf(colour) === null) && (
        <p class="faint">{t("review.unrated")}</p>
      )}
      {losing === null ? (
        <p class="faint">{t("review.noLosingMove")}</p>
      ) : (
        <Button onClick={() => goTo(losing)}>{t("review.losingMove", { number: losing })}</Button>
      )}
      <Moves walk={walk} />
    </section>
  );
}

function Moves({ walk: { review, grid, at, first, goTo } }: { walk: Walk }): JSX.Element {
  return (
    <ol class="list" aria-label={t("moves")} ref={useCurrentInSight(at)}>
      {review.moves.slice(first).map((reviewed) => (
        <li key={reviewed.number}>
          <button
            type="button"
            class="entry"
            aria-current={reviewed.number === at}
            onClick={() => goTo(reviewed.number)}
          >
            <span class="cell">
              <span class={`dot ${reviewed.colour}`} />
              {reviewed.number}. {nameOf(reviewed.move, grid)}
            </span>
            <span class="faint">{outlookAfter(reviewed, review)}</span>
            <span class={severityOf(reviewed, review)}>{faultOf(reviewed, review)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
