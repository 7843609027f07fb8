import { expect } from "@playwright/test";
import { Site, test } from "./site";

test("a game can be played, taken back, hinted at, resigned and reviewed", async ({
  site,
  hasTouch,
}) => {
  await site.open();
  await site.fits();
  if (hasTouch) {
    await site.touch("g8");
    await site.sees("Tap g8 again");
    await site.has(0);
  }
  await site.place("h8");
  await site.has(2);
  await site.has(1, ".mark.last");
  await site.place("h8");
  await site.sees("h8 is taken");
  await site.press("Undo");
  await site.has(0);
  await site.press("Redo", "Hint");
  await site.has(2);
  await site.sees(/Hint: [a-o]\d/);
  await site.press("Resign", "Review this game");
  await site.sees("White won by resignation");
});

test("only the rule's own weights are fetched, and the site then works offline", async ({
  site,
  page,
  context,
}) => {
  const weights: string[] = [];
  page.on("request", (request) =>
    weights.push(...(request.url().match(/\w+(?=-.{8}\.weights$)/) ?? [])),
  );
  await site.open();
  await site.choose({ Rule: "caro", "Board size": "20", "You begin as": "white", Level: "100" });
  await site.press("New game");
  await site.has(1, '.stone.black[data-cell="k11"]');
  expect(weights).toEqual(["freestyle", "caro"]);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await site.sees("Your move");
  await site.place("a1");
  await site.has(3);
});

test("bans and the winning five are marked", async ({ site }) => {
  await site.open("rule=renju&moves=f8a1g8a3h6a5h7o1");
  await site.press("Play from here");
  await site.sees("Your move");
  await site.has(1, '.mark.ban[data-cell="h8"]');
  await site.place("h8");
  await site.sees("h8 is banned for Black: double three");
  await site.open("moves=a1c3b1c5c1c7d1o1");
  await site.press("Play from here");
  await site.sees("Your move");
  await site.place("e1");
  await site.sees("You win!");
  await site.has(1, ".five");
});

test("an opening rule is followed", async ({ site }) => {
  await site.open();
  await site.choose({ Rule: "renju", "You begin as": "white", "Opening rule": "rif" });
  await site.press("New game");
  await site.sees("keep it, or swap?");
  await site.sees(/\([DI]\d+\)/);
  await site.press("Keep");
  await site.sees("Place stone 4");
  await site.place("e5");
  await site.has(2, ".mark.offer");
  await site.place((await site.shapes(".mark.offer").first().getAttribute("data-cell")) ?? "");
  await site.has(5);
  await site.sees("Your move");
});

test("the keyboard plays, and a screen reader hears where it is", async ({ site, page }) => {
  await site.open();
  await site.button("Files").focus();
  for (const key of ["Tab", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(".board [aria-live]")).toHaveText("g9, empty");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("Fivefold plays");
  await expect(page.getByRole("application")).toBeFocused();
});

test("two tabs that go different ways keep both games", async ({
  site,
  page,
  context,
  hasTouch,
}) => {
  await site.open();
  await site.place("h8");
  await site.has(2);
  await site.press("Files");
  await site.sees("2 moves");
  const second = new Site(await context.newPage(), hasTouch);
  await second.open();
  await second.has(2);
  await second.place("a1");
  await second.has(4);
  await site.press("Play");
  await site.place("o15");
  await site.has(4);
  await site.press("Files");
  await expect(page.getByRole("list", { name: "Stored games" }).getByRole("listitem")).toHaveCount(
    2,
  );
  for (const [tab, cell] of [
    [site, "o15"],
    [second, "a1"],
  ] as const) {
    await tab.page.reload();
    await tab.has(1, `.stone.black[data-cell="${cell}"]`);
  }
});

test("a match that version 0.1.0 stored opens whole", async ({ site, page }) => {
  const match = {
    rule: "renju",
    size: "15",
    colour: "white",
    level: "20",
    openingRule: null,
    // A set-up, written as moves and passes. Played one by one, the last stone would be a foul.
    start: ["f8", "pass", "g8", "pass", "h6", "pass", "h7", "pass", "h8"],
    turns: [["a1"], ["i8"]],
    ownTurns: [0],
    hasResigned: true,
  };
  const sgf =
    "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]PRESET[5]RE[B+R];B[fh];W[];B[gh];W[];B[hf];W[];B[hg];W[];B[hh];W[aa]C[Größe];B[ih])";
  const path = [...match.start, "a1", "i8"];
  const kept = { id: "old", revision: 3, version: 1, time: 1, title: "Old", sgf, path, match };
  await site.open();
  await page.evaluate(async (kept) => {
    const opening = indexedDB.open("fivefold");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("games", "readwrite");
    writing.objectStore("games").put(kept, kept.id);
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  }, kept);
  await site.press("Files");
  await page.getByRole("button", { name: /\d Old$/ }).click();
  await site.sees("You resigned");
  await site.has(7);
  await site.press("Undo", "Undo");
  await site.has(5);
  await page.reload();
  await site.press("Redo", "Analyse", "Previous move");
  await expect(page.getByLabel("Comment")).toHaveValue("Größe");
});
