import { ask } from "../coach/client";
import { newId, type SavedGame } from "../storage/database";
import { games, saveGames } from "../storage/games";

export const MAX_FILE_MB = 5;

/**
 * Adds the games of a PGN file to the player's, but for those that they have already. It gives the
 * ids of all of them, and what was wrong with any. `pieces` holds another language's piece letters.
 */
export async function importGames(file: Blob, pieces: string) {
  if (file.size > MAX_FILE_MB << 20) throw new Error(`it is over the limit of ${MAX_FILE_MB} MB`);
  const read = await ask("read", { pieces }, new Uint8Array(await file.arrayBuffer()));
  const ids = new Map(games.peek().map((game) => [game.pgn, game.id]));
  const added: SavedGame[] = [];
  const start = Date.now() - read.games.length;
  for (const game of read.games) {
    if (ids.has(game.pgn)) continue;
    const id = newId();
    ids.set(game.pgn, id);
    added.push({ ...game, id, player: game.card.player, played: start + added.length });
  }
  await saveGames(added);
  return {
    ids: read.games.map((game) => ids.get(game.pgn)!),
    added: added.length,
    problems: read.problems,
  };
}
