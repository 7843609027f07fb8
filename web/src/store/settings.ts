import { signal } from "@preact/signals";
import { COLOURS } from "../board/cells";

const SIZES = Array.from({ length: 18 }, (_, index) => String(index + 5));

/** The values that each setting can have. */
export const CHOICES = {
  /** Empty means the browser's. */
  language: ["", "en", "zh", "ja", "ko", "ru", "vi"],
  rule: ["freestyle", "standard", "renju", "caro", "caro-overline"],
  size: SIZES,
  colour: COLOURS,
  level: ["0", "20", "40", "60", "80", "100"],
  openingRule: ["", "swap", "swap2", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"],
  rows: ["bottom", "top"],
  showsNumbers: [false, true],
  confirmsTaps: [false, true],
  /** How many of the best moves to show. */
  lines: ["0", "1", "3", "5", "10", "all"],
  puzzleRule: ["freestyle", "standard", "renju", "caro"],
  /** Empty means that it follows the player's results. */
  puzzleDifficulty: ["", "1", "2", "3", "4", "5"],
} as const;

export type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

/** The number in the key is the version of the stored format. */
const KEY = "fivefold settings 1";
const DEFAULTS: Settings = {
  language: "",
  rule: "freestyle",
  size: "15",
  colour: "black",
  level: "20",
  openingRule: "",
  rows: "bottom",
  showsNumbers: false,
  confirmsTaps: true,
  lines: "3",
  puzzleRule: "freestyle",
  puzzleDifficulty: "",
};

export const settings = signal<Settings>({ ...DEFAULTS, ...stored() });

/** Stores only the changes, so that those of another tab stay. A value that is no choice is ignored. */
export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...valid(changes) };
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...valid(changes) }));
  } catch {
    // If the browser refuses storage, the settings last only for this visit.
  }
}

function stored(): Partial<Settings> {
  try {
    return valid(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return {};
  }
}

function valid(given: object): Partial<Settings> {
  const choices = new Map<string, readonly unknown[]>(Object.entries(CHOICES));
  return Object.fromEntries(
    Object.entries(given).filter(([name, it]) => choices.get(name)?.includes(it)),
  );
}
