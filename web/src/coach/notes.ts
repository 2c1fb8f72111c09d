import type { Note } from "./protocol";

/** A note with nothing to show on the board. */
export function say(text: string, tone: Note["tone"] = "plain"): Note {
  return { tone, text, squares: [], arrows: [], line: [] };
}

/** The same note, once the board has moved on from the position that it marked. */
export function unmarked(note: Note): Note {
  return { ...note, squares: [], arrows: [] };
}
