import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Keys that work anywhere on the page, except where something else has a use for them. */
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

/** Scrolls only the list to its current entry, so that the board stays in sight on a phone. */
export function useCurrentInSight(current: unknown): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const entry = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, entry ? entry.offsetTop - list.current.clientHeight / 2 : 0);
  }, [current]);
  return list;
}
