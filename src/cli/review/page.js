"use strict";

/**
 * @typedef {{number: number, colour: string, move: string, score: string, win_chance: number,
 *   black_win_chance: number, best: string, best_score: string, best_win_chance: number,
 *   line: string[], verdict: string}} Move
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);
const review = JSON.parse(byId("review").textContent);
/** @type {Move[]} */
const moves = review.moves;
const CHART = { width: 400, height: 110, margin: 5 };
const LONGEST_IDEA = 9;
const view = { stones: moves.length, showsBetter: true };

/** @type {(parent: Element, tag: string, attributes: Object, text?: string|number) => Element} */
function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(name: string) => {x: number, y: number}} */
const place = (name) => ({ x: name.charCodeAt(0) - 97, y: Number(name.slice(1)) - 1 });
/** @type {(word: string) => string} */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {(move: Move) => string[]} */
function faults(move) {
  const named = ["best", "fine"].includes(move.verdict) ? [] : [move.verdict];
  return move.number === review.losing_move ? [...named, "lost the game"] : named;
}

/** @type {(move: Move) => string} */
function severity(move) {
  const all = faults(move).join();
  return all === "" ? "" : all === "inaccuracy" ? "slight" : "bad";
}

/** @type {(score: string, winChance: number) => string} */
function chance(score, winChance) {
  if (score.includes("M")) return score[0] === "+" ? "won" : "lost";
  return `${Math.min(99, Math.max(1, Math.round(100 * winChance)))}%`;
}

/** @type {(board: Element) => void} */
function drawEmptyBoard(board) {
  const { width, height } = review;
  const frame = { x: -1.2, y: -1.2, width: width + 0.9, height: height + 0.9 };
  board.setAttribute("viewBox", Object.values(frame).join(" "));
  for (const [id, light, dark] of [["black-stone", "#666", "#0c0c0c"], ["white-stone", "#fff", "#d2d2d2"]]) {
    const shade = add(board, "radialGradient", { id, cx: 0.35, cy: 0.3, r: 0.7 });
    add(shade, "stop", { offset: 0, "stop-color": light });
    add(shade, "stop", { offset: 1, "stop-color": dark });
  }
  add(board, "rect", { class: "wood", rx: 0.25, ...frame });
  for (let x = 0; x < width; x++) {
    add(board, "line", { class: "grid", x1: x, x2: x, y1: 0, y2: height - 1 });
    add(board, "text", { class: "label", x, y: -0.8 }, String.fromCharCode(97 + x));
  }
  for (let y = 0; y < height; y++) {
    add(board, "line", { class: "grid", x1: 0, x2: width - 1, y1: y, y2: y });
    add(board, "text", { class: "label", x: -0.82, y }, y + 1);
  }
}

/** @type {(board: Element, name: string, colour: string, label: string|number, kind: string) => Element} */
function drawStone(board, name, colour, label, kind) {
  const { x, y } = place(name);
  const stone = add(board, "circle", { class: kind, cx: x, cy: y, r: 0.45, fill: `url(#${colour}-stone)` });
  add(board, "text", { class: `on-${colour}`, x, y }, label);
  return stone;
}

