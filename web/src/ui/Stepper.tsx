import type { JSX } from "preact";
import { t } from "../text/translate";
import { Button } from "./Button";
import { useKeys } from "./hooks";

interface Props {
  at: number;
  first?: number;
  last: number;
  onStep: (at: number) => unknown;
}

/** The buttons and keys that go through a line of moves. */
export function Stepper({ at, first = 0, last, onStep }: Props): JSX.Element {
  const steps = [
    { name: "first", keys: ["Home"], to: first },
    { name: "back", keys: ["ArrowLeft", "PageUp"], to: Math.max(first, at - 1) },
    { name: "on", keys: ["ArrowRight", "PageDown"], to: Math.min(last, at + 1) },
    { name: "last", keys: ["End"], to: last },
  ] as const;
  const bindings = steps.flatMap(({ keys, to }) =>
    keys.map((key) => [key, () => to === at || onStep(to)]),
  );
  useKeys(Object.fromEntries(bindings));
  return (
    <>
      {steps.map(({ name, to }) => (
        <Button
          key={name}
          icon={name}
          label={t(`step.${name}`)}
          isOff={to === at}
          onClick={() => onStep(to)}
        />
      ))}
    </>
  );
}
