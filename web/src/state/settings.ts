import { signal } from "@preact/signals";
import type { Colour, Rows } from "../board/cells";
import type { Rule } from "../engine/types";

export interface Settings {
  rule: Rule;
  size: string;
  colour: Colour;
  level: string;
  openingRule: string;
  rows: Rows;
  showsNumbers: boolean;
  /** How many of the best moves to show: a number, or `all`. */
  lines: string;
  /** The text encoding for files that do not state one. Empty means the format's default. */
  encoding: string;
}

/** The number in the key is the version of the stored format. */
const KEY = "fivefold settings 1";
const DEFAULTS: Settings = {
  rule: "freestyle",
  size: "15",
  colour: "black",
  level: "20",
  openingRule: "",
  rows: "bottom",
  showsNumbers: false,
  lines: "3",
  encoding: "",
};

export const settings = signal<Settings>({ ...DEFAULTS, ...stored() });

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(settings.value));
  } catch {
    // If the browser refuses storage, the settings last only for this visit.
  }
}

function stored(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}
