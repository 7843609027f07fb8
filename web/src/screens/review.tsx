// The review of a game. The game itself cannot be changed here: a tap begins a what-if.

import type { JSX } from "preact";
import { numbered } from "../board/scene";
import { act, grid } from "../model/model";
import type { Position, ReviewView } from "../model/view";
import { Explanation, Overview, ReviewControls, Verdict } from "../review/ReviewParts";
import { marksOf } from "../review/review";
import { latestMove, type Walk } from "../review/walk";
import { CHOICES } from "../store/settings";
import { playerName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Headline } from "../ui/Headline";
import { useKeys } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { ShareButton, whileWaiting } from "./Shared";
import { type BoardScreen, moverIn, sceneOf } from "./screen";

export function reviewScreen(position: Position, own: ReviewView): BoardScreen {
  const { review, at, first, last } = own;
  const goTo = (step: number): unknown => act({ step });
  const walk = review && { review, grid: grid.value, at, first, goTo };
  const reviewed = walk && at > first ? latestMove(walk) : undefined;
  const scene = sceneOf(position, review && reviewed ? marksOf(reviewed, review) : []);
  return {
    name: "review",
    scene: {
      ...scene,
      stones: numbered(position.stones).map((it, index) =>
        index < first ? { ...it, number: undefined } : it,
      ),
    },
    colour: moverIn(position),
    isStepped: true,
    status: walk ? (
      <Verdict walk={walk} />
    ) : (
      <Headline title={t("review.running")}>{whileWaiting("")}</Headline>
    ),
    controls: walk ? (
      <ReviewControls walk={walk} />
    ) : (
      <Stepper at={at} first={first} last={last} onStep={goTo} />
    ),
    panel: (
      <>
        {own.progress !== null && (
          <p class="card row">
            <progress aria-label={t("review.running")} value={own.progress} />
          </p>
        )}
        {walk && <AboutTheMove walk={walk} hasProof={own.hasProof} />}
        <Lessons own={own} />
        {walk && <Overview walk={walk} />}
        <section class="card">
          <p class="faint">{t("review.help")}</p>
          <div class="row even">
            {own.isCoached && (
              <Button onClick={() => act({ show: "coach" })}>{t("coach.back")}</Button>
            )}
            <Button onClick={() => act("analyse")}>{t("analyseThis")}</Button>
            <ShareButton />
          </div>
        </section>
      </>
    ),
  };
}

function AboutTheMove({ walk, hasProof }: { walk: Walk; hasProof: boolean }): JSX.Element {
  const reviewed = walk.at > walk.first ? latestMove(walk) : undefined;
  const [better, proof] = [() => act("showBetter"), () => act("showProof")];
  useKeys({ b: better, p: proof });
  return (
    <section class="card">
      <Explanation walk={walk} />
      <div class="row even">
        <Button isOff={reviewed?.best === reviewed?.move} onClick={better}>
          {t("review.better")}
        </Button>
        <Button isOff={!hasProof} onClick={proof}>
          {t("review.proof")}
        </Button>
        <Button isOff={!reviewed} onClick={() => act("tryInstead")}>
          {t("review.instead")}
        </Button>
      </div>
    </section>
  );
}

function Lessons({ own: { mistakes, review } }: { own: ReviewView }): JSX.Element | null {
  const colours = CHOICES.colour.filter((colour) => mistakes[colour] > 0);
  if (colours.length === 0) return null;
  return (
    <section class="card">
      <h2>{t("review.learn")}</h2>
      <div class="row even">
        {colours.map((colour) => (
          <Button key={colour} isPrimary onClick={() => act({ learn: colour })}>
            <span class={`dot ${colour}`} />
            <bdi>
              {t("review.mistakesOf", {
                name: playerName(review?.[colour] ?? null, colour),
                count: mistakes[colour],
              })}
            </bdi>
          </Button>
        ))}
      </div>
    </section>
  );
}

export function NothingToReview(): JSX.Element {
  return (
    <section class="card">
      <h2>{t("tab.review")}</h2>
      <p>{t("review.nothing")}</p>
      <div class="row even">
        <Button isPrimary onClick={() => act({ show: "play" })}>
          {t("review.playOne")}
        </Button>
        <Button onClick={() => act({ show: "games" })}>{t("review.openOne")}</Button>
      </div>
    </section>
  );
}
