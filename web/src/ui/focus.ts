// Keeps the keyboard's focus on something useful.

/** Gives the focus to the board, or to the page's main part if there is no board. */
function focusStage(): void {
  const board = document.querySelector<HTMLElement>(".board.live");
  (board ?? document.querySelector("main"))?.focus({ preventScroll: true });
}

/** A browser drops the focus when the control that has it is removed. The board then gets it. */
export function guardFocus(): void {
  const restore = (): void => {
    const isLost = document.activeElement === null || document.activeElement === document.body;
    if (isLost && !document.querySelector("dialog[open]")) focusStage();
  };
  const removes = ({ removedNodes }: MutationRecord): boolean => removedNodes.length > 0;
  const observer = new MutationObserver((records) => records.some(removes) && restore());
  const start = (): void => observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("focusin", start, { once: true });
}
