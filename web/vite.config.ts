import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Writes the service worker, with the names of this build's files in it. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const files = [...assets, ...readdirSync("public")];
      const version = createHash("sha256")
        .update(files.join())
        .update(readFileSync("index.html"))
        .digest("hex");
      const build = `const BUILD = ${JSON.stringify({ version, files })};\n`;
      const source = build + readFileSync("src/service-worker.js", "utf8");
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}

const site: UserConfig = {
  base: "./",
  plugins: [offline()],
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0 },
  server: { fs: { allow: [".."] } },
};

/** The one file that `fivefold review --html` fills in. */
const reviewPage: UserConfig = {
  plugins: [viteSingleFile()],
  publicDir: false,
  build: {
    outDir: "generated/review",
    modulePreload: false,
    rolldownOptions: { input: "review.html" },
  },
};

export default defineConfig(({ mode }) => (mode === "review" ? reviewPage : site));
