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
  /** A number, or `all`. */
  lines: string;
  /** For files that do not state theirs. Empty for the usual one. */
  encoding: string;
}

/** The number is the version of what is stored. */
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
    // Where storage is refused, the settings last for this visit.
  }
}

function stored(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}
