// Opening files, the stored games and studies, and keeping them safe.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { install, installPrompt } from "../app/install";
import { openDialog } from "../dialogs/Dialog";
import {
  boardInView,
  coachOwnGames,
  exportAll,
  openFiles,
  openStored,
  openText,
  ownGames,
} from "../model/files";
import { complain } from "../model/model";
import { tell } from "../model/notices";
import { BACKUP_ENDING } from "../store/backup";
import {
  askToPersist,
  DAYS_IN_THE_BIN,
  isPersistent,
  OWN_GAMES,
  refreshShelf,
  type Stored,
  setDeleted,
  shelf,
  unreadable,
} from "../store/shelf";
import { playerName } from "../text/names";
import { language, t } from "../text/translate";
import { boardName } from "../text/words";
import { Button } from "../ui/Button";

const SHOWN_AT_FIRST = 30;

export function Games(): JSX.Element {
  useEffect(() => void refreshShelf(), []);
  return (
    <>
      <Opening />
      <Shelf />
      <Safety />
    </>
  );
}

interface PickerProps {
  label: string;
  accept?: string;
  isPrimary?: boolean;
}

function Picker({ label, accept, isPrimary }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const pick = (picker: HTMLInputElement): void => {
    if (picker.files?.length) void openFiles([...picker.files]);
    picker.value = "";
  };
  return (
    <>
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={!accept}
        hidden
        onChange={(event) => pick(event.currentTarget)}
      />
      <Button isPrimary={isPrimary} onClick={() => input.current?.click()}>
        {label}
      </Button>
    </>
  );
}

function Opening(): JSX.Element {
  const [text, setText] = useState("");
  return (
    <section class="card">
      <h2>{t("open.title")}</h2>
      <textarea
        aria-label={t("open.paste")}
        placeholder={t("open.paste")}
        rows={2}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row even">
        <Button
          isPrimary={text.trim() !== ""}
          isOff={text.trim() === ""}
          onClick={() => openText(text)}
        >
          {t("open.text")}
        </Button>
        <Picker label={t("open.files")} isPrimary={text.trim() === ""} />
      </div>
      <details>
        <summary class="faint">{t("open.what")}</summary>
        <p class="faint">{t("open.help")}</p>
        <Button onClick={() => openDialog("board")}>
          {t("open.assume", { board: boardName(boardInView()) })}
        </Button>
      </details>
    </section>
  );
}

function Shelf(): JSX.Element {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const listed = shelf.value.filter(({ id, summary }) => id !== OWN_GAMES && !summary.isBlank);
  const [kept, binned] = [listed.filter((it) => !it.deleted), listed.filter((it) => it.deleted)];
  const remove = ({ id }: Stored): void => {
    void setDeleted(id, true);
    tell({ text: t("notice.deleted"), undo: () => void setDeleted(id, false) });
  };
  return (
    <section class="card">
      <h2>{t("shelf.title")}</h2>
      {ownGames().length > 1 && <Button onClick={coachOwnGames}>{t("shelf.coach")}</Button>}
      {kept.length === 0 && <p class="faint">{t("shelf.empty")}</p>}
      <ol class="shelf" aria-label={t("shelf.title")}>
        {kept.slice(0, shown).map((stored) => (
          <li key={stored.id}>
            <button type="button" onClick={() => openStored(stored)}>
              <Entry stored={stored} />
            </button>
            <Button
              icon="bin"
              label={t("shelf.delete", { name: titleOf(stored) })}
              onClick={() => remove(stored)}
            />
          </li>
        ))}
      </ol>
      {kept.length > shown && (
        <Button onClick={() => setShown(4 * shown)}>{t("shelf.more")}</Button>
      )}
      {binned.length > 0 && <Bin binned={binned} />}
      {unreadable.value.length > 0 && (
        <p class="faint">{t("shelf.unreadable", { count: unreadable.value.length })}</p>
      )}
    </section>
  );
}

function Bin({ binned }: { binned: Stored[] }): JSX.Element {
  return (
    <details>
      <summary>{t("shelf.bin", { days: DAYS_IN_THE_BIN })}</summary>
      <ol class="shelf">
        {binned.map((stored) => (
          <li key={stored.id}>
            <p>
              <Entry stored={stored} />
            </p>
            <Button onClick={() => setDeleted(stored.id, false)}>{t("shelf.restore")}</Button>
          </li>
        ))}
      </ol>
    </details>
  );
}

function Entry({ stored }: { stored: Stored }): JSX.Element {
  const { kind, summary, time } = stored;
  const facts = [
    summary.hasWon !== null && t(summary.hasWon ? "result.won" : "result.lost"),
    stored.name !== null && t(`kind.${kind}`),
    boardName(summary),
    t(kind === "collection" ? "games" : "stones", { count: summary.count }),
    new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" }),
  ];
  return (
    <>
      <bdi class="text">{titleOf(stored)}</bdi>
      <span class="faint">{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

function titleOf({ name, kind, summary: { black, white } }: Stored): string {
  const players =
    (black || white) && `${playerName(black, "black")} – ${playerName(white, "white")}`;
  if (name !== null) return name;
  return players && kind === "study"
    ? `${t("kind.study")}: ${players}`
    : players || t(`kind.${kind}`);
}

function Safety(): JSX.Element {
  const persist = async (): Promise<void> => {
    await askToPersist();
    if (!isPersistent.value) tell({ text: t("safety.refused") });
  };
  return (
    <section class="card">
      <h2>{t("safety.title")}</h2>
      <p class="faint">{t(isPersistent.value ? "safety.persistent" : "safety.atRisk")}</p>
      <div class="row even">
        <Button onClick={() => exportAll().catch(complain)}>{t("safety.export")}</Button>
        <Picker label={t("safety.import")} accept={BACKUP_ENDING} />
        {!isPersistent.value && <Button onClick={persist}>{t("safety.persist")}</Button>}
        {installPrompt.value && <Button onClick={install}>{t("safety.install")}</Button>}
      </div>
    </section>
  );
}
