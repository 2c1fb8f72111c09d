/** Messages that float over every screen. */

import { signal } from "@preact/signals";

const MENTION_MS = 15_000;

interface Notice {
  /** A notice replaces an earlier one on the same topic. */
  topic: string;
  text: string;
  action?: { label: string; run: () => void };
}

export const notices = signal<Notice[]>([]);

export function notify(topic: string, text: string, action?: Notice["action"]) {
  dismiss(topic);
  notices.value = [...notices.peek(), { topic, text, action }];
}

/** A notice that goes by itself, since nothing is lost if it is missed. */
export function mention(topic: string, text: string, action?: Notice["action"]) {
  notify(topic, text, action);
  const notice = notices.peek().at(-1);
  setTimeout(() => notices.peek().includes(notice!) && dismiss(topic), MENTION_MS);
}

export function dismiss(topic: string) {
  notices.value = notices.peek().filter((notice) => notice.topic !== topic);
}

export function complain(error: unknown) {
  notify("error", sentence(error));
}

/** An error or a fragment, with a capital and a full stop. */
export function sentence(cause: unknown) {
  const text = cause instanceof Error ? cause.message : String(cause);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}
