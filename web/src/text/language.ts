// Chooses the language, and loads its texts.

import { settings } from "../store/settings";
import { switchTo } from "./translate";

/** Each language's name for itself. */
export const LANGUAGES = {
  en: "English",
  zh: "中文",
  ja: "日本語",
  ko: "한국어",
  ru: "Русский",
  vi: "Tiếng Việt",
};

const FILES = import.meta.glob<object>(["./languages/*.json", "!./languages/en.json"], {
  import: "default",
});

/** Switches to the player's choice, or else to the first of the browser's languages that there is. */
export async function loadLanguage(): Promise<void> {
  const wanted = [settings.value.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  const name = wanted.find((name) => name && name in LANGUAGES) ?? "en";
  switchTo(name, (await FILES[`./languages/${name}.json`]?.().catch(() => undefined)) ?? {});
}
