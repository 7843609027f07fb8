// Seeded random clicks, keys, undos and reloads. `src/app/tests/random_use.rs` does far more of the
// same to the model alone.

import { expect } from "@playwright/test";
import { type Site, test } from "./site";

const GAME = "(;RU[4]SZ[15]PB[one]PW[two]RE[B+R];B[hh]C[start];W[hg](;B[ig];W[gi])(;B[gg]))";
const KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", "Escape", "Tab", "m", "b", "p"];
/** The buttons that look around, and those that edit. */
const LOOKS = [
  ...[
    "Analyse",
    "Analyse",
    "Review",
    "Train",
    "Games",
    "Play",
    "Previous move",
    "Next move",
    "First move",
  ],
  ...[
    "Back",
    "Better line",
    "Try another",
    "Set up a position",
    "Done",
    "Solution",
    "Back to the main line",
  ],
];
const EDITS = [
  "Delete from this move",
  "Make main line",
  "Pass",
  "Clear the board",
  "Add as a variation",
];

function generator(seed: number): <T>(items: T[]) => T {
  return (items) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length] as (typeof items)[number];
  };
}

/** Does one random thing, and says whether it may have been an edit. */
async function step(site: Site, pick: ReturnType<typeof generator>): Promise<boolean> {
  const shown = await site.page
    .getByRole("button")
    .evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.textContent));
  const pressOne = async (names: string[]): Promise<void> => {
    const name = pick(names.filter((name) => shown.includes(name)));
    if (name) await site.button(name).click({ force: true });
  };
  const kind = pick([
    "look",
    "look",
    "look",
    "key",
    "key",
    "stone",
    "stone",
    "edit",
    "edit",
    "reload",
  ]);
  const tab = await site.page.locator(".tabs [aria-current=true]").textContent();
  const isStudying =
    tab === "Analyse" && (await site.page.locator(".board.imagined").count()) === 0;
  if (kind === "look") await pressOne(LOOKS);
  if (kind === "edit") await pressOne(EDITS);
  if (kind === "key") await site.page.keyboard.press(pick(KEYS));
  if (kind === "reload") await site.reload();
  // The engine's answer in a game comes at its own time, so stones go on the other boards.
  if (kind === "stone" && tab !== "Play" && (await site.shapes("> svg").count()) > 0)
    await site.place(pick(["f", "g", "h", "i", "j"]) + pick([6, 7, 8, 9, 10]));
  return kind === "edit" || (kind === "stone" && isStudying);
}

for (const seed of [20_270_101, 987_654_321]) {
  test(`only edits change what is stored, and undo restores it: seed ${seed}`, async ({
    site,
    page,
  }) => {
    await page.addInitScript(() => localStorage.setItem("fivefold settings 1", '{"lines":"0"}'));
    await site.open();
    await site.paste(GAME);
    await expect.poll(() => site.stored()).not.toEqual({});
    const [pick, game] = [generator(seed), await site.stored()];
    let undone = 0;
    for (let count = 0; count < 120; count++) {
      const before = await site.stored();
      const mayEdit = await step(site, pick);
      const after = await site.stored();
      if (!mayEdit) expect(after).toEqual(before);
      if (Object.keys(before).some((id) => after[id] !== before[id])) {
        if (pick([false, false, true])) await site.reload();
        await site.press("Undo");
        await expect.poll(() => site.stored()).toEqual(before);
        await site.press("Redo");
        await expect.poll(() => site.stored()).toEqual(after);
        undone++;
      }
    }
    expect(await site.stored()).toMatchObject(game);
    expect(undone).toBeGreaterThan(0);
  });
}
