// A game against the engine.

import type { JSX } from "preact";
import { COLOURS, nameOf, opposite } from "../board/cells";
import type { Mark } from "../board/scene";
import { openDialog } from "../dialogs/Dialog";
import { act, grid } from "../model/model";
import type { Deed, PlayView, Position, Status } from "../model/view";
import { CHOICES, change, type Settings } from "../store/settings";
import { levelName, openingName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Headline } from "../ui/Headline";
import { ShareButton, UndoRedo, whileWaiting } from "./Shared";
import { type BoardScreen, sceneOf } from "./screen";

const IS_CELL = /^[a-v]\d/;

export function playScreen(position: Position, play: PlayView): BoardScreen {
  const { status, isOver } = play;
  const isOwnTurn = !isOver && status.kind !== "thinking";
  return {
    name: `play ${isOver} ${status.kind === "choose" || status.kind === "declare"}`,
    scene: sceneOf(position, marksOf(play)),
    colour: isOwnTurn ? position.toMove : undefined,
    status: (
      <Headline
        colour={isOver ? undefined : isOwnTurn ? play.human : opposite(play.human)}
        title={titleOf(status)}
      >
        {status.kind === "thinking" ? whileWaiting("") : newsOf(play, position)}
      </Headline>
    ),
    controls: (
      <>
        <UndoRedo {...play} />
        <Button isOff={!isOwnTurn} onClick={() => act("hint")}>
          {t("play.hint")}
        </Button>
        <Button isPrimary={isOver} onClick={() => openDialog("newGame")}>
          {t("play.newGame")}
        </Button>
      </>
    ),
    panel: (
      <>
        <Prompt status={status} />
        <Details play={play} position={position} />
      </>
    ),
  };
}

function marksOf({ offers, hint }: PlayView): Mark[] {
  const advised =
    hint && hint !== "wanted" ? hint.actions.find((action) => IS_CELL.test(action)) : undefined;
  const marks = offers.map((cell): Mark => ({ cell, kind: "offer", text: "5" }));
  return advised ? [...marks, { cell: advised, kind: "best", text: "!" }] : marks;
}

function titleOf(status: Status): string {
  switch (status.kind) {
    case "foul":
      return t("ending.foul", { ban: t(`ban.${status.ban}`) });
    case "full":
      return t("ending.full");
    case "place":
      return t("play.place", { number: status.stone, colour: status.colour });
    case "offer":
      return t("play.offer", { number: status.number, of: status.of });
    default:
      return t(`play.${status.kind}`);
  }
}

/** The hint, or else where the next stone may go, or else what the engine has just done. */
function newsOf(
  { hint, status, deeds, human, isOver }: PlayView,
  { stones, opening }: Position,
): string {
  if (hint === "wanted") return whileWaiting(t("play.hinting"));
  if (hint) {
    const move = actionName(hint.actions[0] ?? "", human);
    return t(
      hint.winner ? (hint.winner === human ? "play.hintWins" : "play.hintLoses") : "play.hintIs",
      { move },
    );
  }
  // Before a choice of colour, the engine's own colour is only for the time being.
  const isNews = ({ kind }: Deed): boolean =>
    kind === "takes" ? status.kind !== "choose" : kind !== "offers";
  const placed = deeds.filter(({ kind }) => kind === "plays");
  const told = deeds.filter(
    (deed) => isNews(deed) && (placed.length === 1 || !placed.includes(deed)),
  );
  const news = [...told.map(deedOf), status.kind === "place" && areaOf(status.square)].filter(
    Boolean,
  );
  if (news.length > 0 && !isOver) return news.join(" ");
  if (status.kind === "choose") return openingName(opening ?? "");
  return stones.length === 0 && status.kind === "move"
    ? t("play.goal")
    : t("play.youAre", { colour: human });
}

/** Where a stone of the opening may go, unless that is anywhere. */
function areaOf(square: number | null): string {
  if (square === null) return "";
  return square === 1 ? t("play.inCentre") : t("play.inSquare", { side: square });
}

function deedOf(deed: Deed): string {
  const values = "cell" in deed ? { cell: nameOf(deed.cell, grid.value) } : { ...deed };
  return t(deed.kind === "offers" ? "deed.plays" : `deed.${deed.kind}`, values);
}

function actionName(action: string, own: PlayView["human"]): string {
  if (action === "keep" || action === "swap")
    return t("play.take", { colour: action === "keep" ? own : opposite(own) });
  if (action === "more") return t("play.neither");
  return IS_CELL.test(action) ? nameOf(action, grid.value) : action;
}

/** The buttons for what the opening rule asks, or a line on what to do. */
function Prompt({ status }: { status: Status }): JSX.Element | null {
  const choice = (action: string, name: string): JSX.Element => (
    <Button key={action} isPrimary onClick={() => act({ act: action })}>
      {name}
    </Button>
  );
  switch (status.kind) {
    case "choose":
      return (
        <div class="row even">
          {COLOURS.map((colour) =>
            choice(colour === status.colour ? "keep" : "swap", t("play.take", { colour })),
          )}
          {status.third && choice("more", t(`play.third.${status.third}`))}
        </div>
      );
    case "declare":
      return (
        <div class="row numbers">
          {Array.from({ length: status.most }, (_, index) =>
            choice(`${index + 1}`, `${index + 1}`),
          )}
        </div>
      );
    case "place":
    case "offer":
    case "pick":
      return <p class="card faint">{t(`play.help.${status.kind}`)}</p>;
    default:
      return null;
  }
}

function Details({ play, position }: { play: PlayView; position: Position }): JSX.Element {
  const isEmpty = position.stones.length === 0;
  const setLevel = (level: Settings["level"]): void => {
    change({ level });
    act({ level });
  };
  return (
    <section class="card">
      {play.isOver ? (
        <Button isPrimary isOff={isEmpty} onClick={() => act({ show: "review" })}>
          {t("play.review")}
        </Button>
      ) : (
        <Field
          label={t("level")}
          value={play.level as Settings["level"]}
          options={CHOICES.level}
          nameOf={levelName}
          onChange={setLevel}
        />
      )}
      <p class="faint">
        {position.opening && `${openingName(position.opening)} · `}
        {t(`rule.help.${position.rule}`)}
      </p>
      <div class="row even">
        <Button onClick={() => act("analyse")}>{t("analyseThis")}</Button>
        <ShareButton />
        <Button isOff={play.isOver} onClick={() => openDialog("resign")}>
          {t("play.resign")}
        </Button>
      </div>
    </section>
  );
}
