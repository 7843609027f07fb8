// The app's texts. Each language has one JSON file in `languages`, in i18next's format.

import { signal } from "@preact/signals";
import i18next from "i18next";
import type { Colour } from "../board/cells";
import english from "./languages/en.json";

type WithoutPlural<Name> = Name extends `${infer Base}_${"one" | "other"}` ? Base : Name;
export type Key = WithoutPlural<keyof typeof english>;

/** With `colour`, a language may have its own text for each: `KEY_black` and `KEY_white`. */
type Values = { colour?: Colour } & Record<string, string | number | undefined>;

export const language = signal("en");

void i18next.init({
  lng: "en",
  fallbackLng: "en",
  resources: { en: { translation: english } },
  keySeparator: false,
  nsSeparator: false,
  // Preact inserts every text as text.
  interpolation: { escapeValue: false },
  initAsync: false,
});

export function t(key: Key, values: Values = {}): string {
  const [lng, context] = [language.value, values.colour];
  const colour = context && i18next.t(`colour.${context}`, { lng });
  const count = typeof values.count === "number" ? values.count : undefined;
  return i18next.t(key as string, { lng, context, count, replace: { ...values, colour } });
}

export function switchTo(name: string, texts: object): void {
  i18next.addResourceBundle(name, "translation", texts);
  document.documentElement.lang = name;
  language.value = name;
}

/** A text in English, whatever the language is. */
export function inEnglish(key: keyof typeof english): string {
  return english[key];
}
