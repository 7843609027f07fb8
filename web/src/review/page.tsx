// The page that `fivefold review --html` writes, for one game or for many.

import { render } from "preact";
import "../ui/theme.css";
import { GamePage } from "./GamePage";
import type { Review } from "./review";
import { SeasonPage } from "./SeasonPage";
import type { Season } from "./season";

const data: Review | Season = JSON.parse(document.getElementById("review")?.textContent ?? "");
render(
  "reviews" in data ? <SeasonPage season={data} /> : <GamePage review={data} />,
  document.body.appendChild(document.createElement("div")),
);
