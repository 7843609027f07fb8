// Opening and saving games: files, pasted text and links.

import { pictureOf } from "../board/picture";
import { sizeOf } from "../engine/types";
import { desk, lineOf, replaceGame, study, tab } from "./game";
import { gameTurns } from "./reviewing";
import { settings } from "./settings";

const MOST_MEGABYTES = 64;
const LONGEST_LINK = 4000;

export async function openFile(file: File, game?: number): Promise<void> {
  await blaming(`${file.name} cannot be opened`, async () => {
    if (file.size > MOST_MEGABYTES << 20) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
    const { rule, rows, encoding } = settings.value;
    const request = {
      op: "open",
      name: file.name,
      rule,
      rows,
      game,
      encoding: (file.name !== PASTED && encoding) || undefined,
    };
    await replaceGame(request, await file.arrayBuffer());
  });
}

const PASTED = "The pasted text";

/**
 * Opens pasted text. A link with `name=value` fields after its `#` is one of this app's. Anything
 * else, including another site's link, is read as a game record.
 */
export function openText(text: string): Promise<void> {
  const [, link] = /^\s*https?:\S*?#(\S*=\S*)\s*$/.exec(text) ?? [];
  return link === undefined ? openFile(new File([text], PASTED)) : openLink(link);
}

/** Opens what follows the `#` of a link, such as `rule=renju&size=15&moves=h8i9&at=1`. */
export async function openLink(link: string): Promise<void> {
  await blaming("The link cannot be opened", async () => {
    const fields = new URLSearchParams(link);
    const [moves, at] = [fields.get("moves")?.toLowerCase(), fields.get("at")];
    if (link.length > LONGEST_LINK) throw new Error("it is too long");
    if (moves === undefined) throw new Error("it has no moves");
    // Text that is not a move stays in the path, so that the engine's error can quote it.
    const path = moves.match(/pass|setup(?:_[a-z\d]*){3}_(?:black|white)|[a-z]\d+|.+/gs) ?? [];
    if (at !== null && !(/^\d+$/.test(at) && Number(at) <= path.length))
      throw new Error("its move number is not in the game");
    const board = { rule: fields.get("rule") ?? "freestyle", size: fields.get("size") ?? "15" };
    await replaceGame({ op: "begin", ...board, path, at: at === null ? undefined : Number(at) });
  });
}

/** Runs `open` and switches to the Analyse tab. An error is rethrown with `what` in front. */
async function blaming(what: string, open: () => Promise<void>): Promise<void> {
  try {
    await open();
  } catch (problem) {
    throw new Error(`${what}: ${(problem as Error).message}`);
  }
  tab.value = "analyse";
}

export function link(): string {
  const view = study.value;
  if (!view) return "";
  const fields = {
    rule: view.rule,
    size: sizeOf(view),
    moves: lineOf(view).join(""),
    at: String(view.at),
  };
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}

export async function saveSgf(): Promise<void> {
  download("game.sgf", new Blob([await desk.call<string>({ study: { op: "tree" } })]));
}

export async function savePsq(): Promise<void> {
  const { psq } = await desk.call<{ psq: string | null }>({
    study: { op: "line", path: gameTurns() },
  });
  if (psq === null)
    throw new Error(
      "a .psq file cannot hold passes, or stones that are out of turn. Save it as SGF",
    );
  download("game.psq", new Blob([psq]));
}

export async function savePicture(): Promise<void> {
  const drawing = document.querySelector<SVGSVGElement>(".board > svg");
  if (drawing) download("position.png", await pictureOf(drawing));
}

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
