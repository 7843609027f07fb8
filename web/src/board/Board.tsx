import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/translate";
import "./board.css";
import { type Cell, type Colour, cellAt, nameOf, pointOf } from "./cells";
import { Drawing, frameOf } from "./Drawing";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  /** Called when the user picks a cell. Without it, the board takes no input. */
  onPick?: (cell: Cell) => unknown;
  /** The colour of the stone that is previewed on the aimed cell. */
  colour?: Colour;
  /** Whether a finger has to tap twice. */
  confirmsTaps?: boolean;
  /** Told the cell that a first tap has aimed at, and `undefined` once that is over. */
  onAim?: (cell?: Cell) => void;
  /** Whether the screen has a line of moves that Left and Right step through. */
  isStepped?: boolean;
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

export function Board(props: Props): JSX.Element {
  const { scene, onPick } = props;
  const kinds = `board ${scene.width > 15 ? "large" : ""} ${scene.isImagined ? "imagined" : ""}`;
  const { width, height } = frameOf(scene);
  const style = { "--ratio": width / height };
  if (onPick) return <LiveBoard {...props} {...{ kinds, style }} />;
  return (
    <div class={kinds} style={style} role="img" aria-label={t("board.picture")}>
      <Drawing scene={scene} />
    </div>
  );
}

function LiveBoard(props: Props & { kinds: string; style: Record<string, number> }): JSX.Element {
  const { scene, onPick, colour, confirmsTaps, onAim, kinds, style } = props;
  const [aim, setAim] = useState<Aim>();
  const pointer = useRef("mouse");
  useLayoutEffect(() => setAim(undefined), [scene.width, scene.height]);
  useLayoutEffect(
    () => setAim((aim) => (aim?.by === "touch" ? undefined : aim)),
    [scene.stones.length],
  );
  useLayoutEffect(() => onAim?.(aim?.by === "touch" ? aim.cell : undefined), [aim]);

  // A finger covers several cells, so the first tap only aims. A second tap on the same cell picks it.
  const click = (event: MouseEvent): void => {
    const [cell, isFinger] = [cellUnder(event, scene), pointer.current !== "mouse"];
    if (isFinger && confirmsTaps && cell && cell !== aim?.cell) {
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
  // Left and Right step through the moves until the cursor is shown. Any other arrow, Enter or Space
  // shows it, and Escape hides it again.
  const press = (event: KeyboardEvent): void => {
    const [step, picks] = [ARROWS[event.key], event.key === "Enter" || event.key === " "];
    const isAiming = aim?.by === "keys";
    const hides = isAiming && event.key === "Escape";
    const isOurs = picks || hides || (step && (isAiming || step[0] === 0 || !props.isStepped));
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const from =
      aim?.cell ??
      scene.stones.at(-1)?.cell ??
      cellAt({ x: scene.width >> 1, y: scene.height >> 1 });
    setAim(
      hides ? undefined : { cell: step && isAiming ? moved(from, step, scene) : from, by: "keys" },
    );
    if (picks && isAiming) onPick?.(from);
  };

  return (
    <div
      class={`${kinds} live`}
      style={style}
      role="application"
      aria-label={t("board.live")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
      tabIndex={0}
      onPointerDown={(event) => {
        pointer.current = event.pointerType;
      }}
      onPointerMove={hover}
      onPointerLeave={() => aim?.by === "mouse" && setAim(undefined)}
      onClick={click}
      onKeyDown={press}
      onBlur={() => setAim(undefined)}
    >
      <Drawing scene={scene}>{aim && <Sight aim={aim} scene={scene} colour={colour} />}</Drawing>
      <p class="unseen" aria-live="polite">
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
  const said = marks.map(({ kind, text }) => `${t(`mark.${kind}`)} ${text ?? ""}`.trim());
  return [
    nameOf(cell, scene),
    stone ? t(`colour.${stone.colour}`) : t("board.empty"),
    ...said,
  ].join(", ");
}
