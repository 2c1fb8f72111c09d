import { go } from "../app/router";
import { ask } from "../coach/client";
import { newId } from "../storage/database";
import { saveGames } from "../storage/games";
import { prefer, preferences, type Preferences } from "../storage/preferences";

export type Terms = Pick<Preferences, "strength" | "side" | "hasCoach">;

const MAX_SEED = 2 ** 31 - 1;

/** A game with no moves yet, on the player's last terms unless others are given. */
export function startGame({ strength, side, hasCoach }: Terms = preferences.peek(), fen = "") {
  const player = side !== "random" ? side : Math.random() < 0.5 ? "white" : "black";
  const seed = 1 + Math.floor(Math.random() * MAX_SEED);
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
  return ask("new_game", { strength, player, coach: hasCoach, seed, date, fen });
}

/** Goes to a new game, and remembers its terms. It fails if the FEN can't be read. */
export async function goToNewGame(terms: Terms, fen = "") {
  const id = newId();
  if (fen.trim()) {
    const game = await startGame(terms, fen);
    void saveGames([{ ...game, id, player: game.card.player, played: Date.now() }]);
  }
  prefer({ strength: terms.strength, side: terms.side, hasCoach: terms.hasCoach });
  go("play", id);
}
