import type { JSX } from "preact";
import { capital, nameOf } from "../board/cells";
import { Button } from "../ui/Button";
import { useCurrentInSight, useKeys } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { Chart } from "./Chart";
import "./review.css";
import {
  briefScore,
  describeScore,
  faultsOf,
  LAPSES,
  type ReviewedMove,
  severityOf,
} from "./review";
import { latestMove, sideLine, type Walk } from "./walk";

/** Steps through the game, or through the better line while that is shown. */
export function ReviewStepper({ walk }: { walk: Walk }): JSX.Element {
  const { review, place, goTo } = walk;
  return place.better > 0 ? (
    <Stepper
      at={place.better}
      first={1}
      last={sideLine(walk).length}
      onStep={(better) => goTo({ ...place, better })}
    />
  ) : (
    <Stepper
      at={place.moves}
      last={review.moves.length}
      onStep={(moves) => goTo({ moves, better: 0 })}
    />
  );
}

export function ReviewCards({ walk }: { walk: Walk }): JSX.Element {
  const reviewed = latestMove(walk);
  return (
    <>
      <section class="card">
        <Jumps walk={walk} />
        <div class="comment" aria-live="polite">
          {reviewed ? <Comment walk={walk} reviewed={reviewed} /> : <h2>Before the first move</h2>}
        </div>
      </section>
      <section class="card">
        <h2>Black's win chance</h2>
        <Chart walk={walk} />
        <p class="faint">
          Accuracy: Black {walk.review.black_accuracy ?? "–"}, White{" "}
          {walk.review.white_accuracy ?? "–"}
        </p>
        <Moves walk={walk} />
      </section>
    </>
  );
}

function Jumps({ walk }: { walk: Walk }): JSX.Element {
  const { review, place, goTo } = walk;
  const faulty = review.moves.filter((move) => severityOf(move, review)).map((move) => move.number);
  const [earlier, later] = [
    faulty.findLast((at) => at < place.moves),
    faulty.find((at) => at > place.moves),
  ];
  const reviewed = latestMove(walk);
  const hasBetter = reviewed !== undefined && reviewed.best !== reviewed.move;
  const jump = (moves?: number) => () => moves && goTo({ moves, better: 0 });
  const hasProof = Boolean(reviewed?.habit);
  const shows = (isProof: boolean): boolean =>
    place.better > 0 && Boolean(place.isProof) === isProof;
  const toggle = (isProof: boolean) => (): void => {
    const begins = (isProof ? hasProof : hasBetter) && !shows(isProof);
    goTo({ ...place, better: begins ? 1 : 0, isProof });
  };
  useKeys({
    M: jump(earlier),
    m: jump(later),
    b: toggle(false),
    p: toggle(true),
    Escape: jump(place.moves),
  });
  return (
    <div class="jumps">
      <Button label="Previous mistake" isOff={!earlier} onClick={jump(earlier)}>
        ‹ Mistake
      </Button>
      <Button isOff={!hasBetter} isPressed={shows(false)} onClick={toggle(false)}>
        Better line
      </Button>
      <Button isOff={!hasProof} isPressed={shows(true)} onClick={toggle(true)}>
        Proof
      </Button>
      <Button label="Next mistake" isOff={!later} onClick={jump(later)}>
        Mistake ›
      </Button>
    </div>
  );
}

function Comment({
  walk: { review, grid, place },
  reviewed,
}: {
  walk: Walk;
  reviewed: ReviewedMove;
}): JSX.Element {
  const [played, best] = [nameOf(reviewed.move, grid), nameOf(reviewed.best, grid)];
  const afterBest = describeScore(reviewed.colour, reviewed.best_score, reviewed.best_win_chance);
  const lapse = LAPSES[reviewed.habit ?? ""];
  if (place.better > 0 && place.isProof) {
    const line = reviewed.proof.slice(0, place.better).map((cell) => nameOf(cell, grid));
    return (
      <>
        <h2 class="good">
          Proof: {place.better} of {reviewed.proof.length}
        </h2>
        <p>
          {lapse} From move {reviewed.number}: {line.join(" ")}.
        </p>
      </>
    );
  }
  if (place.better > 0) {
    const line = reviewed.line.slice(0, place.better).map((cell) => nameOf(cell, grid));
    return (
      <>
        <h2 class="good">
          Better line, not played: {place.better} of {reviewed.line.length}
        </h2>
        <p>
          In place of {reviewed.number}. {played}: {line.join(" ")}. After {best}, {afterBest}.
        </p>
      </>
    );
  }
  const heading = `${reviewed.number}. ${capital(reviewed.colour)} played ${played}`;
  return (
    <>
      <h2 class={severityOf(reviewed, review)}>
        {[heading, ...faultsOf(reviewed, review)].join(" · ")}
      </h2>
      <p>
        {reviewed.preset && "This stone was given, and is not graded. "}
        After it, {describeScore(reviewed.colour, reviewed.score, reviewed.win_chance)}. {lapse}
        {reviewed.already_lost &&
          "The game was already lost: every defence that was tried loses too."}
      </p>
      {best !== played && (
        <p class="good">
          ✓ Better was {best}: {afterBest}.
        </p>
      )}
    </>
  );
}

function Moves({ walk: { review, grid, place, goTo } }: { walk: Walk }): JSX.Element {
  return (
    <ol class="list" aria-label="Moves" ref={useCurrentInSight(place.moves)}>
      {review.moves.map((reviewed) => (
        <li key={reviewed.number}>
          <button
            type="button"
            class="entry"
            aria-current={reviewed.number === place.moves}
            onClick={() => goTo({ moves: reviewed.number, better: 0 })}
          >
            <span class="faint number">{reviewed.number}.</span>
            <span class="cell">{nameOf(reviewed.move, grid)}</span>
            <span>
              <span class={`dot ${reviewed.colour}`} />
              {briefScore(reviewed.colour, reviewed.score, reviewed.win_chance)}
            </span>
            <span class={severityOf(reviewed, review) ?? "faint"}>
              {reviewed.preset ? "preset" : faultsOf(reviewed, review).at(-1)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
