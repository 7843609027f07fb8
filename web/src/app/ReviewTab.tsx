import type { JSX } from "preact";
import { Board } from "../board/Board";
import type { Cell } from "../board/cells";
import { stop, task } from "../engine/thinker";
import type { StudyView } from "../engine/types";
import { ReviewCards, ReviewStepper } from "../review/ReviewParts";
import { sceneOf } from "../review/walk";
import { complain, inTurn } from "../state/notice";
import {
  gameTurns,
  isRough,
  isWhatIf,
  leaveWhatIf,
  share,
  startReview,
  tryMove,
  walk,
} from "../state/reviewing";
import { Button } from "../ui/Button";
import { BestMoves, previewedLine } from "./BestMoves";
import { plainScene, said, studyScene } from "./scenes";

export function ReviewTab({ view }: { view: StudyView }): JSX.Element {
  const shown = isWhatIf.value ? undefined : walk.value;
  const play = (cell: Cell): void => inTurn(() => tryMove(cell));
  const ownScene = isWhatIf.value
    ? { ...studyScene(view, previewedLine()), isImagined: true }
    : plainScene(view);
  return (
    <>
      <div class="stage">
        <Board scene={shown ? sceneOf(shown) : ownScene} onPick={walk.value && play} />
        {shown && <ReviewStepper walk={shown} />}
        {isWhatIf.value && (
          <Button isPrimary onClick={() => inTurn(leaveWhatIf)}>
            Back to the game
          </Button>
        )}
      </div>
      <div class="side">
        {isWhatIf.value ? (
          <section class="card">
            <h2>What if {said(view.line[view.at - 1]?.move ?? "")}?</h2>
            <BestMoves view={view} onPlay={play} />
          </section>
        ) : (
          <>
            {shown && <ReviewCards walk={shown} />}
            <Progress />
          </>
        )}
      </div>
    </>
  );
}

function Progress(): JSX.Element {
  if (gameTurns().length === 0)
    return <p class="card">Play or open a game, and it is reviewed here.</p>;
  const [isRunning, isDone] = [task.value === "review", walk.value && !isRough.value];
  if (isDone) {
    return (
      <section class="card">
        <p>{said(walk.value?.review.summary ?? "")}</p>
        <p class="faint">Place a stone on the board to see what it would have led to.</p>
      </section>
    );
  }
  return (
    <section class="card first">
      <div class="row">
        {isRunning ? (
          <progress aria-label="Reviewing" value={share.value} />
        ) : (
          <p class="faint">This is only a first look.</p>
        )}
        <Button onClick={isRunning ? stop : () => startReview().catch(complain)}>
          {isRunning ? "Stop" : "Review in full"}
        </Button>
      </div>
    </section>
  );
}
