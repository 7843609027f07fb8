import { render } from "preact";
import "../ui/theme.css";
import { followTheScreen } from "../state/agenda";
import { openFile, openLink, openText } from "../state/files";
import { match, rememberedPlace, replaceGame, restore, study, tab } from "../state/game";
import { complain, inTurn, notice } from "../state/notice";
import { newMatch } from "../state/play";
import { refreshShelf, shelf } from "../state/shelf";
import { isTyping } from "../ui/hooks";
import { App } from "./App";

/** Opens this tab's previous game, or else the latest stored game, or else a new one. */
async function firstGame(): Promise<void> {
  await resume().catch(complain);
  if (study.value) return;
  const problem = notice.value;
  await newMatch().catch(() =>
    replaceGame({ op: "begin", rule: "freestyle", size: "15", path: [] }),
  );
  notice.value = problem;
}

async function resume(): Promise<void> {
  const place = rememberedPlace();
  await refreshShelf();
  const id = place ? place.id : shelf.value[0]?.id;
  if (id && (await restore(id, place?.path)))
    tab.value = place?.tab ?? (match.value ? "play" : "analyse");
}

/**
 * Opens the game in the URL's fragment. The fragment is then removed, so that a reload shows the
 * game's current state instead of opening the link again.
 */
function takeLink(): void {
  const link = location.hash.slice(1);
  if (link === "") return;
  history.replaceState(null, "", location.pathname + location.search);
  inTurn(() => openLink(link));
}

/** Opens a file or text that was dropped or pasted. */
function takeTransfer(data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (file) inTurn(() => openFile(file));
  else if (text) inTurn(() => openText(text));
}

addEventListener("hashchange", takeLink);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeTransfer(event.dataTransfer);
});
document.addEventListener("paste", (event) => isTyping(event) || takeTransfer(event.clipboardData));

inTurn(firstGame);
takeLink();
inTurn(async () => followTheScreen());
render(<App />, document.body.appendChild(document.createElement("div")));
// If the service worker cannot be registered, the site still works online.
navigator.serviceWorker?.register("./service-worker.js").catch(() => undefined);
