// Installs the npm package outside the checkout, and uses it as other people would.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

const { version } = JSON.parse(readFileSync("package/package.json", "utf8"));
const BENCH = readFileSync("../src/lab/bench.txt", "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" "));
const PINNED = readFileSync("../tests/tools/lab.rs", "utf8");

/** The body of a function that runs the bench with the class `Engine`. */
const RUN_BENCH = `
  const [engine, total] = [new Engine({ tableMegabytes: 16 }), { nodes: 0, seconds: 0 }];
  for (const [size, rule, moves] of ${JSON.stringify(BENCH)}) {
    await engine.clear();
    const { nodes, seconds } = await engine.analyse({ size, rule, moves }, { depth: 15 });
    total.nodes += nodes;
    total.seconds += seconds;
  }
  return total;`;

let folder: string;

function run(program: string, ...options: string[]): string {
  return execFileSync(program, options, { cwd: folder, encoding: "utf8", timeout: 100_000 });
}

/** Runs the body of a function under Node, and gives what it returns. */
function underNode<Result>(body: string): Result {
  const script = `import { Engine } from "fivefold"; console.log(JSON.stringify(await (async () => {${body}})()));`;
  return JSON.parse(run("node", "--input-type=module", "--eval", script));
}

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "fivefold-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", resolve(`../dist/fivefold-${version}.tgz`));
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("under Node, it gives the native bench total", () => {
  expect(PINNED).toContain(`\\n${underNode<{ nodes: number }>(RUN_BENCH).nodes} nodes`);
});

test("in a page without a bundler, it gives the native bench total", async ({ page, context }) => {
  await context.route("http://localhost:4317/**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === "/" ? { body: "", contentType: "text/html" } : { path: join(folder, pathname) },
    );
  });
  await page.goto("http://localhost:4317/");
  const script = `import("/node_modules/fivefold/dist/browser.js").then(async ({ Engine }) => {${RUN_BENCH}})`;
  const { nodes, seconds } = await page.evaluate<{ nodes: number; seconds: number }>(script);
  console.log(`${nodes} nodes ${Math.round(nodes / seconds)} nps`);
  expect(PINNED).toContain(`\\n${nodes} nodes`);
});

test("its example runs, and its types check a caller", () => {
  expect(run("node", "node_modules/fivefold/example.mjs")).toMatch(
    /Kagetsu.*is a win: i8.*five in a row/s,
  );
  const caller = `import { Engine, type Cell } from "fivefold";
    export const move: Cell = await new Engine().bestMove({ rule: "renju" }, { nodes: 1 });
    // @ts-expect-error
    await new Engine().analyse({ rule: "go" });`;
  writeFileSync(join(folder, "caller.ts"), caller);
  expect(
    run(
      resolve("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "caller.ts",
    ),
  ).toBe("");
});

test("bad input and a stop reject a call, and the engine goes on", () => {
  const answers = underNode(`
    const engine = new Engine();
    const calls = [
      engine.bestMove({ moves: "h8 h8" }),
      engine.bestMove({ rule: "go" }),
      engine.bestMove("h8 i9"),
      engine.bestMove({ moves: "a1 b1 a2 b2 a3 b3 a4 b4 a5" }),
      engine.bestMove({}, { nodes: -1 }),
      engine.analyse({ moves: "h8 i9" }, { depth: 99, signal: AbortSignal.timeout(500) }),
      engine.describe({ rule: "renju", moves: "f8 a1 g8 a3 h6 a5 h7 o1" }).then((it) => it.forbidden),
      engine.bestMove({ moves: ["a1", "h8", "a2", "h9", "a3", "o1", "a4"] }),
    ];
    return (await Promise.allSettled(calls)).map((it) => it.value ?? it.reason.message);`);
  const messages = [
    /h8 is taken/,
    /the rules are/,
    /is an object/,
    /game is over/,
    /above 0/,
    /timeout/,
  ];
  expect(answers).toEqual([...messages.map((it) => expect.stringMatching(it)), ["h8"], "a5"]);
});
