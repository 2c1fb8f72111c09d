import { ask } from "../coach/client";
import type { Analysed } from "../coach/protocol";
import { findAnalysis, saveAnalysis } from "../storage/analyses";
import type { SavedGame } from "../storage/database";
import { games } from "../storage/games";

/** The games that the summary and the puzzles come from. */
const RECENT_GAMES = 30;

/** A game with its analysis, which is made first if need be. `onProgress` gets from 0 to 1. */
export async function analysed(
  game: SavedGame,
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<Analysed> {
  const { id, pgn, player } = game;
  let analysis = (await findAnalysis(game))?.analysis;
  while (!analysis) {
    signal.throwIfAborted();
    const step = await ask("analyse", { pgn });
    onProgress?.(step.done);
    analysis = step.analysis ?? undefined;
    if (analysis) await saveAnalysis({ id, pgn, analysis, solved: [] });
  }
  return { id, pgn, player, analysis };
}

/** What the player's recent games say of them, as far as those have been analysed. */
export async function loadProgress() {
  const own = games.peek().filter(({ player, card }) => player && card.is_over && card.plies > 0);
  const recent = own.slice(0, RECENT_GAMES).reverse();
  const found = await Promise.all(recent.map(findAnalysis));
  const ready = recent.flatMap(({ id, pgn, player }, index) =>
    found[index] ? [{ id, pgn, player, analysis: found[index].analysis }] : [],
  );
  const { summary, puzzles } = await ask("summary", { games: ready });
  const isOpen = ([id, ply]: [string, number]) =>
    !found.some((it) => it?.id === id && it.solved.includes(ply));
  return {
    summary,
    puzzles: puzzles.filter(isOpen).reverse(),
    unreviewed: recent.filter((_, index) => !found[index]),
  };
}

export async function markSolved(game: SavedGame, ply: number) {
  const found = await findAnalysis(game);
  if (found) await saveAnalysis({ ...found, solved: [...new Set([...found.solved, ply])] });
}
