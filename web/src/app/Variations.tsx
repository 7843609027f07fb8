import type { JSX } from "preact";
import { isSetUp, type StudyView, type Turn } from "../engine/types";
import { edit, goTo, lineOf, path, save } from "../state/game";
import { inTurn } from "../state/notice";
import { Button } from "../ui/Button";
import { useCurrentInSight } from "../ui/hooks";
import { said } from "./scenes";

/** The line on the board, with the other moves at each of its forks. */
export function Variations({ view }: { view: StudyView }): JSX.Element {
  const go = (index: number, move: Turn): void =>
    inTurn(() => goTo([...lineOf(view).slice(0, index), move]));
  const promote = (): void =>
    inTurn(() => edit({ op: "go", path: path.value, isMain: true }).then(save));
  const players =
    view.black || view.white ? `${view.black ?? "Black"} – ${view.white ?? "White"}` : "Moves";
  return (
    <section class="card">
      <h2 class="text">{[players, view.opening].filter(Boolean).join(" · ")}</h2>
      <ol class="list variations" aria-label="Variations" ref={useCurrentInSight(view.sgf)}>
        {view.line.map(({ move, others, comment }, index) => (
          <li key={index} class={others.length > 0 ? "fork" : undefined}>
            <button
              type="button"
              aria-current={index + 1 === view.at}
              title={comment}
              onClick={() => go(index, move)}
            >
              <span class="faint">{index + 1}.</span> {nameOf(move)}
              {comment && "*"}
            </button>
            {others.map((other, place) => (
              <button key={place} type="button" class="other" onClick={() => go(index, other)}>
                or {nameOf(other)}
              </button>
            ))}
          </li>
        ))}
      </ol>
      <textarea
        key={view.sgf}
        aria-label="Comment"
        placeholder="Comment on this position"
        rows={2}
        defaultValue={view.comment}
        onInput={({ currentTarget: { value } }) =>
          inTurn(() => edit({ op: "comment", text: value }))
        }
      />
      {view.elsewhere && <p class="faint text">By another order of moves: {view.elsewhere}</p>}
      <div class="row even">
        <Button isOff={view.at === 0} onClick={promote}>
          Make main line
        </Button>
        <Button isOff={view.at === 0} onClick={() => remove(view)}>
          Delete move
        </Button>
      </div>
    </section>
  );
}

function nameOf(turn: Turn): string {
  return isSetUp(turn) ? "set-up" : said(turn);
}

function remove({ at, line }: StudyView): void {
  const isLeaf = at === line.length;
  if (isLeaf || confirm("Delete this move and all that follows it?"))
    inTurn(() => edit({ op: "remove" }));
}
