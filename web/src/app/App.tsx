// The frame around every screen: the tabs, the board with what is beside it, and the notices.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Board } from "../board/Board";
import { type Cell, nameOf } from "../board/cells";
import { openDialog } from "../dialogs/Dialog";
import { Dialogs } from "../dialogs/Dialogs";
import { act, grid } from "../model/model";
import { dismiss, messages } from "../model/notices";
import type { Position, View } from "../model/view";
import { analyseScreen } from "../screens/analyse";
import { Coach } from "../screens/Coach";
import { Games } from "../screens/Games";
import { playScreen } from "../screens/play";
import { NothingToReview, reviewScreen } from "../screens/review";
import type { BoardScreen } from "../screens/screen";
import { setUpScreen } from "../screens/setUp";
import { Progress, trainScreen } from "../screens/train";
import { whatIfScreen } from "../screens/whatIf";
import { settings } from "../store/settings";
import { sizeName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import "./app.css";

const TABS = ["play", "analyse", "review", "train", "games"] as const;

export function App({ view }: { view: View }): JSX.Element {
  const screen = view.position && boardScreenOf(view, view.position);
  return (
    <div class="frame">
      <Tabs current={view.screen === "coach" ? "games" : view.screen} />
      {screen && view.position ? (
        <WithBoard screen={screen} position={view.position} />
      ) : (
        <main class="without-board" tabIndex={-1} key={view.screen}>
          <h1 class="unseen">Fivefold</h1>
          <div class="panel">{pageOf(view)}</div>
          <Notices />
        </main>
      )}
      <Dialogs />
    </div>
  );
}

function boardScreenOf(view: View, position: Position): BoardScreen | null {
  if (view.whatIf) return whatIfScreen(view, position, view.whatIf);
  switch (view.screen) {
    case "play":
      return playScreen(position, view.own);
    case "analyse":
      return view.own.brush
        ? setUpScreen(position, view.own, view.own.brush)
        : analyseScreen(view, position, view.own);
    case "review":
      return view.own && reviewScreen(position, view.own);
    case "train":
      return view.own.attempt && trainScreen(position, view.own, view.own.attempt);
    default:
      return null;
  }
}

function pageOf(view: View): JSX.Element {
  switch (view.screen) {
    case "coach":
      return <Coach coach={view.own} />;
    case "train":
      return <Progress train={view.own} />;
    case "review":
      return <NothingToReview />;
    default:
      return <Games />;
  }
}

function Tabs({ current }: { current: (typeof TABS)[number] }): JSX.Element {
  return (
    <nav class="tabs" aria-label="Fivefold">
      {TABS.map((show) => (
        <button
          key={show}
          type="button"
          aria-current={show === current}
          onClick={() => act({ show })}
        >
          <Icon name={show} />
          {t(`tab.${show}`)}
        </button>
      ))}
      <Button icon="settings" label={t("settings.title")} onClick={() => openDialog("settings")} />
    </nav>
  );
}

function WithBoard({ screen, position }: { screen: BoardScreen; position: Position }): JSX.Element {
  const aimed = useSignal<Cell>();
  return (
    <main class="with-board" tabIndex={-1}>
      <h1 class="unseen">Fivefold</h1>
      <header class="status">
        <div role="status" class={aimed.value && "aiming"}>
          {screen.status}
          {aimed.value && (
            <p class="good">{t("board.tapAgain", { cell: nameOf(aimed.value, grid.value) })}</p>
          )}
        </div>
        <button
          type="button"
          class="chip"
          title={t("board.change")}
          onClick={() => openDialog("board")}
        >
          {t(`rule.${position.rule}`)} <span>{sizeName(position.size)}</span>
        </button>
      </header>
      <div class="stage">
        <Board
          scene={screen.scene}
          colour={screen.colour}
          isStepped={screen.isStepped}
          confirmsTaps={settings.value.confirmsTaps}
          onAim={(cell) => {
            aimed.value = cell;
          }}
          onPick={(pick) => act({ pick })}
        />
      </div>
      <div class="controls">{screen.controls}</div>
      <div class="panel" key={screen.name}>
        {screen.panel}
      </div>
      <Notices />
    </main>
  );
}

/** Notices have a row of their own under the panel, so they cover nothing. */
function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {messages.value.map((message) => {
        const { text, detail, isProblem, undo } = message;
        const takeBack = (): void => {
          dismiss(message);
          undo?.();
        };
        return (
          <div key={text} class={`notice ${isProblem ? "problem" : ""}`}>
            <p class="text">
              {text}{" "}
              {detail && (
                <span lang="en" class="faint">
                  {detail}
                </span>
              )}
            </p>
            {undo ? (
              <Button onClick={takeBack}>{t("undo")}</Button>
            ) : (
              <Button icon="close" label={t("close")} onClick={() => dismiss(message)} />
            )}
          </div>
        );
      })}
    </div>
  );
}
