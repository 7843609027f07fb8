import { expect } from "@playwright/test";
import { test } from "./site";

const GAME = "moves=b2c3b3c4b4o15o1o13b5b1b6&view=review";

test("a what-if never changes the game, whether it is left or reloaded", async ({ site }) => {
  await site.open();
  await site.paste("(;RU[0]SZ[15]PB[one]PW[two]RE[B+R];B[hh];W[aa];B[ih];W[ac];B[jh])");
  await site.has(5);
  const sgf = await site.sgf();
  await site.press("Review");
  await site.reviewed();
  await site.press("5. j8 Black wins by force");
  await site.place("g8 k8");
  await site.reload();
  await site.has(2, ".stone.imagined");
  await site.press("Analyse");
  await site.has(5);
  expect([await site.sgf(), ...Object.values(await site.stored())]).toEqual([sgf, sgf]);
});

test("the better move takes the mistake's place, and can be kept as a study", async ({ site }) => {
  await site.open(GAME);
  await site.reviewed();
  await site.press("Decisive mistake: move 8");
  await site.sees("8. o3 · Blunder");
  await site.showsTogether("Next mistake");
  await site.fits();
  const better = (await site.shapes(".mark.better").getAttribute("data-cell")) ?? "";
  await site.place(better);
  await site.has(7);
  await site.has(1, `.stone.white.imagined[data-cell="${better}"]`);
  await site.press("Keep as a study");
  await site.isOn("Analyse");
  expect(await site.sgf()).toMatch(/\(;W\[om\].*\n\(;W\[b[ae]\]/);
});

test("a missed win's proof runs to the five", async ({ site }) => {
  await site.open(`${GAME}&at=7`);
  await site.reviewed();
  await site.sees("7. o15 · Missed win");
  await site.press("Proof", "Last move");
  await site.has(3, ".stone.imagined");
  await site.sees("Black has five in a row");
});

test("a reload shows the same move at once, and the address leads to it", async ({
  site,
  page,
  context,
}) => {
  await site.open(GAME);
  await site.reviewed();
  await site.press("First move", "Next move", "Next move");
  expect(page.url()).toContain("&at=2&view=review");
  let workers = 0;
  page.on("worker", () => workers++);
  await site.reload();
  await site.reviewed();
  await site.has(2);
  expect(workers).toBe(0);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("status")).toContainText("2. c13");
});

test("a long review runs in several workers", async ({ site, page }) => {
  let most = 0;
  page.on("worker", () => {
    most = Math.max(most, page.workers().length);
  });
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }),
  );
  await site.open("rule=standard&moves=h8i9j8i8i7h6j6k5j7j5h7k7i6k8g8f9k6l6l7m8h9h10&view=review");
  await expect.poll(() => most).toBe(2);
});

test("the list keeps to Black's chances, and each grade of fault has its colour", async ({
  site,
  page,
}) => {
  await site.open(GAME);
  await site.reviewed();
  await expect(page.getByRole("list", { name: "Moves" })).not.toContainText(/White \d+%/);
  await expect(page.getByRole("list", { name: "Moves" })).toContainText("Black makes five");
  const dot = page.locator(".chart circle").last();
  expect((await dot.boundingBox())?.width).toBeGreaterThanOrEqual(14);
  const colours = await dot.evaluate((dot) =>
    ["inaccuracy", "mistake", "blunder"].map((grade) => {
      dot.setAttribute("class", grade);
      return getComputedStyle(dot).fill;
    }),
  );
  expect(new Set(colours).size).toBe(3);
  await site.press("First move");
  await dot.click();
  await site.sees("8. o3");
  await site.showsTogether();
});

test("forbidden points are drawn", async ({ site }) => {
  await site.open("rule=renju&moves=f8a1g8a3h6a5h7o1&at=8&view=review");
  await site.has(1, '.mark.ban[data-cell="h8"]');
});

test("the browser's Back leaves a what-if, and then each screen in turn", async ({
  site,
  page,
}) => {
  await site.open();
  await site.paste("(;RU[0]SZ[15]PB[one]PW[two];B[hh];W[aa])");
  await site.has(2);
  await site.press("Review");
  await site.place("c3");
  await site.press("Back");
  await site.place("c3");
  await page.goBack();
  await site.has(0, ".stone.imagined");
  await site.isOn("Review");
  expect(await site.sgf()).toContain("PB[one]");
  for (const tab of ["Analyse", "Play"]) {
    await page.evaluate(() => history.back());
    await site.isOn(tab);
  }
});
