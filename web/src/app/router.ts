/** The screen's address is in the URL's fragment, so that any static host can serve the site. */

import { signal } from "@preact/signals";

const read = () => location.hash.split("/").slice(1);

/** The parts of the address, such as `["review", id, "12"]`. */
export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

type Parts = (string | number)[];

export const href = (...parts: Parts) => ["#", ...parts].join("/");

/** Goes to another screen, from which Back returns. */
export function go(...parts: Parts) {
  location.hash = href(...parts);
}

/** Changes the address without a new entry in the history. */
export function replace(...parts: Parts) {
  route.value = parts.map(String);
  try {
    history.replaceState(null, "", href(...parts));
  } catch {
    // Safari refuses when it happens too often. Then only the address lags behind.
  }
}

/** A number from the address, within `0..=most`. */
export function indexIn(part: string | undefined, most: number) {
  return Math.max(0, Math.min(Math.trunc(Number(part)) || 0, most));
}
