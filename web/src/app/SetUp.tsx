import type { JSX } from "preact";
import { Board } from "../board/Board";
import { grid } from "../state/game";
import { inTurn } from "../state/notice";
import { changeDraft, type Draft, finishSetUp, draft as shown, toggleStone } from "../state/setUp";
import { Button } from "../ui/Button";
import { COLOURS, Field } from "./Field";

export function SetUp({ draft: { stones, brush, toMove } }: { draft: Draft }): JSX.Element {
  return (
    <>
      <div class="stage">
        <Board
          scene={{ ...grid.value, stones, marks: [], five: [] }}
          colour={brush}
          onPick={toggleStone}
        />
        <div class="row even">
          {COLOURS.map(([colour, name]) => (
            <Button
              key={colour}
              isPressed={brush === colour}
              onClick={() => changeDraft({ brush: colour })}
            >
              <span class={`dot ${colour}`} />
              {name} stones
            </Button>
          ))}
        </div>
      </div>
      <section class="card">
        <h2>Set up a position</h2>
        <p class="faint">Pick a free cell to put a stone there, and a stone to lift it.</p>
        <div class="fields">
          <Field
            label="To move"
            value={toMove}
            options={COLOURS}
            onChange={(toMove) => changeDraft({ toMove })}
          />
          <Button onClick={() => changeDraft({ stones: [] })}>Clear the board</Button>
          <Button
            onClick={() => {
              shown.value = undefined;
            }}
          >
            Cancel
          </Button>
          <Button isPrimary onClick={() => inTurn(finishSetUp)}>
            Done
          </Button>
        </div>
      </section>
    </>
  );
}
