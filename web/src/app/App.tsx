import type { JSX } from "preact";
import { capital } from "../board/cells";
import { downloadShare } from "../engine/weights";
import { study, type Tab, tab } from "../state/game";
import { notice, tell } from "../state/notice";
import { Button } from "../ui/Button";
import { AnalyseTab } from "./AnalyseTab";
import "./app.css";
import { FilesTab } from "./FilesTab";
import icon from "./icon.svg";
import { PlayTab } from "./PlayTab";
import { ReviewTab } from "./ReviewTab";

const TABS = { play: PlayTab, analyse: AnalyseTab, review: ReviewTab, files: FilesTab };

export function App(): JSX.Element {
  const Shown = TABS[tab.value];
  return (
    <>
      <header class="bar">
        <h1>
          <img src={icon} alt="" width="28" height="28" />
          <span>Fivefold</span>
        </h1>
        <nav aria-label="Parts of the app">
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === tab.value}
              onClick={() => {
                tab.value = name;
              }}
            >
              {capital(name)}
            </button>
          ))}
        </nav>
        {downloadShare.value !== undefined && (
          <progress aria-label="Downloading the engine's weights" value={downloadShare.value} />
        )}
      </header>
      <main class="layout">
        {study.value ? <Shown view={study.value} /> : <p class="faint">Loading the engine…</p>}
      </main>
      <Notice />
    </>
  );
}

function Notice(): JSX.Element {
  const shown = notice.value;
  return (
    <div role="alert">
      {shown && (
        <div class={`notice ${shown.isProblem ? "problem" : ""}`}>
          <p class="text">{shown.text}</p>
          <Button label="Dismiss" onClick={() => tell("")}>
            ×
          </Button>
        </div>
      )}
    </div>
  );
}
