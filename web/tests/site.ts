// Drives the site as a player would. Any console error or request to another host fails the test.

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export class Site {
  constructor(
    readonly page: Page,
    private readonly isPhone: boolean,
  ) {}

  async open(link = ""): Promise<void> {
    await this.page.goto(link ? `./#${link}` : "./");
    await expect(this.page.locator(".frame")).toBeVisible();
    if (link) await this.isOn(link.includes("view=review") ? "Review" : "Analyse");
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await expect(this.page.locator(".frame")).toBeVisible();
  }

  async isOn(tab: string): Promise<void> {
    await expect(this.button(tab)).toHaveAttribute("aria-current", "true");
  }

  async newGame(fields: Record<string, string>): Promise<void> {
    await this.press("New game");
    await this.choose(fields);
    await this.press("Start");
  }

  async changeBoard(fields: Record<string, string>): Promise<void> {
    await this.page.locator("button.chip").click();
    await this.choose(fields);
    await this.press("Apply");
  }

  /** Sets up a position. Rows count from the top, as everywhere in the tests' input. */
  async setUp(black: string, white: string, toMove: string): Promise<void> {
    await this.press("Set up a position", "Clear the board");
    await this.place(black);
    await this.press("White stones");
    await this.place(white);
    await this.choose({ "To move": toMove });
    await this.press("Done");
  }

  /** Waits until the review is done. */
  async reviewed(): Promise<void> {
    await expect(this.page.locator(".chart")).toBeVisible({ timeout: 90_000 });
  }

  /** The open dialog, or else the page. */
  private get front(): Locator {
    return this.page.locator("dialog[open], body:not(:has(dialog[open]))");
  }

  button(name: string): Locator {
    return this.front.getByRole("button", { name, exact: true }).first();
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async choose(fields: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(fields))
      await this.front.getByLabel(label, { exact: true }).selectOption(value);
  }

  async sees(text: string | RegExp): Promise<void> {
    await expect(this.page.locator("body")).toContainText(text);
  }

  shapes(kind: string): Locator {
    return this.page.locator(`.board ${kind}`);
  }

  async has(count: number, kind = ".stone.real"): Promise<void> {
    await expect(this.shapes(kind)).toHaveCount(count);
  }

  async touch(cell: string): Promise<void> {
    const drawing = this.shapes("> svg");
    const { x, y } = await drawing.evaluate((svg: SVGSVGElement, cell) => {
      const point = new DOMPoint(cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1);
      return point.matrixTransform(svg.getScreenCTM() ?? undefined).toJSON();
    }, cell);
    await (this.isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async place(cells: string): Promise<void> {
    for (const cell of cells.split(" ")) {
      await this.touch(cell);
      if (this.isPhone) await this.touch(cell);
    }
  }

  async pickFiles(files: Record<string, string | Buffer>, button = "Choose files"): Promise<void> {
    await this.press("Games");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press(button),
    ]);
    const mimeType = "application/octet-stream";
    await chooser.setFiles(
      Object.entries(files).map(([name, it]) => ({ name, mimeType, buffer: Buffer.from(it) })),
    );
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true }),
      );
    }, text);
  }

  async drop(files: Record<string, string>): Promise<void> {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
  }

  /** Presses buttons, and gives the file that the last one downloads. */
  async download(...buttons: string[]): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(...buttons),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async sgf(): Promise<string> {
    return String((await this.download("Save or share", "SGF file")).bytes);
  }

  /** The SGF of each stored document that holds anything, by its id. */
  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(async () => {
      const done = <T>(request: IDBRequest<T>): Promise<T> =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await done(indexedDB.open("fivefold"));
      const all = await done(database.transaction("games").objectStore("games").getAll());
      database.close();
      return Object.fromEntries(
        all.filter((it) => !it.summary.isBlank).map((it) => [it.id, it.sgf]),
      );
    });
  }

  /** Checks that the board, the status and some buttons are wholly in view without scrolling. */
  async showsTogether(...buttons: string[]): Promise<void> {
    const parts = [
      this.shapes("> svg"),
      this.page.locator(".status"),
      ...buttons.map((it) => this.button(it)),
    ];
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.99 });
  }

  /** Checks that the page does not scroll sideways, and that every control is big enough to hit. */
  async fits(): Promise<void> {
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
      this.page.viewportSize()?.width,
    );
    const sides = await this.page
      .locator("button:visible, select:visible")
      .evaluateAll((all) =>
        all.flatMap((control) => [
          (control as HTMLElement).offsetWidth,
          (control as HTMLElement).offsetHeight,
        ]),
      );
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(this.isPhone ? 44 : 30);
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    // A download fails only where a test has gone offline.
    const isFault = (text: string): boolean => !text.includes("net::ERR_");
    context.on(
      "console",
      (it) => it.type() === "error" && isFault(it.text()) && faults.push(it.text()),
    );
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) =>
        /^http/.test(request.url()) &&
        !request.url().startsWith(String(baseURL)) &&
        faults.push(request.url()),
    );
    await use(new Site(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
