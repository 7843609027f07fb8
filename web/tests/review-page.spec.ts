// The single file that `fivefold review --html` writes.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { type Site, test } from "./site";

const FIVEFOLD = process.env.FIVEFOLD ?? "../target/debug/fivefold";

async function review(site: Site, record: string, ...options: string[]): Promise<void> {
  const page = test.info().outputPath("review.html");
  execFileSync(FIVEFOLD, ["review", "--html", page, ...options], { input: record });
  await site.page.goto(pathToFileURL(page).href);
}

test("mistakes are walked both ways, and the better line is never taken for the game", async ({
  site,
  page,
}) => {
  await review(site, "b2c3b3c4b4o15o1o13b5b1b6", "--nodes", "3000", "--rows", "bottom");
  await site.sees("The record names no rule, so freestyle was assumed");
  await site.sees(/8\. o13 · Blunder.*Black wins by force.*the decisive mistake.*Better was b[15]/);
  await site.has(1, '.mark.blunder[data-cell="o3"]');
  await site.showsTogether("Next mistake");
  await site.button("Previous mistake").focus();
  await page.keyboard.press("Enter");
  await site.sees("7. o1 · Missed win");
  await site.reload();
  await site.sees("7. o1 · Missed win");
  for (const key of ["b", "ArrowRight"]) await page.keyboard.press(key);
  await site.sees("Better line, not played: 2 of 3");
  await site.has(6);
  await site.has(2, ".stone.imagined");
  await site.has(1, '.mark.replaced[data-cell="o15"]');
  await page.keyboard.press("Escape");
  await site.press("Next mistake", "Last move");
  await expect(page.getByRole("status")).toContainText("Black makes five");
  await page.keyboard.press("Home");
  await site.has(0);
  await expect(site.button("Last move")).toBeFocused();
});

test("forbidden points are drawn, and a game without a losing move says so", async ({ site }) => {
  await review(site, "f8a1g8a3h6a5h7o1", "--nodes", "100", "--rule", "renju", "--preset", "8");
  await site.has(1, '.mark.ban[data-cell="h8"]');
  await site.sees("No single move was found that lost the game");
  await site.press("Previous move");
  await site.has(0, ".mark.ban");
});

test("a long game on 20x20 stays readable, and names stay text", async ({ site, page }) => {
  const moves = Array.from({ length: 120 }, (_, index) => {
    const row = Math.floor(index / 10);
    return `${2 * (index % 10) + 1},${row + 1},1\n`;
  });
  // Every fourth row is left empty, so that neither colour gets five in a column.
  const spread = moves.map((line) =>
    line.replace(/,(\d+),/, (_, row) => `,${Math.floor((Number(row) * 4) / 3)},`),
  );
  await review(
    site,
    `Piskvorky 20x20, 11:11, 0\n${spread.join("")}</script><b>x\nBob\n15\n`,
    "--nodes",
    "50",
  );
  await site.sees("</script><b>x against Bob");
  await site.sees("White won on time");
  await page.keyboard.press("End");
  await site.has(120);
  await site.fits();
  const pixels = await site
    .shapes("text")
    .evaluateAll((texts: SVGTextElement[]) =>
      texts
        .filter((text) => getComputedStyle(text).display !== "none")
        .map(
          (text) =>
            Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0),
        ),
    );
  expect(Math.min(...pixels)).toBeGreaterThanOrEqual(10);
});

test("many games become one page, which names the worst habit and leads to its proof", async ({
  site,
  page,
}) => {
  const game = (black: string, moves: string): string =>
    `(;GM[4]SZ[15]PB[${black}]PW[Bob]RE[W+R]${moves})`;
  const missed = ";B[hh];W[ig];B[gh];W[gg];B[ih];W[ao];B[oo]";
  const games =
    game("</script><b>x", missed).repeat(2) +
    game("Eve", ";B[hh];W[hg]") +
    game("Bad", ";B[hh];W[hh];B[aa]");
  await review(site, games, "--nodes", "2000", "--player", "</script><b>x");
  await site.sees("</script><b>x");
  await site.sees("Worst habit: Missed wins by fours");
  await site.sees(/Not reviewed.*game 4/);
  await site.fits();
  await page.locator("summary", { hasText: "Missed wins by fours" }).click();
  await page.getByRole("link", { name: "Game 2 against Bob · move 7" }).click();
  await site.sees(/7\. o1.*There was a win by fours/);
  for (const key of ["p", "End"]) await page.keyboard.press(key);
  await site.sees("Proof: 3 of 3");
  await site.has(3, ".stone.imagined");
  await page.goBack();
  await page.getByRole("link", { name: "Bob", exact: true }).click();
  await site.sees("Worst habit: Wrong defences against a three");
});
