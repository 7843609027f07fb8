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
    if (link) await expect(this.button("Analyse")).toHaveAttribute("aria-current", "true");
    else await expect(this.button("Resign")).toBeVisible();
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async choose(fields: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(fields))
      await this.page.getByLabel(label, { exact: true }).selectOption(value);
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
      svg.scrollIntoView({ block: "nearest" });
      const point = new DOMPoint(cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1);
      return point.matrixTransform(svg.getScreenCTM() ?? undefined).toJSON();
    }, cell);
    await (this.isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async place(cell: string): Promise<void> {
    await this.touch(cell);
    if (this.isPhone) await this.touch(cell);
  }

  async pickFile(name: string, contents: string | Buffer): Promise<void> {
    await this.press("Files");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Choose a file"),
    ]);
    await chooser.setFiles({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(contents),
    });
  }

  async saved(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }

  /** Checks that the page does not scroll sideways, and that every control is big enough to hit. */
  async fits(): Promise<void> {
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
      this.page.viewportSize()?.width,
    );
    const sides = await this.page
      .locator("button, select")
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
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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
