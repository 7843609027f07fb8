// Decides what the one searching worker does, based on what is on the screen.

import { computed, effect, untracked } from "@preact/signals";
import { stop } from "../engine/thinker";
import { weightsOf } from "../engine/weights";
import { analyse, isAnalysing } from "./analysis";
import { gameNumber, match, rememberPlace, study, tab } from "./game";
import { complain } from "./notice";
import { answer } from "./play";
import { isUpToDate, isWhatIf, startReview } from "./reviewing";
import { settings } from "./settings";
import { draft } from "./setUp";

// The search depends only on these values, so editing a comment or changing another setting does
// not restart it.
const rule = computed(() => study.value?.rule);
const position = computed(() => (study.value?.isOver === false ? study.value.sgf : undefined));
const lineCount = computed(() => settings.value.lines);

function nextJob(): (() => Promise<void>) | undefined {
  if (tab.value === "play") {
    const { game, view } = match.value ?? {};
    return game && view && !view.isOver && !view.isHumansTurn ? () => answer(game) : undefined;
  }
  if (tab.value === "review" && !isWhatIf.value)
    return untracked(isUpToDate) ? undefined : startReview;
  const isWanted =
    tab.value === "review" || (tab.value === "analyse" && isAnalysing.value && !draft.value);
  const [sgf, count] = [position.value, tab.value === "review" ? "3" : lineCount.value];
  const game = sgf !== undefined && rule.value !== undefined && { sgf, rule: rule.value };
  return isWanted && game ? () => analyse(game, count) : undefined;
}

/** Installs the effects that start and stop searches as the screen changes. */
export function followTheScreen(): void {
  for (const scene of [tab, gameNumber]) {
    scene.subscribe(() => {
      [isWhatIf.value, draft.value] = [false, undefined];
      rememberPlace();
    });
  }
  effect(() => {
    const job = gameNumber.value > 0 ? nextJob() : undefined;
    untracked(() => (job ? job().catch(complain) : stop()));
  });
  // Fetch the rule's weights early, so that the engine's first move does not wait for them.
  effect(() => {
    if (rule.value) weightsOf(rule.value).catch(complain);
  });
}
