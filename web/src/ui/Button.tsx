import type { ComponentChildren, JSX } from "preact";

interface Props {
  onClick: () => void;
  children: ComponentChildren;
  /** Disables the button but leaves it focusable, so that keyboard focus is not lost. */
  isOff?: boolean;
  isPressed?: boolean;
  isPrimary?: boolean;
  label?: string;
}

export function Button({
  onClick,
  children,
  isOff,
  isPressed,
  isPrimary,
  label,
}: Props): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      aria-label={label}
      title={label}
      onClick={() => isOff || onClick()}
    >
      {children}
    </button>
  );
}
