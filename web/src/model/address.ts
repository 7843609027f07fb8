// The browser's address and history. Each screen and each what-if is an entry, so that Back leads to
// the one before.

import { linkFields, openLink } from "./files";
import { act, view } from "./model";
import type { Screen } from "./view";

interface Entry {
  /** Its place among the tab's entries. */
  index: number;
  screen: Screen;
  isWhatIf: boolean;
}

let shown: Entry | undefined;

export function followAddress(): void {
  record();
  // The browser announces a link some time after it has changed the address. Until then the address
  // is left alone, or the engine's next report would erase the link.
  view.subscribe(() => holdsNewLink() || record());
  addEventListener("popstate", ({ state }) => state && goTo(state));
  addEventListener("hashchange", () => {
    if (!holdsNewLink()) return;
    openLink(location.hash.slice(1));
    record();
  });
}

/** An entry that the app has not written yet comes from a link. */
function holdsNewLink(): boolean {
  return history.state === null && location.hash.length > 1;
}

/** A review keeps its game and its move in the address. Any other link is removed once it is open. */
function record(): void {
  if (!view.value) return;
  const [{ screen, whatIf }, before] = [view.value, history.state as Entry | null];
  const isNew =
    before !== null && !before.isWhatIf && (before.screen !== screen || whatIf !== null);
  const index = before ? before.index + Number(isNew) : (shown?.index ?? 0) + 1;
  const hash = screen === "review" && view.value.link ? `#${linkFields()}` : "";
  shown = { index, screen, isWhatIf: whatIf !== null };
  if (hash === location.hash && JSON.stringify(shown) === JSON.stringify(before)) return;
  try {
    history[isNew ? "pushState" : "replaceState"](
      shown,
      "",
      location.pathname + location.search + hash,
    );
  } catch {
    // Safari limits how often the address may change.
  }
}

/** A what-if that was left by its own button leaves an entry that changes nothing. Back skips it. */
function goTo(entry: Entry): void {
  const isSame = shown?.screen === entry.screen && !shown.isWhatIf;
  const skips = isSame && entry.index < (shown?.index ?? 0);
  act({ return: entry.screen });
  if (skips) history.back();
}
