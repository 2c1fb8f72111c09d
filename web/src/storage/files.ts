import type { Entry } from "../coach/protocol";

/** Hands games to the player as one PGN file. */
export function download(games: Entry[]) {
  const parts = games.map((game) => game.pgn);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/x-chess-pgn" }));
  link.download = games.length === 1 ? "rookling-game.pgn" : "rookling-games.pgn";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
