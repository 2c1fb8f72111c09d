/** The player's settings, and how far they have got. */

import { signal } from "@preact/signals";

import type { Color } from "../coach/protocol";

const KEY = "rookling.preferences.1";

const DEFAULTS = {
  strength: "Easy",
  side: "white" as Color | "random",
  hasCoach: true,
  hasSound: true,
  /** The id of the game that was on the board last. */
  currentGame: "",
  finishedLessons: [] as string[],
};

export type Preferences = typeof DEFAULTS;

export const preferences = signal(read());
addEventListener("storage", () => (preferences.value = read()));

export function prefer(changes: Partial<Preferences>) {
  preferences.value = { ...preferences.peek(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.peek()));
  } catch {
    // They last until the tab is closed. The player is told when a game can't be saved.
  }
}

function read(): Preferences {
  try {
    return { ...DEFAULTS, ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as object) };
  } catch {
    return DEFAULTS;
  }
}
