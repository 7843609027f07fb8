import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Binds keys for the whole page. A key is ignored in a form field, with Ctrl, Alt or Meta, or if
 * another handler has used it.
 */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
      const action = actions[event.key];
      if (action && isPlain && !isTyping(event)) {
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

/**
 * Scrolls a list to its current entry. The page itself does not scroll, so the board stays in view
 * on a phone.
 */
export function useCurrentInSight(current: unknown): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const entry = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, entry ? entry.offsetTop - list.current.clientHeight / 2 : 0);
  }, [current]);
  return list;
}
