import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./site";

const RENLIB = Buffer.from(
  "ff52656e4c6962ff0300ffffffffffffffffffff7808686900006900c9c1000141005a40",
  "hex",
);

function imported(name: string): Buffer {
  return readFileSync(new URL(`../../tests/data/imports/${name}`, import.meta.url));
}

function transfer(page: Page, kind: "drop" | "paste", text: string, name?: string): Promise<void> {
  return page.evaluate(
    ({ kind, text, name }) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const event =
        kind === "drop"
          ? new DragEvent(kind, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(kind, { clipboardData: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    { kind, text, name },
  );
}

test("the best moves and all defences are shown, and Stop keeps them", async ({ site }) => {
  await site.open("moves=h8i9j8");
  await site.has(3, ".mark:is(.best, .candidate)");
  await site.sees(/White \d+%/);
  await site.press("Stop");
  await expect(site.button("Think")).toBeVisible();
  await site.has(3, ".mark:is(.best, .candidate)");
  await site.fits();
  // All three defences leave a level game, so the count stays however long the search runs.
  await site.open("moves=b1c2c1d3d1");
  await site.choose({ Show: "all" });
  await site.press("Think");
  await site.sees("217 other moves lose");
  await site.has(217, ".mark.loses");
});

test("a position can be set up and solved", async ({ site }) => {
  await site.open();
  await site.press("Analyse", "Set up a position");
  for (const cell of ["g8", "h8", "i9", "i10"]) await site.place(cell);
  await site.press("White stones");
  await site.place("a1");
  await site.choose({ "To move": "black" });
  await site.press("Done", "Solve by fours");
  await site.sees("Proved: Black has no win by fours");
  await site.press("Solve");
  await site.sees("Proved: Black wins within 5 plies: i8");
  await site.has(5, ".stone.imagined");
});

test("variations and comments are kept, and rows count from either edge", async ({
  site,
  page,
}) => {
  await site.open("moves=h8i9&at=1");
  await site.press("Stop");
  await site.place("a2");
  await site.has(2);
  await page.getByLabel("Comment").fill("<b>mine</b>");
  await site.press("or i7", "or a14", "Make main line", "Move numbers");
  await site.choose({ Rows: "top" });
  await site.sees("2. a2*");
  await page.reload();
  await expect(page.getByLabel("Comment")).toHaveValue("<b>mine</b>");
  await expect(site.shapes(".stone.white text")).toHaveText("2");
  await site.press("Files");
  expect(String(await site.saved("SGF"))).toContain(";B[hh]\n(;W[ab]C[<b>mine</b>])\n(;W[ii]))");
  await site.press("Analyse", "Delete move");
  await site.sees("2. i9");
});

test("a review shows the mistake and its better line, and answers a what-if", async ({ site }) => {
  await site.open("moves=b2c3b3c4b4o15o1o13b5b1b6");
  await site.press("Review");
  await site.sees("Black won with five");
  await site.sees("8. White played o3 · blunder · lost the game");
  await site.fits();
  await site.press("Previous mistake");
  await site.sees("missed win");
  await site.press("Better line", "Next move");
  await site.has(2, ".stone.imagined");
  await site.press("Better line");
  await site.place("b5");
  await site.sees("What if b11?");
  await site.sees(/Black (\d+%|wins|loses).*Depth/);
  await site.press("Back to the game");
  await site.has(7);
});

test("files come in by picker, drop and paste, and go out again", async ({ site, page }) => {
  await site.open();
  await site.pickFile("book.lib", RENLIB);
  await site.has(2, ".mark.known");
  await expect(site.shapes('.mark.known[data-cell="i13"]')).toHaveText("A");
  await transfer(page, "drop", "15\n15\n1\n7 7\n", "game.sav");
  await site.has(1);
  await transfer(page, "paste", "(;SZ[20]RU[1]PB[<img src=x>];B[aa];W[bb];B[tt])");
  await site.sees("<img src=x> – White");
  await site.press("Previous move", "Files");
  await site.fits();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(
    /#rule=standard&size=20&moves=a1b2t20&at=2$/,
  );
  expect(String(await site.saved(".psq"))).toMatch(/^Piskvorky 20x20.*\n20,20,1\n.*standard/s);
  expect(String((await site.saved("Picture")).subarray(1, 4))).toBe("PNG");
});

test("a bad file or link is named, and leaves the game alone", async ({ site, page }) => {
  await site.open("moves=h8i9");
  await site.pickFile("cut.lib", RENLIB.subarray(0, 29));
  await site.sees("cannot be opened: byte 28: the file is cut short");
  for (const [link, problem] of [
    ["moves=h8h8", "move 2: h8 is taken"],
    ["moves=h8<b>", "'<b>' is not a cell"],
    ["moves=h8&rule=go", "the rules are"],
    ["moves=h8&size=99", "unsupported board size"],
    ["moves=h8&at=7", "its move number"],
  ]) {
    await page.goto(`./#${link}`);
    await site.sees(`The link cannot be opened: ${problem}`);
  }
  await site.has(2);
});

test("the games and links of other sites open the right way up", async ({ site, page }) => {
  await site.open();
  for (const [name, stones, seen] of [
    ["playok.txt", 11, "1. d12"],
    ["quest.sgf", 9, "one (1500) – two (1500)"],
    ["c5.txt", 9, "甲队 – 乙队"],
    ["gzip.rif.gz", 9, "2. h9"],
    ["rif-all.rif", 3, "or g7"],
  ] as const) {
    await site.pickFile(name, imported(name));
    await site.sees(seen);
    await site.has(stones);
  }
  for (const [link, stones] of [
    [String(imported("link.txt")), 7],
    ["https://www.playok.com/p/?g=gm+c3b3#2", 2],
    ["https://renjuportal.com/board?mvs=2c1c3c", 3],
  ] as const) {
    await transfer(page, "paste", link);
    await site.has(stones);
    await site.has(1, '.stone.black[data-cell="c13"]');
  }
});

test("a set-up is judged whole, and can be played on, reviewed and linked to", async ({
  site,
  page,
}) => {
  await site.open();
  await transfer(page, "paste", "(;RU[4]AB[fh][gh][hf][hg][hh]AW[aa][ca][ea][ga])");
  await site.sees("1. set-up");
  await site.place("i8");
  await site.has(10);
  await site.press("Review");
  await site.sees("The record ends after move 10");
  await site.press("Files");
  await page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await site.press("Previous move", "Play from here");
  await site.sees("Your move");
  await page.reload();
  await site.has(9);
});

test("text keeps its encoding, and comments stay whole", async ({ site, page }) => {
  const gbk = Buffer.from("ff52656e4c6962ff0300ffffffffffffffffffff7848badacaa40000", "hex");
  await site.open();
  await site.pickFile("gbk.lib", gbk);
  await site.sees("it does not state the encoding");
  await site.choose({ "Its text": "gbk" });
  await site.pickFile("gbk.lib", gbk);
  await expect(page.getByLabel("Comment")).toHaveValue("黑胜");
  await site.press("Files");
  await site.pickFile("own.sgf", await site.saved("SGF"));
  await expect(page.getByLabel("Comment")).toHaveValue("黑胜");

  const orders = "(;B[hh];W[aa];B[jg]C[good])(;B[jg];W[aa];B[hh]C[good shape for Black])";
  await transfer(page, "paste", orders);
  await site.press("3. j9*");
  await site.sees("By another order of moves: good shape for Black");
});
