/** The analyses of games. They can be made again, so one that can't be stored is only kept for now. */

import { database, type SavedAnalysis, type SavedGame } from "./database";

const unsaved = new Map<string, SavedAnalysis>();

/** The analysis of a game as it now stands, if there is one. */
export async function findAnalysis({ id, pgn }: SavedGame) {
  const read = async () => (await database()).get("analyses", id);
  const found = unsaved.get(id) ?? (await read().catch(() => undefined));
  return found?.pgn === pgn ? found : undefined;
}

export async function saveAnalysis(analysis: SavedAnalysis) {
  unsaved.set(analysis.id, analysis);
  try {
    await (await database()).put("analyses", analysis);
    unsaved.delete(analysis.id);
  } catch {
    // It stays in memory.
  }
}
