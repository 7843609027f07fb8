import { readdirSync, statSync } from "node:fs";
import { expect } from "@playwright/test";
import { Site, test } from "./site";

test("a study from a first visit is there in the next, and playing leaves it alone", async ({
  site,
  context,
  hasTouch,
}) => {
  await site.open();
  await site.press("Analyse");
  await site.place("h8 i9");
  await site.press("Previous move");
  await site.place("c3");
  await expect.poll(async () => Object.values(await site.stored()).join()).toContain("W[cc]");
  const study = await site.stored();
  await site.page.close();

  const next = new Site(await context.newPage(), hasTouch);
  await next.open();
  await next.has(1, '.stone.white[data-cell="c3"]');
  await next.press("Play");
  await next.place("a1");
  await next.has(2);
  await next.press("Games");
  await next.sees(/You – Fivefold \(Beginner\).*2 stones.*Study.*2 stones/);
  expect(await next.stored()).toMatchObject(study);
});

test("two tabs that go different ways keep both games", async ({ site, context, hasTouch }) => {
  await site.open();
  await site.place("h8");
  await expect.poll(async () => Object.values(await site.stored()).join()).toContain(";W[");
  const second = new Site(await context.newPage(), hasTouch);
  await second.open();
  await second.place("a1");
  await second.has(4);
  await site.place("o15");
  await site.has(4);
  await site.sees("Both versions are kept");
  for (const [tab, cell] of [
    [site, "o15"],
    [second, "a1"],
  ] as const) {
    await tab.reload();
    await tab.has(1, `.stone.black[data-cell="${cell}"]`);
  }
  expect(
    Object.values(await site.stored())
      .map((sgf) => /B\[(aa|oo)/.exec(sgf)?.[1])
      .sort(),
  ).toEqual(["aa", "oo"]);
});

test("what version 0.1.0 stored opens whole", async ({ site, page }) => {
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
    localStorage.setItem(
      "fivefold settings 1",
      JSON.stringify({ rows: "top", lines: "5", encoding: "" }),
    );
    const opening = indexedDB.open("fivefold");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("games", "readwrite");
    writing.objectStore("games").put(kept, kept.id);
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  }, kept);
  await site.reload();
  await site.press("Games");
  await page.getByRole("button", { name: /^Fivefold \(Beginner\) – You/ }).click();
  await site.isOn("Review");
  await site.press("Play");
  await site.sees("You resigned");
  await site.has(7);
  await site.press("Undo", "Undo");
  await site.has(5);
  await site.press("Games");
  await page.getByRole("button", { name: /^Study/ }).click();
  await site.press("10. a1*");
  await expect(page.getByLabel("Comment")).toHaveValue("Größe");
});

test("everything is exported at once, and imported on another device without doubles", async ({
  site,
  browser,
  baseURL,
}) => {
  await site.open();
  await site.place("h8");
  await site.has(2);
  await site.drop({ "mine.sgf": "(;RU[4]SZ[15];B[hh]C[黑])" });
  await site.has(1);
  await site.press("Train", "Solution", "Games");
  const { name, bytes } = await site.download("Export everything");

  const other = new Site(await browser.newPage({ baseURL }), false);
  await other.open();
  for (const count of [2, 0]) {
    await other.pickFiles({ [name]: bytes }, "Import a backup");
    await other.sees(`New games and studies: ${count}.`);
  }
  expect(await other.stored()).toEqual(await site.stored());
  await other.pickFiles({ "cut.json": bytes.subarray(0, 99) }, "Import a backup");
  await other.sees("not a backup");
  await other.press("Train");
  await other.sees("Later: 1.");
  await other.page.close();
});

test("a deleted game can be restored, and one's own games can be coached", async ({
  site,
  page,
}) => {
  await site.open();
  for (const cell of ["h8", "c3"]) {
    await site.newGame({});
    await site.place(cell);
    await site.has(2);
  }
  const entries = page.getByRole("list", { name: "Your games and studies" }).getByRole("listitem");
  await site.press("Games", "Delete You – Fivefold (Beginner)");
  await expect(entries).toHaveCount(1);
  await site.reload();
  await page.getByText("Deleted in the last 30 days").click();
  await site.press("Restore", "Find the habits in my games");
  await site.sees(/You \(2\).*2games reviewed/);
  await site.press("Games");
  await expect(entries).toHaveCount(2);
});

test("the app asks to keep its storage, and can be installed", async ({ site, page, context }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => document.body.toggleAttribute("data-asked", true);
  });
  await site.open();
  await site.place("h8");
  await expect(page.locator("body")).toHaveAttribute("data-asked");
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect([errors, JSON.parse(data ?? "").display]).toEqual([[], "standalone"]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a first visit downloads under 3 MB, even from a host that does not compress", async ({
  site,
  page,
  context,
}) => {
  const asked = new Set<string>();
  context.on("request", (request) => asked.add(request.url()));
  await site.open();
  await site.place("h8");
  await site.has(2);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const files = readdirSync("../dist/web", { recursive: true, encoding: "utf8" });
  const isFetched = (name: string): boolean =>
    !name.endsWith(".weights") || [...asked].some((url) => url.endsWith(name));
  const bytes = files.filter(isFetched).map((name) => statSync(`../dist/web/${name}`).size);
  expect(bytes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
});
