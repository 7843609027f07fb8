import { expect } from "@playwright/test";
import { test } from "./site";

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
  await site.place("h8");
  await site.sees("h8 is taken");
  await site.press("Undo");
  await site.has(0);
  await site.press("Redo", "Hint");
  await site.has(2);
  await site.sees(/Hint: [a-o]\d/);
  await site.press("Resign", "Cancel");
  await site.sees("Your move");
  await site.press("Resign", "Resign");
  await site.sees("You resigned");
  await site.press("Review this game");
  await site.reviewed();
  expect(await site.sgf()).toContain("RE[W+R]");
});

test("a tap while the engine thinks is answered, and a new level takes effect", async ({
  site,
}) => {
  await site.open();
  await site.choose({ Level: "100" });
  await site.place("h8 a1");
  await site.sees("Fivefold is thinking");
  await site.has(2);
  expect(await site.sgf()).toContain("PW[Fivefold level 100]");
});

test("a notice covers nothing, and goes away", async ({ site, page }) => {
  await site.open("moves=h8");
  await site.place("h8");
  const notice = await page.locator(".notice").boundingBox();
  for (const part of [".panel", ".controls"]) {
    const box = await page.locator(part).boundingBox();
    expect(Number(box?.y) + Number(box?.height)).toBeLessThanOrEqual(Number(notice?.y));
  }
  await site.showsTogether("Previous move");
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("after New game and a click, the board has the keys", async ({ site, page }) => {
  await site.open();
  await site.newGame({});
  await expect(page.getByRole("application")).toBeFocused();
  await site.choose({ Level: "0" });
  await site.place("h8");
  await site.has(2);
  for (const key of ["Space", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Level")).toHaveValue("0");
  await site.has(2);
  await site.paste("a1 b2 c3");
  await site.has(3);
});

test("the keyboard alone starts a game and plays it, and a screen reader hears where it is", async ({
  site,
  page,
}) => {
  const tabTo = async (name: string): Promise<void> => {
    while (!(await site.button(name).evaluate((it) => it === document.activeElement)))
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await site.open();
  await tabTo("New game");
  await tabTo("Start");
  for (const key of ["Enter", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(".board [aria-live]")).toHaveText("g9, empty");
  await page.keyboard.press("Enter");
  await site.sees("Fivefold played");
  await expect(page.getByRole("application")).toBeFocused();
  await page.keyboard.press("Control+z");
  await site.has(0);
  await tabTo("Games");
  await expect(site.button("Games")).toBeFocused();
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
]) {
  test(`an opening's choices are in view with the board at ${viewport.width}x${viewport.height}`, async ({
    site,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await site.open();
    await site.showsTogether("New game", "Hint");
    await site.newGame({ Rule: "renju", "You begin as": "black", "Opening rule": "yamaguchi" });
    await site.place("a1");
    await site.sees("The first stone goes in the centre");
    await site.place("h8 h7 i7");
    await site.sees("How many fifth moves?");
    await site.showsTogether("1", "12");
    await site.press("2");
    await expect(page.getByRole("application")).toBeFocused();

    await site.newGame({ "You begin as": "white", "Opening rule": "rif" });
    await site.sees(/Choose your colour.*\([DI]\d+\)/);
    await site.showsTogether("Play White", "Play Black", "New game");
    await site.press("Play White");
    await expect(page.getByRole("application")).toBeFocused();
    await site.place("e5");
    await site.has(2, ".mark.offer");
    await site.place((await site.shapes(".mark.offer").first().getAttribute("data-cell")) ?? "");
    await site.has(5);
    await site.sees("Your move");
  });
}

test("a rule that has been used works offline, and another waits for the connection", async ({
  site,
  page,
  context,
}) => {
  await site.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForFunction(
    async () => (await (await caches.open("fivefold weights")).keys()).length,
  );
  await context.setOffline(true);
  await site.reload();
  await site.place("h8");
  await site.has(2);
  await site.newGame({ Rule: "caro", "Board size": "20", "You begin as": "white", Level: "100" });
  await site.sees("No connection");
  await context.setOffline(false);
  await site.has(1, '.stone.black[data-cell="k11"]');
});

test("forbidden points and the winning five are marked", async ({ site }) => {
  await site.open("rule=renju&moves=f8a1g8a3h6a5h7o1");
  await site.press("Play from here");
  await site.has(1, '.mark.ban[data-cell="h8"]');
  await site.place("h8");
  await site.sees("h8 is forbidden for Black: double three");
  await site.open("moves=a1c3b1c5c1c7d1o1");
  await site.press("Play from here");
  await site.place("e1");
  await site.sees("You win!");
  await site.has(1, ".five");
});
