// The messages that are shown to the player. Each goes away by itself, or at the next action.

import { signal } from "@preact/signals";

export interface Message {
  text: string;
  /** A file reader's own words, which are in English. */
  detail?: string;
  isProblem?: boolean;
  /** Takes back what the message is about. */
  undo?: () => void;
}

/** Milliseconds to show a message for. */
const READING = { least: 5000, forEachLetter: 60 };

export const messages = signal<Message[]>([]);

export function tell(message: Message): void {
  messages.value = [...messages.value.filter(({ text }) => text !== message.text), message];
  const letters = message.text.length + (message.detail?.length ?? 0);
  setTimeout(() => dismiss(message), READING.least + READING.forEachLetter * letters);
}

export function dismiss(message: Message): void {
  messages.value = messages.value.filter((other) => other !== message);
}

export function dismissAll(): void {
  if (messages.value.length > 0) messages.value = [];
}
