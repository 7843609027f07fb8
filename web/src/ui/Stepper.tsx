import type { JSX } from "preact";
import { Button } from "./Button";
import { useKeys } from "./hooks";

interface Props {
  at: number;
  first?: number;
  last: number;
  onStep: (at: number) => void;
}

const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
};

/** The buttons and keys that go through a line of moves. */
export function Stepper({ at, first = 0, last, onStep }: Props): JSX.Element {
  const steps = [
    { label: "First move", key: "Home", icon: ICONS.first, to: first },
    { label: "Previous move", key: "ArrowLeft", icon: ICONS.back, to: Math.max(first, at - 1) },
    { label: "Next move", key: "ArrowRight", icon: ICONS.on, to: Math.min(last, at + 1) },
    { label: "Last move", key: "End", icon: ICONS.last, to: last },
  ];
  useKeys(Object.fromEntries(steps.map(({ key, to }) => [key, () => to === at || onStep(to)])));
  return (
    <nav class="row even" aria-label="Step through the moves">
      {steps.map(({ label, icon, to }) => (
        <Button key={label} label={label} isOff={to === at} onClick={() => onStep(to)}>
          <svg
            width="20"
            height="20"
            viewBox="0 0 24 24"
            aria-hidden="true"
            style="vertical-align: middle"
          >
            <path
              d={icon}
              fill="none"
              stroke="currentColor"
              stroke-width="2.4"
              stroke-linecap="round"
            />
          </svg>
        </Button>
      ))}
    </nav>
  );
}
