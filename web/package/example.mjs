// Run with: node node_modules/fivefold/example.mjs

import { Engine } from "fivefold";

const engine = new Engine();

const opening = { rule: "renju", moves: "kagetsu" };
const { lines } = await engine.analyse(opening, { nodes: 50_000, lines: 3 });
for (const { move, win_chance } of lines) {
  console.log(`After Kagetsu, ${move} leaves White ${Math.round(100 * win_chance)}%`);
}

const puzzle = { setUp: { black: "g8 h8 i9 i10", white: "a1", toMove: "black" } };
const { result, line } = await engine.solve(puzzle);
console.log(`The puzzle is a ${result}: ${line.join(" ")}`);

const moves = [];
while ((await engine.describe({ moves })).result === null) {
  const level = moves.length % 2 === 0 ? 100 : 20;
  moves.push(await engine.bestMove({ moves }, { nodes: 5_000, level }));
}
const review = await engine.review(moves.join(" "), { nodes: 5_000 });
const best = review.moves.filter(({ verdict }) => verdict === "best");
console.log(`${review.summary} In ${best.length} of its moves, nothing better was found.`);
