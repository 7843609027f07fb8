/** A cell as the engine names it, such as `h8`, with the rows counted from the top. */
export type Cell = string;
export type Colour = "black" | "white";
export type Rows = "top" | "bottom";

export interface Point {
  x: number;
  y: number;
}

export interface Grid {
  width: number;
  height: number;
  rows: Rows;
}

export function pointOf(cell: Cell): Point {
  return { x: cell.charCodeAt(0) - 97, y: Number(cell.slice(1)) - 1 };
}

export function cellAt({ x, y }: Point): Cell {
  return `${String.fromCharCode(97 + x)}${y + 1}`;
}

/** The name that the board's labels give a cell. It also turns such a name back into the cell. */
export function nameOf(cell: Cell, { height, rows }: Grid): string {
  const { x, y } = pointOf(cell);
  return rows === "top" ? cell : cellAt({ x, y: height - 1 - y });
}

/** The same for every cell in one of the engine's sentences. */
export function withNames(sentence: string, grid: Grid): string {
  return sentence.replace(/\b[a-v]\d\d?\b/g, (cell) => nameOf(cell, grid));
}

export function opposite(colour: Colour): Colour {
  return colour === "black" ? "white" : "black";
}

export function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
