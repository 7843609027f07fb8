// Goes through every screen in every language, and looks for text that is missing, cut off or hard to reach.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { test } from "./site";

const LOCALES = ["en-GB", "zh-CN", "ja-JP", "ko-KR", "ru-RU", "vi-VN"];
const GAME = "(;RU[0]SZ[15]PB[one]PW[two]RE[W+R];B[hh];W[ig];B[gh];W[gg];B[ih];W[ao];B[oo])";

function textsOf(language: string): Record<string, string> {
  return JSON.parse(readFileSync(`src/text/languages/${language}.json`, "utf8"));
}

/** A key without its plural form or its colour. */
function stem(key: string): string {
  return key.replace(/_(one|few|many|other|black|white)$/, "");
}

function placeholders(text: string): string[] {
  return text.match(/{{\w+}}/g) ?? [];
}

/** The texts that do not fit their control, or that reach beyond the screen's side. */
function cutOff(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    const texts = [
      ...document.querySelectorAll<HTMLElement>("button, h2, p, label, summary"),
    ].filter((it) => {
      const { left, right, width } = it.getBoundingClientRect();
      const overflows =
        it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3;
      return width > 1 && (overflows || left < 0 || right > innerWidth + 1);
    });
    const options = [...document.querySelectorAll("option")].filter((option) => {
      const select = option.parentElement as HTMLElement;
      pen.font = getComputedStyle(select).font;
      return pen.measureText(option.text).width > select.clientWidth - 24;
    });
    return [...texts, ...options].map((it) => it.textContent);
  });
}

for (const locale of LOCALES) {
  const language = locale.slice(0, 2);
  const texts = textsOf(language);

  test.describe(locale, () => {
    test.use({ locale });

    test("every text is translated, with the same values", () => {
      const english = textsOf("en");
      const stems = (all: object): string[] => [...new Set(Object.keys(all).map(stem))].sort();
      expect(stems(texts)).toEqual(stems(english));
      const forms = new Intl.PluralRules(locale).resolvedOptions().pluralCategories;
      for (const key of Object.keys(english).filter((key) => key.endsWith("_other")))
        for (const form of forms) expect(texts).toHaveProperty([`${stem(key)}_${form}`]);
      for (const [key, text] of Object.entries(texts)) {
        const given = placeholders(english[stem(key)] ?? english[`${stem(key)}_other`] ?? "");
        expect(given, key).toEqual(expect.arrayContaining(placeholders(text)));
        const needed = given.filter(
          (name) => !(name === "{{colour}}" ? /_(black|white)$/ : /_one$/).test(key),
        );
        expect(placeholders(text), key).toEqual(expect.arrayContaining(needed));
      }
    });

    test("every screen fits, upright and on its side, and axe finds no serious fault", async ({
      site,
      page,
      hasTouch,
    }) => {
      const press = (...keys: string[]): Promise<void> =>
        site.press(...keys.map((key) => texts[key] ?? key));
      const sees = (key: string): Promise<void> => site.sees(texts[key]?.split("{{")[0] ?? key);
      const check = async (screen: string): Promise<void> => {
        const sizes = hasTouch
          ? [
              { width: 640, height: 360 },
              { width: 360, height: 640 },
            ]
          : [{ width: 1280, height: 800 }];
        for (const size of sizes) {
          await page.setViewportSize(size);
          expect.soft(await cutOff(page), `${screen} at ${size.width}`).toEqual([]);
        }
        await expect(page.locator("body"), screen).not.toContainText(
          /{{|\b(play|insight|review|train|coach|notice)\.[a-z]/,
        );
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(
          ({ impact }) => impact === "serious" || impact === "critical",
        );
        expect
          .soft(
            serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
            screen,
          )
          .toEqual([]);
      };
      await site.open();
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await check("play");
      for (const dialog of ["play.newGame", "share.title", "settings.title"]) {
        await press(dialog);
        await check(dialog);
        await page.keyboard.press("Escape");
      }
      await site.paste(GAME + GAME.replace("oo", "oa"));
      await sees("coach.worstHabit");
      await check("coach");
      await page.locator(".shelf button").first().click();
      await sees("review.learn");
      await check("review");
      await press("review.proof");
      await check("proof");
      await press("tab.analyse", "step.back", "insight.solve");
      await sees("insight.stepThrough");
      await check("analyse");
      await press("setUp.begin");
      await check("set up");
      await press("tab.train");
      await site.place("a1");
      await sees("train.why");
      await check("train");
      await press("tab.games");
      await check("games");
    });
  });
}

test("the language can be changed, and the settings say who translated it", async ({ site }) => {
  await site.open();
  await site.press("Settings");
  await site.sees(/made by a language model.*web\/src\/text\/languages/);
  await site.choose({ Language: "ru" });
  await site.reload();
  await site.sees("Ваш ход");
});
