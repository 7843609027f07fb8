import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Site, test } from "./site";

const MINUTE = 60_000;
const PUZZLES = readFileSync("../src/app/train/puzzles.txt", "utf8")
  .split("\n")
  .map((line) => line.split(" "));

async function position(site: Site): Promise<string> {
  const cells = await site
    .shapes(".stone")
    .evaluateAll((all) => all.map((it) => it.getAttribute("data-cell")));
  return cells.join("");
}

async function solve(site: Site): Promise<void> {
  const moves = await position(site);
  const solution = PUZZLES.find((fields) => fields[3] === moves)?.[4]?.match(/\w\d+/g) ?? [];
  const own = solution.filter(
    (_, index) => index % 2 === 0 && (index === 0 || index < solution.length - 1),
  );
  await site.place(own.join(" "));
  await site.sees("Solved!");
}

test("a failed puzzle is refuted, and comes back at growing intervals", async ({ site, page }) => {
  await site.open();
  await site.press("Train");
  await site.showsTogether("Solution", "Skip");
  await site.fits();
  const first = await position(site);
  await site.place("a1");
  await site.sees(/Not this one.*wins by force.*comes back in 10 minutes/);
  await site.press("Show me why", "Last move");
  await site.sees("has five in a row");
  await site.press("Back", "Try again");
  await solve(site);
  await site.press("Next");
  expect(await position(site)).not.toBe(first);

  await page.clock.setSystemTime(Date.now() + 11 * MINUTE);
  await site.reload();
  await site.press("Skip");
  expect(await position(site)).toBe(first);
  await solve(site);
  await site.sees("comes back in 1 day");
});

test("puzzles can be chosen by rule and difficulty, and their solution shown", async ({
  site,
  page,
}) => {
  await site.open();
  await site.press("Train");
  await site.choose({ Rule: "renju", Difficulty: "4" });
  await expect(page.locator(".status")).toContainText(/Difficulty 4 of 5.*Renju/);
  await solve(site);
  await site.sees("Tried: 1 of");
  await site.press("Next", "Solution");
  await site.sees(/Solution: [a-o]\d/);
  await site.has(1, ".mark.better");
  await site.press("Step through");
  await site.has(1, ".stone.imagined");
  await site.press("Back");
  await site.sees("Later: 1.");
});

test("a game's mistakes are posed again, and a failed one comes back", async ({ site, page }) => {
  await site.open("moves=h8h9i8i9j8j9o15&view=review");
  await site.reviewed();
  await page.getByRole("button", { name: /^Black: \d/ }).click();
  await site.sees("Mistake 1 of");
  while ((await site.shapes(".stone").count()) < 6) await site.press("Skip");
  await site.place("o15");
  await site.sees("That is the move of the game");
  await site.place("k8");
  await site.sees("Solved!");
  await page.clock.setSystemTime(Date.now() + 11 * MINUTE);
  await site.press("Next");
  await site.sees(/Find a better move for Black.*Once more/);
});
