import type { ComponentChildren, JSX } from "preact";
import type { Colour } from "../board/cells";

interface Props {
  /** The colour of the stone that is shown before the title. */
  colour?: Colour;
  /** A class that colours the title. */
  tone?: string;
  title: ComponentChildren;
  children?: ComponentChildren;
}

/** The two lines that are always in view beside the board. */
export function Headline({ colour, tone, title, children }: Props): JSX.Element {
  return (
    <>
      <h2 class={tone}>
        {colour && <span class={`dot ${colour}`} />}
        {title}
      </h2>
      <p class="faint">{children}</p>
    </>
  );
}
