// Every dialog of the app.

import type { Rule } from "fivefold";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  awaitingEncoding,
  boardInView,
  linkFields,
  openFiles,
  save,
  savePicture,
} from "../model/files";
import { act, complain, view } from "../model/model";
import { tell } from "../model/notices";
import type { BoardKind } from "../model/view";
import { PuzzleFields } from "../screens/train";
import { CHOICES, change, type Settings, settings } from "../store/settings";
import { LANGUAGES } from "../text/language";
import { colourName, levelName, sizeName } from "../text/names";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { Check, Field } from "../ui/Field";
import { closeDialog, Dialog, openedDialog } from "./Dialog";

const ENCODINGS = [
  "gbk",
  "big5",
  "shift_jis",
  "euc-kr",
  "windows-1251",
  "windows-1258",
  "windows-1252",
  "utf-8",
] as const;
/** The opening rules that suit every rule. The others are renju's. */
const FOR_ANY_RULE: readonly Settings["openingRule"][] = ["", "swap", "swap2"];

export function Dialogs(): JSX.Element | null {
  if (awaitingEncoding.value) return <Encoding />;
  const dialogs = {
    newGame: NewGame,
    board: ChangeBoard,
    resign: Resign,
    share: Share,
    settings: Preferences,
  };
  const Opened = openedDialog.value && dialogs[openedDialog.value];
  return Opened ? <Opened /> : null;
}

function BoardFields({
  board,
  onChange,
}: {
  board: BoardKind;
  onChange: (board: BoardKind) => void;
}): JSX.Element {
  const ruleName = (rule: Rule): string => t(`rule.${rule}`);
  return (
    <>
      <div class="fields">
        <Field
          label={t("rule")}
          value={board.rule}
          options={CHOICES.rule}
          nameOf={ruleName}
          onChange={(rule) => onChange({ ...board, rule })}
        />
        <Field
          label={t("size")}
          value={board.size}
          options={CHOICES.size}
          nameOf={sizeName}
          onChange={(size) => onChange({ ...board, size })}
        />
      </div>
      <p class="faint">{t(`rule.help.${board.rule}`)}</p>
    </>
  );
}

function NewGame(): JSX.Element {
  const [form, setForm] = useState(settings.value);
  const { rule, size, colour, level } = form;
  const hasRenjuBoard = rule === "renju" && Number(size) >= 9 && Number(size) % 2 === 1;
  const openings = hasRenjuBoard ? CHOICES.openingRule : FOR_ANY_RULE;
  const openingRule = openings.includes(form.openingRule) ? form.openingRule : "";
  const start = (): void => {
    change({ rule, size, colour, level, openingRule });
    act({ newGame: { rule, size, colour, level, openingRule: openingRule || null } });
  };
  return (
    <Dialog title={t("play.newGame")} confirm={{ name: t("play.start"), onClick: start }}>
      <BoardFields board={form} onChange={(board) => setForm({ ...form, ...board })} />
      <div class="fields">
        <Field
          label={t("level")}
          value={level}
          options={CHOICES.level}
          nameOf={levelName}
          onChange={(level) => setForm({ ...form, level })}
        />
        <Field
          label={t("play.yourColour")}
          value={colour}
          options={CHOICES.colour}
          nameOf={colourName}
          onChange={(colour) => setForm({ ...form, colour })}
        />
      </div>
      <Field
        label={t("openingRule")}
        value={openingRule}
        options={openings}
        nameOf={(name) => t(`openingRule.${name || "none"}`)}
        onChange={(openingRule) => setForm({ ...form, openingRule })}
      />
    </Dialog>
  );
}

/** Changes the rule and the size of what is on the board. Without a board, it sets those for files. */
function ChangeBoard(): JSX.Element {
  const [board, setBoard] = useState(boardInView);
  if (view.value?.screen === "train") {
    return (
      <Dialog title={t("train.choose")}>
        <PuzzleFields train={view.value.own} />
      </Dialog>
    );
  }
  const apply = (): void => {
    change(board);
    act({ setBoard: board });
  };
  return (
    <Dialog title={t("board.change")} confirm={{ name: t("apply"), onClick: apply }}>
      <BoardFields board={board} onChange={setBoard} />
      {view.value?.position && <p>{t("board.keepsStones")}</p>}
    </Dialog>
  );
}

function Resign(): JSX.Element {
  return (
    <Dialog
      title={t("play.resignSure")}
      confirm={{ name: t("play.resign"), onClick: () => act({ act: "resign" }) }}
    />
  );
}

function Share(): JSX.Element {
  const link = new URL(`#${linkFields()}`, location.href).href;
  const closing = (work: () => unknown) => (): void => {
    closeDialog();
    work();
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    tell({ text: t("share.copied") });
  };
  return (
    <Dialog title={t("share.title")}>
      <div class="fields">
        {navigator.clipboard && (
          <Button isPrimary onClick={closing(() => copy().catch(complain))}>
            {t("share.copy")}
          </Button>
        )}
        <Button onClick={closing(() => savePicture().catch(complain))}>{t("share.picture")}</Button>
        <Button onClick={closing(() => save("sgf"))}>{t("share.file", { format: "SGF" })}</Button>
        <Button onClick={closing(() => save("psq"))}>{t("share.file", { format: "PSQ" })}</Button>
      </div>
      <input
        readOnly
        aria-label={t("share.link")}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="faint">{t("share.help")}</p>
    </Dialog>
  );
}

function Preferences(): JSX.Element {
  const { language, rows, showsNumbers, confirmsTaps } = settings.value;
  return (
    <Dialog title={t("settings.title")}>
      <Field
        label={t("settings.language")}
        value={language}
        options={CHOICES.language}
        nameOf={(name) => (name ? LANGUAGES[name] : t("settings.browsers"))}
        onChange={(language) => change({ language })}
      />
      <Field
        label={t("settings.rows")}
        value={rows}
        options={CHOICES.rows}
        nameOf={(edge) => t(`settings.rows.${edge}`)}
        onChange={(rows) => change({ rows })}
      />
      <div>
        <Check
          label={t("settings.numbers")}
          isOn={showsNumbers}
          onChange={(showsNumbers) => change({ showsNumbers })}
        />
        <Check
          label={t("settings.confirm")}
          isOn={confirmsTaps}
          onChange={(confirmsTaps) => change({ confirmsTaps })}
        />
      </div>
      <p class="faint">{t("settings.translations", { folder: "web/src/text/languages" })}</p>
      <p class="faint">{t("settings.keys")}</p>
    </Dialog>
  );
}

function Encoding(): JSX.Element {
  const [sources] = useState(awaitingEncoding.value ?? []);
  const [encoding, setEncoding] = useState(t("encoding.usual") as (typeof ENCODINGS)[number]);
  const forget = (): void => {
    awaitingEncoding.value = undefined;
  };
  return (
    <Dialog
      title={t("notice.needsEncoding")}
      confirm={{ name: t("open.text"), onClick: () => openFiles(sources, { encoding }) }}
      onClose={forget}
    >
      <Field
        label={t("encoding")}
        value={encoding}
        options={ENCODINGS}
        nameOf={(name) => t(`encoding.${name}`)}
        onChange={setEncoding}
      />
    </Dialog>
  );
}
