import type { JSX } from "preact";

/** Each is drawn with a round pen in a box of 24 by 24. */
const PATHS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  close: "M6 6l12 12M18 6L6 18",
  down: "M7 10l5 5 5-5",
  eraser: "M9 20l-5-5L14 5l6 6-9 9zM9 10l6 6M9 20h11",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  earlierFault: "M11 6l-6 6 6 6M17 5v9M17 18.5v.01",
  laterFault: "M13 6l6 6-6 6M7 5v9M7 18.5v.01",
  play: "M8 3a5 5 0 1 0 .01 0M16 11a5 5 0 1 0 .01 0M8 6.5v3M6.5 8h3",
  analyse: "M10 4a6 6 0 1 0 .01 0M15 15l5 5",
  review: "M4 4v16h16M7 15l4-5 3 3 5-7",
  train: "M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12v.01",
  games: "M3 6h7l2 2h9v11H3z",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4.5a2.5 2.5 0 1 0 .01 0M8 14.5a2.5 2.5 0 1 0 .01 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
