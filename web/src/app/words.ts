// The app's messages about a game against the engine.

import { capital } from "../board/cells";
import type { Action, Advice, Deed, Status } from "../engine/types";

export function statusOf(status: Status): string {
  switch (status.kind) {
    case "resigned":
      return "You resigned";
    case "won":
      return "You win!";
    case "lost":
      return "Fivefold wins";
    case "full":
      return "A draw: the board is full";
    case "foul":
      return `Black loses by a ${status.ban}`;
    case "thinking":
      return "Thinking…";
    case "move":
      return "Your move";
    case "place":
      return `Place stone ${status.stone} (${status.colour}) ${placeOf(status.square)}`;
    case "choose":
      return `You have ${capital(status.colour)}: keep it, or swap?${THIRD_WAYS[status.third ?? "none"]}`;
    case "declare":
      return "How many fifth moves must Black offer?";
    case "offer":
      return `Offer fifth move ${status.number} of ${status.of}`;
    case "pick":
      return "Pick one of the points marked 5";
  }
}

const THIRD_WAYS = {
  none: "",
  stones: " With More, you add two stones and Fivefold chooses.",
  offers: " With More, you offer ten fifth moves.",
};

function placeOf(square: number | null): string {
  if (square === null) return "anywhere";
  return square === 1 ? "in the centre" : `in the central ${square}×${square}`;
}

/** The buttons to show when the opening rule asks for a choice or a number. */
export function choicesOf(status: Status): Action[] {
  if (status.kind === "choose") return status.third ? ["keep", "swap", "more"] : ["keep", "swap"];
  const count = status.kind === "declare" ? status.most : 0;
  return Array.from({ length: count }, (_, index) => String(index + 1));
}

export function newsOf(deeds: Deed[]): string {
  return deeds.length === 0 ? "" : `Fivefold ${deeds.map(deedOf).join(", ")}.`;
}

function deedOf({ kind, object }: Deed): string {
  switch (kind) {
    case "keeps":
      return `keeps ${capital(object)}`;
    case "swaps":
      return `takes ${capital(object)}`;
    case "defers":
      return "leaves the choice to you";
    case "declares":
      return `calls for ${object} fifth ${object === "1" ? "move" : "moves"}`;
    default:
      return `${kind} ${object}`;
  }
}

export function hintOf({ actions, score }: Advice): string {
  const hint = `Hint: ${actions.join(", ")}.`;
  if (score?.startsWith("+M")) return `${hint} It wins by force.`;
  return score?.startsWith("-M") ? `${hint} It loses too, but holds out longest.` : hint;
}
