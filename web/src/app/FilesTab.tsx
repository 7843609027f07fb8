import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { StudyView } from "../engine/types";
import { link, openFile, openText, savePicture, savePsq, saveSgf } from "../state/files";
import { match, restore, tab } from "../state/game";
import { inTurn, tell } from "../state/notice";
import { change, settings } from "../state/settings";
import { discard, type Kept, refreshShelf, shelf } from "../state/shelf";
import { Button } from "../ui/Button";
import { Field } from "./Field";
import { plainScene } from "./scenes";

const ENCODINGS = [
  ["", "As the file says"],
  ["utf-8", "UTF-8"],
  ["gbk", "Chinese, GBK"],
  ["big5", "Chinese, Big5"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["windows-1251", "Cyrillic"],
  ["windows-1252", "Western"],
] as const;

export function FilesTab({ view }: { view: StudyView }): JSX.Element {
  return (
    <>
      <div class="stage">
        <Board scene={plainScene(view)} />
      </div>
      <div class="side">
        <Opening />
        <Saving />
        <Shelf />
      </div>
    </>
  );
}

function Opening(): JSX.Element {
  const [picker, text] = [useRef<HTMLInputElement>(null), useRef<HTMLTextAreaElement>(null)];
  const [game, setGame] = useState("");
  const pick = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) inTurn(() => openFile(file, Number(game) || undefined));
    input.value = "";
  };
  return (
    <section class="card">
      <h2>Open</h2>
      <p class="faint">
        .psq, SGF, PlayOK, C5, RenLib, .db, .sav, .rec, .pos, .rif, moves, or a link from Gomocalc,
        PlayOK or Renju Portal. You can also drop or paste them anywhere.
      </p>
      <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
      <Button isPrimary onClick={() => picker.current?.click()}>
        Choose a file
      </Button>
      <div class="fields">
        <Field
          label="Its text"
          value={settings.value.encoding}
          options={ENCODINGS}
          onChange={(encoding) => change({ encoding })}
        />
        <label class="field">
          <span class="faint">Which of its games</span>
          <input
            type="number"
            min="1"
            placeholder="1"
            value={game}
            onInput={(event) => setGame(event.currentTarget.value)}
          />
        </label>
      </div>
      <textarea
        ref={text}
        aria-label="Moves or a record"
        placeholder="h8 i9 j8, a record or a link"
        rows={2}
      />
      <Button onClick={() => inTurn(() => openText(text.current?.value ?? ""))}>
        Open this text
      </Button>
    </section>
  );
}

function Saving(): JSX.Element {
  const copy = async (): Promise<void> => {
    const copied = navigator.clipboard?.writeText(link()) ?? Promise.reject();
    tell(
      await copied.then(
        () => "The link is copied.",
        () => "Copy the link from its box.",
      ),
    );
  };
  return (
    <section class="card">
      <h2>Save and share</h2>
      <div class="row even">
        <Button onClick={() => inTurn(saveSgf)}>SGF</Button>
        <Button onClick={() => inTurn(savePsq)}>.psq</Button>
        <Button onClick={() => inTurn(savePicture)}>Picture</Button>
        <Button onClick={copy}>Copy link</Button>
      </div>
      <input
        readOnly
        aria-label="Link"
        value={link()}
        onFocus={(event) => event.currentTarget.select()}
      />
    </section>
  );
}

function Shelf(): JSX.Element {
  useEffect(() => inTurn(refreshShelf), []);
  const open = async ({ id }: Kept): Promise<void> => {
    if (await restore(id)) tab.value = match.value ? "play" : "analyse";
  };
  const remove = ({ id, title }: Kept): void => {
    if (confirm(`Delete "${title}" from this browser?`)) inTurn(() => discard(id));
  };
  return (
    <section class="card">
      <h2>Games in this browser</h2>
      <ol class="list shelf" aria-label="Stored games">
        {shelf.value.map((kept) => (
          <li key={kept.id}>
            <button type="button" class="entry" onClick={() => inTurn(() => open(kept))}>
              <span class="faint">
                {new Date(kept.time).toLocaleDateString(undefined, {
                  month: "short",
                  day: "numeric",
                })}
              </span>
              <bdi>{kept.title}</bdi>
            </button>
            <Button label={`Delete ${kept.title}`} onClick={() => remove(kept)}>
              ×
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
