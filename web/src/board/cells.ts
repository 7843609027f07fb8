/** A cell as the engine names it, such as `h8`, with the rows counted from the top. */
export type Cell = string;
export type Colour = "black" | "white";
export const COLOURS = ["black", "white"] as const;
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

/**
 * Converts an engine cell to its name under the board's row numbers. The function is its own
 * inverse.
 */
export function nameOf(cell: Cell, { height, rows }: Grid): string {
  const { x, y } = pointOf(cell);
  return rows === "top" ? cell : cellAt({ x, y: height - 1 - y });
}

export function opposite(colour: Colour): Colour {
  return colour === "black" ? "white" : "black";
}
