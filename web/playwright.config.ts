import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** `CHROMIUM` names the browser. Else it is the one on the path, or Playwright's own. */
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
const SITE = "http://localhost:4317/some/folder/";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  use: { baseURL: SITE, actionTimeout: 20_000, launchOptions: { executablePath } },
  webServer: {
    command: "npx vite preview --port 4317 --strictPort --base /some/folder/",
    url: SITE,
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      use: {
        viewport: { width: 360, height: 640 },
        hasTouch: true,
        isMobile: true,
        colorScheme: "dark",
      },
      testIgnore: "package.spec.ts",
    },
  ],
});
