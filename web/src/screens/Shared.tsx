// Small parts that several screens have.

import type { JSX } from "preact";
import { openDialog } from "../dialogs/Dialog";
import { isDownloading } from "../model/engine";
import { isStalled } from "../model/jobs";
import { act } from "../model/model";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/hooks";

export function UndoRedo({
  canUndo,
  canRedo,
}: {
  canUndo: boolean;
  canRedo: boolean;
}): JSX.Element {
  const [undo, redo] = [() => act("undo"), () => act("redo")];
  useKeys({ "Ctrl-z": undo, "Ctrl-Z": redo, "Ctrl-y": redo });
  return (
    <>
      <Button icon="undo" label={t("undo")} isOff={!canUndo} onClick={undo} />
      <Button icon="redo" label={t("redo")} isOff={!canRedo} onClick={redo} />
    </>
  );
}

export function ShareButton(): JSX.Element {
  return <Button onClick={() => openDialog("share")}>{t("share.title")}</Button>;
}

/** What to say while an answer of the engine is awaited: `usual`, unless it cannot work yet. */
export function whileWaiting(usual: string): string {
  if (isStalled.value) return t("offline");
  return isDownloading.value ? t("loading") : usual;
}
