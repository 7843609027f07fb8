import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Binds keys for the whole page. A name such as `Ctrl-z` also stands for the Command key. A key is
 * ignored in a form field or a dialog, or if another handler has used it.
 */
export function useKeys(actions: Record<string, () => unknown>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 && event.shiftKey ? event.key.toUpperCase() : event.key;
      const action = actions[event.ctrlKey || event.metaKey ? `Ctrl-${key}` : key];
      const isFree = !(event.altKey || event.defaultPrevented || isTyping(event));
      if (action && isFree && !document.querySelector("dialog[open]")) {
        event.preventDefault();
        action();
      }
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}

/** Scrolls a list to its current entry. Nothing around the list moves. */
export function useCurrentInSight(current: unknown): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const entry = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, entry ? entry.offsetTop - list.current.clientHeight / 2 : 0);
  }, [current]);
  return list;
}
