// The engine's best moves and its solver, for the position on the board.

import type { JSX } from "preact";
import { type Colour, nameOf } from "../board/cells";
import { type Mark, marked } from "../board/scene";
import { act, grid } from "../model/model";
import type { InsightView, Position } from "../model/view";
import { outlookOf, percent, provedWin } from "../review/review";
import { CHOICES, change, type Settings, settings } from "../store/settings";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { whileWaiting } from "./Shared";

const MOVES_OF_A_LINE = 6;

type Move = InsightView["moves"][number];

export function marksOfInsight(insight: InsightView | null, mover: Colour): Mark[] {
  const held = insight?.moves.filter(({ move }) => !insight.lost.includes(move)) ?? [];
  // A lone digit could be taken for a move's number.
  const mark = ({ move: cell, grade: kind, score, win_chance }: Move): Mark => ({
    cell,
    kind,
    text: provedWin(mover, score)
      ? "★"
      : `${percent(win_chance)}${percent(win_chance) < 10 ? "%" : ""}`,
  });
  return [...marked(insight?.lost ?? [], "loses"), ...held.map(mark)];
}

/** Who is ahead, in a few words. */
export function summaryOf(insight: InsightView | null, mover: Colour): string {
  const [best, solution] = [insight?.moves[0], insight?.solution];
  if (insight?.state === "solving") return whileWaiting(t("insight.solving"));
  if (solution?.kind === "won") return t("outlook.wins", { colour: solution.winner });
  if (!best) return insight?.state === "thinking" ? whileWaiting(t("play.thinking")) : "";
  return outlookOf(mover, best.score, best.win_chance);
}

interface Props {
  insight: InsightView;
  position: Position;
}

export function Insight({ insight, position }: Props): JSX.Element | null {
  if (position.ending) return null;
  const isBusy = insight.state === "thinking" || insight.state === "solving";
  const setLines = (lines: Settings["lines"]): void => {
    change({ lines });
    act("think");
  };
  return (
    <section class="card" aria-label={t("insight.title")}>
      <Solution insight={insight} position={position} />
      <BestMoves insight={insight} position={position} />
      <div class="row even">
        <Button onClick={() => act({ solve: { foursOnly: false } })}>{t("insight.solve")}</Button>
        <Button onClick={() => act({ solve: { foursOnly: true } })}>
          {t("insight.solveByFours")}
        </Button>
      </div>
      <div class="fields">
        <Field
          label={t("insight.show")}
          value={settings.value.lines}
          options={CHOICES.lines}
          nameOf={linesName}
          onChange={setLines}
        />
        <Button isOff={insight.state === "idle"} onClick={() => act(isBusy ? "stop" : "think")}>
          {t(insight.state === "stopped" ? "insight.think" : "insight.stop")}
        </Button>
      </div>
    </section>
  );
}

function linesName(lines: Settings["lines"]): string {
  if (lines === "0") return t("insight.none");
  return lines === "all" ? t("insight.all") : t("insight.best", { count: Number(lines) });
}

function BestMoves({ insight, position }: Props): JSX.Element | null {
  const { moves, held, lost, depth } = insight;
  if (moves.length === 0 && insight.state !== "thinking") return null;
  const names = (cells: string[]): string =>
    cells.map((cell) => nameOf(cell, grid.value)).join(" ");
  const facts = [
    settings.value.lines === "all" &&
      depth !== null &&
      t("insight.defences", { held, lost: lost.length }),
    depth !== null && t("insight.depth", { depth }),
  ];
  return (
    <>
      <ol
        class="list best-moves"
        style={{ "--rows": Math.min(5, Number(settings.value.lines) || 5) }}
        aria-label={t("insight.title")}
      >
        {moves.map((it, rank) => (
          // The key is the rank, not the move, so that focus stays put when the moves change.
          <li key={rank}>
            <button type="button" class="entry" onClick={() => act({ showLine: it.move })}>
              <span class="cell">
                <span class={`dot ${it.grade}`} />
                {names([it.move])}
              </span>
              <span>{worthOf(it, position.toMove)}</span>
              <span class="faint line">{names(it.line.slice(1, MOVES_OF_A_LINE))}</span>
              <Icon name="eye" />
            </button>
          </li>
        ))}
      </ol>
      <p class="faint">
        {[t("insight.legend", { colour: position.toMove }), ...facts].filter(Boolean).join(" ")}
      </p>
    </>
  );
}

function worthOf({ score, win_chance }: Move, mover: Colour): string {
  const win = provedWin(mover, score);
  if (!win) return `${percent(win_chance)}%`;
  return win.colour === mover ? t("insight.winsIn", { count: win.moves }) : t("insight.loses");
}

function Solution({ insight: { solution, state }, position }: Props): JSX.Element | null {
  const shown = (text: string, button?: JSX.Element): JSX.Element => (
    <div class="solution" ref={scrollIntoSight} key={text}>
      <p role="status">{text}</p>
      {button}
    </div>
  );
  if (state === "solving")
    return shown(
      whileWaiting(t("insight.solving")),
      <Button onClick={() => act("stop")}>{t("cancel")}</Button>,
    );
  if (solution?.kind !== "won")
    return solution && shown(t(`insight.${solution.kind}`, { colour: position.toMove }));
  const cells = solution.first.map((cell) => nameOf(cell, grid.value)).join(", ");
  const proved = t("insight.proved", { colour: solution.winner, count: solution.moves });
  return shown(
    cells ? `${proved} ${t("insight.firstFours", { cells })}` : proved,
    <Button isPrimary onClick={() => act("showProof")}>
      {t("insight.stepThrough")}
    </Button>,
  );
}

function scrollIntoSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
