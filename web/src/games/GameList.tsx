import "./games.css";

import { useState } from "preact/hooks";

import { href } from "../app/router";
import type { SavedGame } from "../storage/database";
import { GameRow } from "./GameRow";

const PAGE = 10;

/** `empty` is what is said when there are no games. */
export function GameList({ games, empty }: { games: SavedGame[]; empty?: string }) {
  const [length, setLength] = useState(PAGE);
  if (!games.length) {
    return (
      <div class="card empty">
        <p class="muted">{empty}</p>
        <a class="button primary" href={href("play")}>
          Play a game
        </a>
      </div>
    );
  }
  return (
    <>
      <ul class="card game-list">
        {games.slice(0, length).map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </ul>
      {games.length > length && (
        <button class="button" onClick={() => setLength(length + PAGE)}>
          Show more
        </button>
      )}
    </>
  );
}