/** The better line replaces the move that was played, which stays as a ring. @type {(move?: Move) => void} */
function drawBoard(move) {
  const board = byId("board");
  const showsIdea = view.showsBetter && move !== undefined && severity(move) !== "" && move.best !== move.move;
  board.replaceChildren();
  drawEmptyBoard(board);
  for (const each of moves.slice(0, view.stones - Number(showsIdea))) {
    drawStone(board, each.move, each.colour, showsIdea ? "" : each.number, "stone").onclick = () => show(each.number);
  }
  if (showsIdea) {
    const colours = move.colour === "black" ? ["black", "white"] : ["white", "black"];
    move.line.slice(0, LONGEST_IDEA).forEach((name, index) => drawStone(board, name, colours[index % 2], index + 1, "idea"));
  }
  if (move) {
    const { x, y } = place(move.move);
    add(board, "circle", { class: `ring ${severity(move)}`, cx: x, cy: y, r: 0.47 });
  }
  if (view.stones === moves.length && review.winning_line.length > 0) {
    const [from, to] = [place(review.winning_line[0]), place(review.winning_line.at(-1))];
    add(board, "line", { class: "five", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  }
}

/** @type {() => void} */
function drawChart() {
  const chart = byId("chart");
  const { width, height, margin } = CHART;
  const x = (/** @type {number} */ stones) => (stones / moves.length) * width;
  const y = (/** @type {number} */ share) => height - margin - share * (height - 2 * margin);
  const points = moves.map((move) => `${x(move.number)},${y(move.black_win_chance)}`);
  const start = `0,${height} 0,${y(moves[0].best_win_chance)}`;
  chart.replaceChildren();
  add(chart, "polygon", { class: "area", points: `${start} ${points.join(" ")} ${width},${height}` });
  add(chart, "line", { class: "level", x1: 0, x2: width, y1: y(0.5), y2: y(0.5) });
  add(chart, "line", { class: "cursor", x1: x(view.stones), x2: x(view.stones), y1: 0, y2: height });
  for (const move of moves.filter(severity)) {
    add(chart, "circle", { class: severity(move), cx: x(move.number), cy: y(move.black_win_chance), r: 4 });
  }
}

/** @type {(move: Move) => string} */
function advice(move) {
  const outlook = (/** @type {string} */ score, /** @type {number} */ winChance) =>
    score.includes("M")
      ? `a forced ${score[0] === "+" ? "win" : "loss"}`
      : `a win chance of ${chance(score, winChance)}`;
  const played = `This leaves ${capital(move.colour)} ${outlook(move.score, move.win_chance)}.`;
  const line = move.line.slice(0, LONGEST_IDEA).join(" ");
  if (move.best === move.move) return `${played} It is the engine's choice too: ${line}.`;
  return `${played} The engine prefers ${move.best}, with ${outlook(move.best_score, move.best_win_chance)}: ${line}.`;
}

/** @type {(move?: Move) => void} */
function describe(move) {
  byId("comment").className = `card ${move ? severity(move) : ""}`;
  byId("heading").textContent = move
    ? [`${move.number}. ${capital(move.colour)} ${move.move}`, ...faults(move)].join(" · ")
    : "Before the first move";
  byId("advice").textContent = move ? advice(move) : "Step forward to go through the game.";
}

/** @type {() => void} */
function listMoves() {
  for (const move of moves) {
    const row = add(add(byId("moves"), "li", {}), "button", { class: severity(move) });
    add(row, "span", {}, `${move.number}.`);
    const name = add(row, "span", {});
    add(name, "span", { class: `dot ${move.colour}` });
    name.append(move.move);
    add(row, "span", {}, chance(move.score, move.win_chance));
    add(row, "span", { class: "note" }, faults(move).join(", "));
    row.onclick = () => show(move.number);
  }
}

/** Scrolls only the list, so that the board stays in sight on a phone. @type {() => void} */
function markCurrentRow() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.querySelectorAll("button")[view.stones - 1];
  row?.setAttribute("aria-current", "step");
  list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
}

/** @type {(stones: number) => void} */
function show(stones) {
  view.stones = Math.max(0, Math.min(moves.length, stones));
  const move = moves[view.stones - 1];
  drawBoard(move);
  drawChart();
  describe(move);
  markCurrentRow();
  byId("first").disabled = byId("back").disabled = view.stones === 0;
  byId("last").disabled = byId("forward").disabled = view.stones === moves.length;
  byId("better").setAttribute("aria-pressed", view.showsBetter);
}

/** @type {() => void} */
function listen() {
  const faulty = moves.filter(severity).map((move) => move.number);
  const controls = [
    ["first", "Home", () => show(0)],
    ["back", "ArrowLeft", () => show(view.stones - 1)],
    ["forward", "ArrowRight", () => show(view.stones + 1)],
    ["last", "End", () => show(moves.length)],
    ["fault", "m", () => show(faulty.find((number) => number > view.stones) ?? faulty[0] ?? view.stones)],
    ["better", "b", () => { view.showsBetter = !view.showsBetter; show(view.stones); }],
  ];
  controls.forEach(([id, , act]) => (byId(id).onclick = act));
  byId("fault").disabled = faulty.length === 0;
  document.onkeydown = (event) => {
    const control = controls.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
    if (control && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      control[2]();
    }
  };
  byId("chart").onclick = (event) => {
    const box = byId("chart").getBoundingClientRect();
    show(Math.round(((event.clientX - box.left) / box.width) * moves.length));
  };
}

byId("black").textContent = review.black ?? "Black";
byId("white").textContent = review.white ?? "White";
document.title = `${byId("black").textContent} against ${byId("white").textContent}`;
const setting = `${capital(review.rule)}, ${review.width}×${review.height}.`;
byId("summary").textContent = [setting, review.summary, ...review.notes].join(" ");
listMoves();
listen();
show(review.losing_move ?? moves.length);
