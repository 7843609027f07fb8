// Setting up a position, such as a puzzle, by placing stones in any order. Each stone is an edit.

import { act } from "../model/model";
import type { Brush, Position, StudyView } from "../model/view";
import { CHOICES } from "../store/settings";
import { colourName } from "../text/names";
import { t } from "../text/translate";
import { standingOf } from "../text/words";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Headline } from "../ui/Headline";
import { UndoRedo } from "./Shared";
import { type BoardScreen, sceneOf } from "./screen";

export function setUpScreen(position: Position, study: StudyView, brush: Brush): BoardScreen {
  return {
    name: "set up",
    scene: sceneOf(position),
    colour: brush === "eraser" ? undefined : brush,
    status: <Headline title={t("setUp.begin")}>{standingOf(position)}</Headline>,
    controls: (
      <>
        {CHOICES.colour.map((colour) => (
          <Button
            key={colour}
            label={t(`setUp.${colour}`)}
            isPressed={brush === colour}
            onClick={() => act({ setUp: colour })}
          >
            <span class={`dot large ${colour}`} />
          </Button>
        ))}
        <Button
          icon="eraser"
          label={t("setUp.eraser")}
          isPressed={brush === "eraser"}
          onClick={() => act({ setUp: "eraser" })}
        />
        <UndoRedo {...study} />
      </>
    ),
    panel: (
      <section class="card">
        <div class="fields">
          <Field
            label={t("setUp.toMove")}
            value={position.toMove}
            options={CHOICES.colour}
            nameOf={colourName}
            onChange={(toMove) => act({ edit: { toMove } })}
          />
          <Button isPrimary onClick={() => act({ setUp: null })}>
            {t("done")}
          </Button>
        </div>
        <Button onClick={() => act({ edit: "clear" })}>{t("setUp.clear")}</Button>
        <p class="faint">{t("setUp.help")}</p>
      </section>
    ),
  };
}
