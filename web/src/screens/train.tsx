// Puzzles, and the player's own mistakes.

import type { JSX } from "preact";
import { nameOf, opposite } from "../board/cells";
import { type Mark, marked } from "../board/scene";
import { act, grid } from "../model/model";
import type { AttemptView, Position, TrainView } from "../model/view";
import { CHOICES, change, type Settings } from "../store/settings";
import { t } from "../text/translate";
import { timeFromNow } from "../text/words";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Headline } from "../ui/Headline";
import { whileWaiting } from "./Shared";
import { type BoardScreen, sceneOf } from "./screen";

export function trainScreen(
  position: Position,
  train: TrainView,
  attempt: AttemptView,
): BoardScreen {
  const { state, solver } = attempt;
  const isFinished = hasEnded(state);
  return {
    name: `train ${state.kind}`,
    scene: sceneOf(position, marksOf(attempt)),
    colour: isFinished ? position.toMove : solver,
    status: <Status attempt={attempt} train={train} />,
    controls: (
      <>
        {state.kind === "wrong" && (
          <Button isPrimary onClick={() => act({ train: "tryAgain" })}>
            {t("train.tryAgain")}
          </Button>
        )}
        <Button onClick={() => act({ train: "solution" })}>
          {t(isFinished ? "train.replay" : "train.solution")}
        </Button>
        <Button isPrimary={isFinished} onClick={() => act({ train: "next" })}>
          {t(isFinished ? "train.next" : "train.skip")}
        </Button>
      </>
    ),
    panel: (
      <>
        <Feedback attempt={attempt} train={train} />
        <Progress train={train} />
      </>
    ),
  };
}

function hasEnded({ kind }: AttemptView["state"]): boolean {
  return kind === "solved" || kind === "givenUp";
}

function marksOf({ state, task, answer }: AttemptView): Mark[] {
  if (answer) return [{ cell: answer, kind: "better", text: "✓" }];
  if (state.kind === "wrong") return marked([state.cell], "blunder");
  return task.kind === "mistake" && state.kind === "asking"
    ? marked([task.played], "replaced")
    : [];
}

interface Props {
  attempt: AttemptView;
  train: TrainView;
}

function Status({
  attempt: { state, solver, task, isUnderWay, answer },
  train,
}: Props): JSX.Element {
  const asked = t(`train.task.${task.kind}`, { colour: solver });
  const [title, tone] = {
    asking: [isUnderWay ? t("train.goOn") : asked, isUnderWay ? "good" : undefined],
    judging: [whileWaiting(t("play.thinking"))],
    wrong: [t("train.wrong"), "blunder"],
    solved: [t("train.solved"), "good"],
    givenUp: [t("train.solutionIs", { cell: nameOf(answer ?? "", grid.value) }), "good"],
  }[state.kind];
  const facts = [
    train.lesson && t("train.lesson", { ...train.lesson }),
    train.isRepeat && t("train.repeat"),
    task.kind !== "mistake" && t("train.difficultyIs", { number: task.difficulty }),
  ];
  return (
    <Headline colour={solver} tone={tone} title={title}>
      {facts.filter(Boolean).join(" · ")}
    </Headline>
  );
}

function Feedback({
  attempt: { state, task, solver },
  train: { comesBackIn, lesson },
}: Props): JSX.Element {
  const isFinished = hasEnded(state);
  const played = task.kind === "mistake" ? task.played : undefined;
  const sentences = [
    state.kind === "wrong"
      ? t(
          state.cell === played ? "train.samePlayed" : state.loses ? "train.loses" : "train.letsGo",
          { colour: opposite(solver) },
        )
      : t(isFinished ? "train.finished" : `train.help.${task.kind}`, {
          cell: played && nameOf(played, grid.value),
        }),
    isFinished && lesson !== null && lesson.number === lesson.of && t("train.lessonDone"),
    comesBackIn !== null && t("train.comesBack", { when: timeFromNow(comesBackIn) }),
  ];
  return (
    <section class="card">
      {state.kind === "wrong" && (
        <Button onClick={() => act({ train: "refutation" })}>{t("train.why")}</Button>
      )}
      <p>{sentences.filter(Boolean).join(" ")}</p>
    </section>
  );
}

export function Progress({ train }: { train: TrainView }): JSX.Element {
  const { attempt, tried, puzzles, due, waiting } = train;
  return (
    <section class="card">
      {!attempt && <h2>{t("train.allDone")}</h2>}
      <PuzzleFields train={train} />
      <p class="faint">
        {t("train.tried", { tried, puzzles })} {t("train.schedule", { due, waiting })}
      </p>
    </section>
  );
}

export function PuzzleFields({ train: { filter } }: { train: TrainView }): JSX.Element {
  const chosen = {
    puzzleRule: filter.rule as Settings["puzzleRule"],
    puzzleDifficulty: String(filter.difficulty ?? "") as Settings["puzzleDifficulty"],
  };
  const choose = (changes: Partial<typeof chosen>): void => {
    const { puzzleRule: rule, puzzleDifficulty } = { ...chosen, ...changes };
    change(changes);
    act({ train: { filter: { rule, difficulty: Number(puzzleDifficulty) || null } } });
  };
  return (
    <div class="fields">
      <Field
        label={t("rule")}
        value={chosen.puzzleRule}
        options={CHOICES.puzzleRule}
        nameOf={(rule) => t(`rule.${rule}`)}
        onChange={(puzzleRule) => choose({ puzzleRule })}
      />
      <Field
        label={t("train.difficulty")}
        value={chosen.puzzleDifficulty}
        options={CHOICES.puzzleDifficulty}
        nameOf={(difficulty) => difficulty || t("train.adaptive")}
        onChange={(puzzleDifficulty) => choose({ puzzleDifficulty })}
      />
    </div>
  );
}
