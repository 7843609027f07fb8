// A line that is tried out, or a proof that is stepped through, on top of any screen.

import type { JSX } from "preact";
import { opposite } from "../board/cells";
import { imagined, marked } from "../board/scene";
import { act, grid } from "../model/model";
import type { Position, View, WhatIfView } from "../model/view";
import { t } from "../text/translate";
import { standingOf, turnName } from "../text/words";
import { Button } from "../ui/Button";
import { Headline } from "../ui/Headline";
import { useKeys } from "../ui/hooks";
import { Stepper } from "../ui/Stepper";
import { Insight, marksOfInsight, summaryOf } from "./Insight";
import { whileWaiting } from "./Shared";
import { type BoardScreen, moverIn, sceneOf } from "./screen";

export function whatIfScreen(
  { insight, screen }: View,
  position: Position,
  whatIf: WhatIfView,
): BoardScreen {
  const { replaces, at, winner } = whatIf;
  const isVacant =
    replaces !== null && at <= 1 && position.stones.every(({ cell }) => cell !== replaces);
  const marks = [
    ...marksOfInsight(insight, position.toMove),
    ...marked(isVacant ? [replaces] : [], "replaced"),
  ];
  const title = winner ? t("whatIf.proof", { colour: winner }) : t("whatIf.title");
  const outlook = winner || position.ending ? "" : summaryOf(insight, position.toMove);
  return {
    name: `what if ${winner}`,
    scene: { ...sceneOf(position, marks), stones: imagined(position.stones, at), isImagined: true },
    colour: moverIn(position),
    isStepped: true,
    status: (
      <Headline colour={moverIn(position)} tone="good" title={title}>
        {isAwaited(whatIf) ? whileWaiting(t("play.thinking")) : outlook || standingOf(position)}
      </Headline>
    ),
    controls: <Controls whatIf={whatIf} />,
    panel: (
      <>
        {winner && !position.ending && (
          <p class="card">
            {t(whatIf.isStuck ? "whatIf.stuck" : "whatIf.defend", { colour: opposite(winner) })}
          </p>
        )}
        {insight && <Insight insight={insight} position={position} />}
        <section class="card">
          <Moves whatIf={whatIf} />
          <p class="faint">{t("whatIf.help")}</p>
          <div class="row even">
            <Button isOff={whatIf.moves.length === 0} onClick={() => act("keepWhatIf")}>
              {t(screen === "analyse" ? "whatIf.add" : "whatIf.keep")}
            </Button>
            <Button isOff={position.ending !== null} onClick={() => act("playFromHere")}>
              {t("playFromHere")}
            </Button>
          </div>
        </section>
      </>
    ),
  };
}

function isAwaited({ isWaiting, at, moves }: WhatIfView): boolean {
  return isWaiting && at === moves.length;
}

function Controls({ whatIf }: { whatIf: WhatIfView }): JSX.Element {
  const leave = (): unknown => act("leaveWhatIf");
  useKeys({ Escape: leave });
  return (
    <>
      <Stepper at={whatIf.at} last={whatIf.moves.length} onStep={(step) => act({ step })} />
      <Button isPrimary onClick={leave}>
        {t("whatIf.back")}
      </Button>
    </>
  );
}

function Moves({ whatIf: { moves, at } }: { whatIf: WhatIfView }): JSX.Element {
  return (
    <ol class="list variations" aria-label={t("moves")}>
      {moves.map((turn, index) => (
        <li key={index}>
          <button
            type="button"
            aria-current={index + 1 === at}
            onClick={() => act({ step: index + 1 })}
          >
            <span class="faint">{index + 1}.</span> {turnName(turn, grid.value)}
          </button>
        </li>
      ))}
    </ol>
  );
}
