import { expect } from "@playwright/test";
import { test } from "./site";

test("a set-up is a position, under the rule that is in view", async ({ site, page }) => {
  await site.open();
  await site.press("Analyse");
  await site.setUp("f5 f7 g8 h6 h8 h9 j6 j8", "e6 g6 g7 h7 i7 i8 k9", "white");
  await expect(page.locator(".chip")).toHaveText("Freestyle 15×15");
  await site.changeBoard({ Rule: "renju" });
  await site.has(15);
  await site.sees("White to move");
  await site.press("Find a win", "Step through the proof");
  await expect(page.locator(".chip")).toHaveText("Renju 15×15");
  await site.has(1, '.stone.white.imagined[data-cell="i6"]');
});

test("a six under standard and a shut five under caro win nothing", async ({ site }) => {
  await site.open("rule=standard&moves=");
  await site.setUp("c3 d3 e3 f3 g3 h3", "b3", "white");
  await site.sees("White to move");
  await site.changeBoard({ Rule: "caro" });
  await site.press("Set up a position", "White stones");
  await site.place("h3");
  await site.press("Done");
  await site.sees("White to move");
  await site.changeBoard({ Rule: "freestyle", "Board size": "19" });
  await site.sees("Black has five in a row");
});

test("a proof is stepped through against any defence, to the five", async ({ site }) => {
  await site.open("moves=setup_g8h8i9i10_a1__black");
  await site.press("By fours (VCF)");
  await site.sees("Proved: Black has no win by fours");
  await site.press("Find a win");
  await site.sees("Proved: Black wins within 3 moves");
  await site.press("Step through the proof", "Last move");
  await site.has(5, ".stone.imagined");
  await site.sees("Black has five in a row");
  await site.press("First move", "Next move");
  for (const [defence, stones] of [
    ["o15", 3],
    ["o13", 5],
  ] as const) {
    await site.place(defence);
    await site.has(stones, ".stone.imagined");
  }
  await site.has(1, ".five");
  await site.press("Back");
  await site.has(5);
  await site.place("c3");
  await site.sees(/White's chances.*Depth/);
});

test("an engine's line is shown by a tap, and Stop and Think keep the depth", async ({
  site,
  page,
}) => {
  const depth = async (): Promise<number> =>
    Number(/Depth (\d+)/.exec(await page.locator(".panel").innerText())?.[1] ?? 0);
  await site.open("moves=h8i9j8");
  await expect.poll(depth).toBeGreaterThan(13);
  await site.press("Stop");
  const reached = await depth();
  await site.press("Think on");
  for (let look = 0; look < 10; look++) expect(await depth()).toBeGreaterThanOrEqual(reached);
  await site.fits();
  await page.getByRole("list", { name: "Best moves" }).getByRole("button").first().click();
  await site.press("Next move");
  await site.has(2, ".stone.imagined");
  await site.press("Back", "Stop", "Previous move");
  await site.has(3, ".mark:is(.best, .good, .fair, .poor)");
  await expect(page.locator("body")).not.toContainText(/weights|plies|--\w|[+-]M\d/);
});

test("all defences are few discs in a quiet position, and crosses against a three", async ({
  site,
}) => {
  await site.open("moves=b2c2o15");
  await site.choose({ "Engine shows": "all" });
  await site.has(8, ".mark:is(.best, .good, .fair, .poor)");
  // All three defences leave a level game, so the count stays however long the search runs.
  await site.open("moves=b1c2c1d3d1");
  await site.sees("Moves that lose: 217. Not refuted: 3.");
  await site.has(217, ".mark.loses");
});

test("a link opens although the page is redrawn before the browser announces it", async ({
  site,
  page,
}) => {
  await site.open("moves=h8i9");
  await site.button("Previous move").evaluate((button: HTMLElement) => {
    location.hash = "moves=b1c2c1d3d1";
    button.click();
  });
  await site.has(5, ".stone");
  await expect(page).toHaveURL(/\/$/);
});

test("Next stays in a variation, and making it the main line shows", async ({ site, page }) => {
  await site.open("moves=h8i9&at=1");
  await site.place("a2");
  await site.press("First move", "Next move", "Next move");
  await site.has(1, '.stone.white[data-cell="a2"]');
  await expect(page.getByRole("status")).toContainText("Variation");
  await site.press("or i7", "or a14", "Make main line");
  await expect(page.getByRole("status")).not.toContainText("Variation");
  await page.getByLabel("Comment").fill("<b>mine</b>");
  await site.showsTogether();
  await site.press("Settings");
  await site.choose({ "Row 1 is at the": "top" });
  await page.getByLabel("Number the stones").check();
  await site.reload();
  await site.sees("2. a2*");
  await expect(site.shapes(".stone.white text")).toHaveText("2");
  expect(await site.sgf()).toContain(";B[hh]\n(;W[ab]C[<b>mine</b>])\n(;W[ii]))");
});

test("deleting, even twice, can be undone after a reload", async ({ site, page }) => {
  await site.open("moves=h8i9");
  await page.getByLabel("Comment").pressSequentially("keep me");
  await site.press("Delete from this move", "Delete from this move");
  await site.has(0);
  await site.reload();
  await site.press("Undo", "Undo");
  await expect(page.getByLabel("Comment")).toHaveValue("keep me");
  await site.press("Undo");
  await expect(page.getByLabel("Comment")).toHaveValue("");
});

test("a half-built set-up stays when it is left, and each stone can be undone", async ({
  site,
}) => {
  await site.open();
  await site.press("Analyse", "Set up a position");
  await site.place("c3 d4 e5");
  await site.press("Clear the board", "Undo", "Play", "Games");
  await site.sees("3 stones");
  await site.reload();
  await site.press("Analyse", "Undo");
  await site.has(2);
  await expect(site.button("Black stones")).toHaveAttribute("aria-pressed", "true");
});

test("a long comment is shown whole, and long labels keep to their cells", async ({
  site,
  page,
}) => {
  await site.open();
  await site.paste(
    "(;RU[4]SZ[15];B[hh]C[1\n2\n3\n4\n5\n6]LB[ii:a very long label][ji:黑必胜的变化])",
  );
  await site.sees(/i7: a very long label.*j7: 黑必胜的变化/);
  expect(await page.getByLabel("Comment").evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(
    0,
  );
  const widths = await site
    .shapes(".mark.label text")
    .evaluateAll((all: SVGTextElement[]) => all.map((it) => it.getBBox().width));
  expect(widths).toHaveLength(2);
  expect(Math.max(...widths)).toBeLessThan(1.1);
});
