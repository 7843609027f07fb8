import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  onClick: () => unknown;
  children?: ComponentChildren;
  icon?: IconName;
  /** The name of a button that shows no text. */
  label?: string;
  /** Disables the button but leaves it focusable, so that keyboard focus is not lost. */
  isOff?: boolean;
  isPressed?: boolean;
  isPrimary?: boolean;
}

export function Button(props: Props): JSX.Element {
  const { onClick, children, icon, label, isOff, isPressed, isPrimary } = props;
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
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
