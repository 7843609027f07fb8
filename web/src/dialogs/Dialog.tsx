import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text/translate";
import { Button } from "../ui/Button";

export type DialogName = "newGame" | "board" | "resign" | "share" | "settings";

export const openedDialog = signal<DialogName>();

export function openDialog(name: DialogName): void {
  openedDialog.value = name;
}

export function closeDialog(): void {
  openedDialog.value = undefined;
}

interface Props {
  title: string;
  /** The name and the effect of the main button, which also closes the dialog. */
  confirm?: { name: string; onClick: () => unknown };
  onClose?: () => void;
  children?: ComponentChildren;
}

/** After a cancel, the focus goes back to where it was. After the main button, it goes to the board. */
export function Dialog({ title, confirm, onClose = closeDialog, children }: Props): JSX.Element {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onClose();
    confirm?.onClick();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click outside does.
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <form onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {children}
        <div class="row even">
          <Button onClick={() => dialog.current?.close()}>{t(confirm ? "cancel" : "close")}</Button>
          {confirm && (
            <button type="submit" class="primary">
              {confirm.name}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
