import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./board.css";
import { type Cell, type Colour, cellAt, nameOf, pointOf } from "./cells";
import { Drawing, frameOf } from "./Drawing";
import { MEANINGS, type Scene } from "./scene";

interface Props {
  scene: Scene;
  /** Called when the user picks a cell. Without it, the board takes no input. */
  onPick?: (cell: Cell) => void;
  /** The colour of the stone that is previewed on the aimed cell. */
  colour?: Colour;
}

/** Where the pointer, the keyboard or a first tap is aiming. */
interface Aim {
  cell: Cell;
  by: "mouse" | "keys" | "touch";
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board({ scene, onPick, colour }: Props): JSX.Element {
  const kinds = `board ${scene.width > 15 ? "large" : ""} ${scene.isImagined ? "imagined" : ""}`;
  if (onPick) return <LiveBoard {...{ scene, onPick, colour, kinds }} />;
  const label = `The board, with ${scene.stones.length} stones`;
  return (
    <div class={kinds} role="img" aria-label={label}>
      <Drawing scene={scene} />
    </div>
  );
}

function LiveBoard({ scene, onPick, colour, kinds }: Props & { kinds: string }): JSX.Element {
  const [aim, setAim] = useState<Aim>();
  const isFinger = useRef(false);
  useLayoutEffect(() => setAim(undefined), [scene.width, scene.height]);

  // A finger covers several cells, so the first tap only aims. A second tap on the same cell picks
  // it.
  const click = (event: MouseEvent): void => {
    const cell = cellUnder(event, scene);
    if (isFinger.current && cell && cell !== aim?.cell) {
      setAim({ cell, by: "touch" });
    } else {
      setAim(undefined);
      if (cell) onPick?.(cell);
    }
  };
  const hover = (event: PointerEvent): void => {
    const cell = cellUnder(event, scene);
    if (event.pointerType === "mouse" && cell !== aim?.cell)
      setAim(cell ? { cell, by: "mouse" } : undefined);
  };
  // The arrow keys aim only once the board has been focused with Tab. A click does not focus the
  // board, so after a click they still step through the game.
  const press = (event: KeyboardEvent): void => {
    const [step, picks] = [ARROWS[event.key], event.key === "Enter" || event.key === " "];
    if (!step && !picks) return;
    event.preventDefault();
    const from = aim?.cell ?? cellAt({ x: scene.width >> 1, y: scene.height >> 1 });
    setAim({ cell: step ? moved(from, step, scene) : from, by: "keys" });
    if (picks) onPick?.(from);
  };

  return (
    <div
      class={`${kinds} live`}
      role="application"
      aria-label="The board. The arrow keys aim, and Enter places a stone."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
      tabIndex={0}
      onPointerDown={(event) => {
        isFinger.current = event.pointerType !== "mouse";
      }}
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={hover}
      onPointerLeave={() => aim?.by === "mouse" && setAim(undefined)}
      onClick={click}
      onKeyDown={press}
      onBlur={() => setAim(undefined)}
    >
      <Drawing scene={scene}>{aim && <Sight aim={aim} scene={scene} colour={colour} />}</Drawing>
      <p
        class={aim?.by === "touch" ? `tip ${pointOf(aim.cell).y < 3 ? "low" : ""}` : "unseen"}
        aria-live="polite"
      >
        {aim?.by === "touch" && `Tap ${nameOf(aim.cell, scene)} again to confirm`}
        {aim?.by === "keys" && describe(aim.cell, scene)}
      </p>
    </div>
  );
}

/** The crosshairs and the preview stone on the aimed cell. */
function Sight({ aim, scene, colour }: { aim: Aim; scene: Scene; colour?: Colour }): JSX.Element {
  const { x, y } = pointOf(aim.cell);
  const isFree = scene.stones.every(({ cell }) => cell !== aim.cell);
  return (
    <g class="sight">
      {aim.by !== "mouse" && <path d={`M0 ${y}H${scene.width - 1}M${x} 0V${scene.height - 1}`} />}
      {colour && isFree && <circle cx={x} cy={y} r="0.46" fill={`url(#${colour}-stone)`} />}
    </g>
  );
}

function cellUnder(event: MouseEvent, scene: Scene): Cell | undefined {
  const [box, frame] = [(event.currentTarget as Element).getBoundingClientRect(), frameOf(scene)];
  const x = Math.round(frame.x + ((event.clientX - box.x) / box.width) * frame.width);
  const y = Math.round(frame.y + ((event.clientY - box.y) / box.height) * frame.height);
  return x >= 0 && y >= 0 && x < scene.width && y < scene.height ? cellAt({ x, y }) : undefined;
}

function moved(cell: Cell, [dx, dy]: [number, number], { width, height }: Scene): Cell {
  const { x, y } = pointOf(cell);
  const within = (place: number, length: number): number =>
    Math.max(0, Math.min(length - 1, place));
  return cellAt({ x: within(x + dx, width), y: within(y + dy, height) });
}

/** What a screen reader says about a cell. */
function describe(cell: Cell, scene: Scene): string {
  const stone = scene.stones.find((stone) => stone.cell === cell);
  const marks = scene.marks.filter((mark) => mark.cell === cell);
  const said = marks.map(({ kind, text }) => `${MEANINGS[kind]} ${text ?? ""}`.trim());
  return [nameOf(cell, scene), stone?.colour ?? "empty", ...said].join(", ");
}
