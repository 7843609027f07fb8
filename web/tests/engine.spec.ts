// Tests the WebAssembly module directly, through the site's own worker.

import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./site";

function asset(start: string): string {
  return `assets/${readdirSync("../dist/web/assets").find((name) => name.startsWith(start))}`;
}

function benchPosition(line: string): { weights: string; sgf: string } {
  const [size = "", rule = "", moves = ""] = line.split(" ");
  const nodes = [...moves.matchAll(/([a-z])(\d+)/g)].map(
    ([, x, y], index) => `;${"BW"[index % 2]}[${x}${String.fromCharCode(96 + Number(y))}]`,
  );
  return {
    weights: asset(rule.split("-")[0] ?? ""),
    sgf: `(;SZ[${size.replace("x", ":")}]RU[${rule}]${nodes.join("")})`,
  };
}

test("the bench total is the native one", async ({ site, page }) => {
  await site.open();
  const positions = readFileSync("../src/lab/bench.txt", "utf8")
    .trim()
    .split("\n")
    .map(benchPosition);
  const { nodes, seconds } = await page.evaluate(
    async ({ positions, script, wasm }) => {
      const bytes = async (url: string): Promise<ArrayBuffer> => (await fetch(url)).arrayBuffer();
      const [worker, module] = [
        new Worker(script, { type: "module" }),
        await WebAssembly.compile(await bytes(wasm)),
      ];
      const think = (
        request: object,
        file?: ArrayBuffer,
      ): Promise<{ nodes: number; seconds: number }> =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) =>
            data.progress ?? (data.error ? reject(data.error) : resolve(data.result));
          worker.postMessage({ module, request: { think: request }, file });
        });
      const total = { nodes: 0, seconds: 0 };
      for (const { weights, sgf } of positions) {
        await think({ op: "weights", tableMegabytes: 16 }, await bytes(weights));
        const { nodes, seconds } = await think({
          op: "analyse",
          sgf,
          lines: 1,
          limit: { depth: 15 },
        });
        [total.nodes, total.seconds] = [total.nodes + nodes, total.seconds + seconds];
      }
      return total;
    },
    { positions, script: asset("worker"), wasm: asset("fivefold") },
  );
  console.log(`${nodes} nodes ${Math.round(nodes / seconds)} nps`);
  expect(readFileSync("../tests/tools/lab.rs", "utf8")).toContain(`\\n${nodes} nodes`);
});
