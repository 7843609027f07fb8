// Puts what the model says into the player's language.

import { type Grid, nameOf } from "../board/cells";
import type { Notice } from "../model/action";
import type { Message } from "../model/notices";
import type { BoardKind, Position, Turn } from "../model/view";
import { sizeName } from "./names";
import { language, t } from "./translate";

const NEWS: Notice["kind"][] = [
  "thinking",
  "deleted",
  "copied",
  "assumed",
  "otherBoards",
  "remark",
];

export function messageOf(notice: Notice, grid: Grid): Message {
  const detail = "detail" in notice ? notice.detail : undefined;
  return { text: textOf(notice, grid), detail, isProblem: !NEWS.includes(notice.kind) };
}

function textOf(notice: Notice, grid: Grid): string {
  switch (notice.kind) {
    case "taken":
    case "alreadyOffered":
      return t(`notice.${notice.kind}`, { cell: nameOf(notice.cell, grid) });
    case "forbidden":
      return t("notice.forbidden", {
        cell: nameOf(notice.cell, grid),
        ban: t(`ban.${notice.ban}`),
      });
    case "unreadable":
      return notice.name
        ? t("notice.unreadable", { name: notice.name })
        : t("notice.unreadableText");
    case "assumed":
      return t("notice.assumed", { board: boardName(notice) });
    default:
      return t(`notice.${notice.kind}`, { ...notice });
  }
}

export function boardName({ rule, size }: BoardKind): string {
  return `${t(`rule.${rule}`)} ${sizeName(size)}`;
}

export function turnName(turn: Turn, grid: Grid): string {
  if (turn === "pass") return t("turn.pass");
  return turn.startsWith("setup") ? t("turn.setUp") : nameOf(turn, grid);
}

/** How the game has ended, or else whose turn it is. */
export function standingOf({ ending, toMove }: Position): string {
  switch (ending?.kind) {
    case undefined:
      return t("toMove", { colour: toMove });
    case "five":
      return t("ending.five", { colour: ending.winner });
    case "foul":
      return t("ending.foul", { ban: t(`ban.${ending.ban}`) });
    case "full":
      return t("ending.full");
  }
}

/** Such as `in 3 days`. */
export function timeFromNow(milliseconds: number): string {
  const [minutes, format] = [milliseconds / 60_000, new Intl.RelativeTimeFormat(language.value)];
  if (minutes < 90) return format.format(Math.ceil(minutes), "minute");
  const hours = Math.round(minutes / 60);
  return hours < 24 ? format.format(hours, "hour") : format.format(Math.round(hours / 24), "day");
}
