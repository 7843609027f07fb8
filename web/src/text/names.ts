// The names of things that both the app and the review page show.

import type { Colour } from "../board/cells";
import { inEnglish, t } from "./translate";

export function colourName(colour: Colour): string {
  return t(`colour.${colour}`);
}

/** A name from a record. The app's own names for its two players are translated. */
export function playerName(name: string | null, colour: Colour): string {
  if (name === null) return colourName(colour);
  if (name === "Black" || name === "White") return colourName(name === "Black" ? "black" : "white");
  const [, level] = /^Fivefold level (0|20|40|60|80|100)$/.exec(name) ?? [];
  if (level) return `Fivefold (${levelName(level)})`;
  return name === "Player" ? t("you") : name;
}

export function levelName(level: string): string {
  return t(`level.${level as "0"}`);
}

export function sizeName(size: string): string {
  return size.includes("x") ? size.replace("x", "×") : `${size}×${size}`;
}

/** Translates the name in a text such as `Kagetsu (D4)`. */
export function openingName(text: string): string {
  const [english, own] = [inEnglish("openings").split(" "), t("openings").split(" ")];
  return text.replace(/^\w+/, (name) => own[english.indexOf(name)] ?? name);
}
