import type { JSX } from "preact";
import { Board } from "../board/Board";
import { type Cell, capital, opposite } from "../board/cells";
import { stop, task } from "../engine/thinker";
import type { StudyView } from "../engine/types";
import { analyse, isAnalysing, solve, solving } from "../state/analysis";
import { goTo, lineOf, playOn } from "../state/game";
import { complain, inTurn } from "../state/notice";
import { playFromHere } from "../state/play";
import { change, settings } from "../state/settings";
import { beginSetUp, draft } from "../state/setUp";
import { Button } from "../ui/Button";
import { Stepper } from "../ui/Stepper";
import { BestMoves, previewedLine } from "./BestMoves";
import { Field } from "./Field";
import { SetUp } from "./SetUp";
import { said, studyScene } from "./scenes";
import { Variations } from "./Variations";

const COUNTS = [
  ["1", "Best move"],
  ["3", "3 best"],
  ["5", "5 best"],
  ["10", "10 best"],
  ["all", "All defences"],
] as const;
const ROWS = [
  ["bottom", "From the bottom"],
  ["top", "From the top"],
] as const;

export function AnalyseTab({ view }: { view: StudyView }): JSX.Element {
  if (draft.value) return <SetUp draft={draft.value} />;
  const { rows, showsNumbers } = settings.value;
  const play = (cell: Cell): void => inTurn(() => playOn(cell));
  return (
    <>
      <div class="stage">
        <Board
          scene={studyScene(view, previewedLine())}
          colour={view.isOver ? undefined : view.toMove}
          onPick={play}
        />
        <Stepper
          at={view.at}
          last={view.line.length}
          onStep={(at) => inTurn(() => goTo(lineOf(view).slice(0, at)))}
        />
      </div>
      <div class="side">
        <section class="card">
          <Engine view={view} />
          <BestMoves view={view} onPlay={play} />
          <Solver view={view} />
        </section>
        <Variations view={view} />
        <section class="card fields">
          <Field label="Rows" value={rows} options={ROWS} onChange={(rows) => change({ rows })} />
          <Button isPressed={showsNumbers} onClick={() => change({ showsNumbers: !showsNumbers })}>
            Move numbers
          </Button>
          <Button onClick={beginSetUp}>Set up a position</Button>
          <Button isOff={view.isOver} onClick={() => inTurn(playFromHere)}>
            Play from here
          </Button>
        </section>
      </div>
    </>
  );
}

function Engine({ view }: { view: StudyView }): JSX.Element {
  const { lines } = settings.value;
  const halt = (): void => {
    isAnalysing.value = false;
    stop();
  };
  const start = (): void => {
    if (isAnalysing.value) analyse(view, lines).catch(complain);
    isAnalysing.value = true;
  };
  return (
    <div class="fields">
      <Field label="Show" value={lines} options={COUNTS} onChange={(lines) => change({ lines })} />
      <Button isPrimary isOff={view.isOver} onClick={task.value ? halt : start}>
        {task.value ? "Stop" : "Think"}
      </Button>
    </div>
  );
}

function Solver({ view }: { view: StudyView }): JSX.Element {
  return (
    <>
      <div class="row even">
        <Button isOff={view.isOver} onClick={() => solve(view, false).catch(complain)}>
          Solve
        </Button>
        <Button isOff={view.isOver} onClick={() => solve(view, true).catch(complain)}>
          Solve by fours
        </Button>
      </div>
      <p role="status">{task.value === "solving" ? "Solving…" : said(verdict(view))}</p>
    </>
  );
}

function verdict({ toMove }: StudyView): string {
  if (!solving.value) return "";
  const { solution, foursOnly } = solving.value;
  const [mover, line] = [
    capital(toMove),
    `within ${solution.plies} plies: ${solution.line.join(" ")}.`,
  ];
  return {
    win: `Proved: ${mover} wins ${line}${foursOnly ? ` The winning fours: ${solution.moves.join(", ")}.` : ""}`,
    loss: `Proved: whatever ${mover} does, ${capital(opposite(toMove))} wins ${line}`,
    none: `Proved: ${mover} has no win by fours.`,
    unknown: "Nothing was proved in ten seconds.",
  }[solution.result];
}
