/** The stored form of games and analyses. A change to it raises the version, and adds an upgrade. */

import { type DBSchema, openDB } from "idb";

import type { Analysis, Color, Entry } from "../coach/protocol";

const VERSION = 1;

export interface SavedGame extends Entry {
  id: string;
  /** The side of this browser's owner, if they played. */
  player: Color | null;
  /** When its moves last changed, in milliseconds. */
  played: number;
  /** When it was deleted. It can be restored for a while. */
  deleted?: number;
  /** The tab that stored it. */
  writer?: string;
}

export interface SavedAnalysis {
  /** The game's. */
  id: string;
  /** The game as it was when it was analysed. */
  pgn: string;
  analysis: Analysis;
  /** The plies whose puzzles have been solved. */
  solved: number[];
}

interface Schema extends DBSchema {
  games: { key: string; value: SavedGame };
  analyses: { key: string; value: SavedAnalysis };
}

let connection: ReturnType<typeof openDB<Schema>> | undefined;

/** Fails if storage is blocked, or holds a later version than this one. */
export async function database() {
  connection ??= openDB<Schema>("rookling", VERSION, {
    upgrade(db) {
      db.createObjectStore("games", { keyPath: "id" });
      db.createObjectStore("analyses", { keyPath: "id" });
    },
    blocking: () => void connection?.then((db) => db.close()),
    terminated: () => (connection = undefined),
  });
  return await connection;
}

export function newId() {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(36)).join("");
}
