import { computed } from "@preact/signals";
import { type JSX, render } from "preact";
import "../ui/theme.css";
import "../ui/frame.css";
import { startModule } from "../model/engine";
import { openFiles, openText } from "../model/files";
import { view } from "../model/model";
import { startSession } from "../model/session";
import { settings } from "../store/settings";
import { loadLanguage } from "../text/language";
import { t } from "../text/translate";
import { Button } from "../ui/Button";
import { guardFocus } from "../ui/focus";
import { isTyping } from "../ui/hooks";
import { App } from "./App";

const root = document.body.appendChild(document.createElement("div"));

function Shown(): JSX.Element | null {
  return view.value ? <App view={view.value} /> : null;
}

function Splash({ hasFailed }: { hasFailed?: boolean }): JSX.Element {
  return (
    <main class="splash">
      <h1>Fivefold</h1>
      <p role="status">{t(hasFailed ? "notStarted" : "loading")}</p>
      {hasFailed && <Button onClick={() => location.reload()}>{t("train.tryAgain")}</Button>}
    </main>
  );
}

/** Opens the files or the text that were dropped or pasted. */
function takeTransfer(data: DataTransfer | null): void {
  const text = data?.getData("text");
  if (data?.files.length) void openFiles([...data.files]);
  else if (text) openText(text);
}

async function start(): Promise<void> {
  const module = startModule();
  await loadLanguage();
  computed(() => settings.value.language).subscribe(loadLanguage);
  render(<Splash />, root);
  await module;
  await startSession();
  render(<Shown />, root);
  guardFocus();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isTyping(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeTransfer(event.dataTransfer);
  });
  document.addEventListener(
    "paste",
    (event) => isTyping(event) || takeTransfer(event.clipboardData),
  );
  // If the service worker cannot be registered, the site still works online.
  navigator.serviceWorker?.register("./service-worker.js").catch(() => undefined);
}

start().catch((problem) => {
  console.error(problem);
  render(<Splash hasFailed />, root);
});
