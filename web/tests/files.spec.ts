import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./site";

const RENLIB = Buffer.from(
  "ff52656e4c6962ff0300ffffffffffffffffffff7808686900006900c9c1000141005a40",
  "hex",
);

function imported(name: string): Buffer {
  return readFileSync(new URL(`../../tests/data/imports/${name}`, import.meta.url));
}

test("files come in by picker, drop and paste, and go out again", async ({ site, page }) => {
  await site.open();
  await site.pickFiles({ "book.lib": RENLIB });
  await site.has(2, ".mark.known");
  await expect(site.shapes('.mark.known[data-cell="i13"]')).toHaveText("A");
  expect((await site.download("Save or share", "SGF file")).name).toBe("book.sgf");
  await site.drop({ "game.sav": "15\n15\n1\n7 7\n" });
  await site.has(1);
  await site.paste("(;SZ[20]RU[1]PB[<img src=x>];B[aa];W[bb];B[tt])");
  await site.sees("<img src=x> – White");
  await site.press("Previous move", "Save or share");
  await site.fits();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(
    /#rule=standard&size=20&moves=a1b2t20&at=2$/,
  );
  expect(String((await site.download("PSQ file")).bytes)).toMatch(
    /^Piskvorky 20x20.*\n20,20,1\n.*standard/s,
  );
  expect(String((await site.download("Save or share", "Picture")).bytes.subarray(1, 4))).toBe(
    "PNG",
  );
  await site.press("Games");
  await site.sees(/book\.lib.*Renju 15×15/);
});

test("text without a rule or a size gets those in view, and says so", async ({ site, page }) => {
  await site.open("rule=renju&size=19&moves=");
  await site.paste("h8 i9 j8");
  await site.sees("so it was opened as Renju 19×19");
  await site.press("Review");
  await expect(page.locator(".chip")).toHaveText("Renju 19×19");
  await site.changeBoard({ Rule: "standard", "Board size": "15" });
  await site.press("Analyse");
  await expect(page.locator(".chip")).toHaveText("Standard 15×15");
  await site.has(3);
});

test("a bad file or link is named, and leaves the game alone", async ({ site, page }) => {
  await site.open("moves=h8i9");
  await site.pickFiles({ "cut.lib": RENLIB.subarray(0, 29) });
  await site.sees("cut.lib cannot be opened. byte 28: the file is cut short");
  for (const [link, problem] of [
    ["moves=h8h8", "move 2: h8 is taken"],
    ["moves=h8<b>", "'<b>' is not a cell"],
    ["moves=h8&rule=go", "the rules are"],
    ["moves=h8&size=99", "unsupported board size"],
    ["moves=h8&at=7", "its move number"],
  ]) {
    await page.goto(`./#${link}`);
    await site.sees(`The link cannot be opened. ${problem}`);
  }
  await site.press("Analyse");
  await site.has(2);
});

test("the games and links of other sites open the right way up", async ({ site }) => {
  await site.open();
  for (const [name, stones, seen] of [
    ["playok.txt", 11, "1. d12"],
    ["quest.sgf", 9, "one (1500) – two (1500)"],
    ["c5.txt", 9, "甲队 – 乙队"],
    ["gzip.rif.gz", 9, "2. h9"],
  ] as const) {
    await site.pickFiles({ [name]: imported(name) });
    await site.sees(seen);
    await site.has(stones);
  }
  for (const [link, stones] of [
    [String(imported("link.txt")), 7],
    ["https://www.playok.com/p/?g=gm+c3b3#2", 2],
    ["https://renjuportal.com/board?mvs=2c1c3c", 3],
  ] as const) {
    await site.paste(link);
    await site.has(stones);
    await site.has(1, '.stone.black[data-cell="c13"]');
  }
});

test("a file of unknown encoding asks for it, and comments stay whole", async ({ site, page }) => {
  const gbk = Buffer.from("ff52656e4c6962ff0300ffffffffffffffffffff7848badacaa40000", "hex");
  await site.open();
  await site.pickFiles({ "gbk.lib": gbk });
  await site.choose({ "Language of its text": "gbk" });
  await site.press("Open");
  await expect(page.getByLabel("Comment")).toHaveValue("黑胜");
  await site.pickFiles({ "own.sgf": await site.sgf() });
  await expect(page.getByLabel("Comment")).toHaveValue("黑胜");

  await site.paste(
    "(;RU[0]SZ[15](;B[hh];W[aa];B[jg]C[good])(;B[jg];W[aa];B[hh]C[good shape for Black]))",
  );
  await site.press("3. j9*");
  await site.sees("By another order of moves: good shape for Black");
});

test("many games give accuracies, habits and the explorer, and any of them opens", async ({
  site,
  page,
}) => {
  const game = (black: string, last: string): string =>
    `(;RU[0]SZ[15]PB[${black}]PW[two]RE[W+R];B[hh];W[ig];B[gh];W[gg];B[ih];W[ao];B[${last}]C[by ${black}])`;
  await site.open();
  await site.drop({
    "a.sgf": game("one", "oo") + game("three", "oo"),
    "b.sgf": game("one", "oa"),
    "c.txt": "?!",
  });
  await site.sees(/Not reviewed.*c\.txt/);
  await site.choose({ Player: "one" });
  await site.sees(/2games reviewed.*accuracy in.*Worst habit: Missed wins by fours/);
  await site.fits();
  await site.reload();
  await page.locator("summary", { hasText: "Missed wins by fours" }).click();
  await page.getByRole("link", { name: "Game 3 against two · move 7" }).click();
  await site.sees(/7\. o15 · Missed win.*There was a win by fours/);
  await site.press("All the games", "Opening explorer");
  await page.getByRole("button", { name: /h8 3 games scores 0%/ }).click();
  await site.sees(/3 games.*scores 100%/);
  await site.press("All the games", "Analyse game 3");
  await expect(page.getByLabel("Comment")).toHaveValue("by one");
  await site.pickFiles({ "rif-all.rif": imported("rif-all.rif") });
  await site.sees(/rif-all\.rif · \d games/);
});
