// Installing the app. Browsers without this event offer it in their own menu.

import { signal } from "@preact/signals";

export const installPrompt = signal<Event & { prompt(): Promise<void> }>();

addEventListener("beforeinstallprompt", (event) => {
  installPrompt.value = event as typeof installPrompt.value;
});

export async function install(): Promise<void> {
  const prompt = installPrompt.value;
  installPrompt.value = undefined;
  await prompt?.prompt();
}
