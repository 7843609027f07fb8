// The page that `fivefold review --html` writes, for one game or for many.

import type { Review } from "fivefold";
import { type JSX, render } from "preact";
import "../ui/theme.css";
import "../ui/frame.css";
import { GamePage } from "./GamePage";
import { useRoute } from "./route";
import { type Season, SeasonPage } from "./SeasonPage";

const data: Review | Season = JSON.parse(document.getElementById("review")?.textContent ?? "");

function Page(): JSX.Element {
  const [route, showMove] = useRoute();
  if ("reviews" in data) return <SeasonPage season={data} route={route} onMove={showMove} />;
  return <GamePage review={data} move={route.move} onMove={showMove} />;
}

render(<Page />, document.body.appendChild(document.createElement("div")));
