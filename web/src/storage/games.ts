/**
 * The player's games. They are all in memory, so that play goes on if storage fails. Each change is
 * written through at once, and told to the other tabs.
 */

import { computed, signal } from "@preact/signals";

import { dismiss, notify } from "../ui/notices";
import { database, newId, type SavedGame } from "./database";
import { download } from "./files";

export const DAYS_TO_RESTORE = 30;

const THIS_TAB = newId();
const otherTabs = new BroadcastChannel("rookling");
const byId = signal(new Map<string, SavedGame>());
/** The games whose last change is not in storage. */
const unsaved = new Set<string>();

const newestFirst = computed(() => [...byId.value.values()].sort((a, b) => b.played - a.played));
export const games = computed(() => newestFirst.value.filter((game) => !game.deleted));
export const deletedGames = computed(() => newestFirst.value.filter((game) => game.deleted));

export const findGame = (id: string) => byId.value.get(id);
export const isFromOtherTab = (game: SavedGame) => game.writer !== THIS_TAB;

export async function loadGames() {
  try {
    const db = await database();
    const oldest = Date.now() - DAYS_TO_RESTORE * 86_400_000;
    const isGone = (game: SavedGame) => game.deleted !== undefined && game.deleted < oldest;
    const stored = await db.getAll("games");
    remember(stored.filter((game) => !isGone(game)));
    for (const { id } of stored.filter(isGone)) {
      await Promise.all([db.delete("games", id), db.delete("analyses", id)]);
    }
  } catch (error) {
    notify("storage", `${storageFault(error)}, so your games will not be kept.`);
  }
}

/** Adds or changes games. It takes effect at once, and the promise waits for storage. */
export async function saveGames(changes: SavedGame[]) {
  const before = byId.peek();
  const changed = changes.map((game) => ({ ...game, writer: THIS_TAB }));
  remember(changed);
  try {
    const transaction = (await database()).transaction("games", "readwrite");
    const write = async (game: SavedGame) => {
      const stored = await transaction.store.get(game.id);
      const known = [game.pgn, before.get(game.id)?.pgn];
      // Another tab has played on in this game, unknown to this one. Both versions are kept.
      const isFork = stored && isFromOtherTab(stored) && !known.includes(stored.pgn);
      const copies = isFork ? [{ ...stored, id: newId() }] : [];
      await Promise.all([game, ...copies].map((it) => transaction.store.put(it)));
      return copies;
    };
    const [copies] = await Promise.all([Promise.all(changed.map(write)), transaction.done]);
    remember(copies.flat());
    otherTabs.postMessage([...changed, ...copies.flat()].map((game) => game.id));
    for (const { id } of changed) if (unsaved.delete(id) && !unsaved.size) dismiss("storage");
  } catch (error) {
    if (changed.some(({ id }) => !unsaved.has(id))) offerDownload(error);
    for (const { id } of changed) unsaved.add(id);
  }
}

// Messages can cross, so they say only which games to read again.
otherTabs.onmessage = async ({ data: ids }: MessageEvent<string[]>) => {
  const { store } = (await database()).transaction("games");
  const stored = await Promise.all(ids.map((id) => store.get(id)));
  remember(stored.filter((game) => game !== undefined).filter(isFromOtherTab));
};

function remember(changed: SavedGame[]) {
  if (!changed.length) return;
  byId.value = new Map([...byId.peek(), ...changed.map((game) => [game.id, game] as const)]);
}

function offerDownload(error: unknown) {
  notify("storage", `${storageFault(error)}. You can play on, but download the game to keep it.`, {
    label: "Download",
    run: () => download(games.value.filter((game) => unsaved.has(game.id))),
  });
}

function storageFault(error: unknown) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "This tab is older than your saved games, and needs a reload";
  return "This browser's storage is blocked";
}
