import { Download, Trash2 } from "lucide-preact";

import { href } from "../app/router";
import { Thumbnail } from "../board/Piece";
import type { SavedGame } from "../storage/database";
import { download } from "../storage/files";
import { findGame, saveGames } from "../storage/games";
import { dismiss, mention } from "../ui/notices";
import { count } from "../ui/words";

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export function GameRow({ game }: { game: SavedGame }) {
  const { id, card } = game;
  const facts = [count(Math.ceil(card.plies / 2), "move"), card.date && readable(card.date)];
  const canResume = !card.is_over && card.can_resume;
  return (
    <li>
      <Thumbnail fen={card.fen} orientation={game.player ?? "white"} />
      <div class="facts">
        <strong class="one-line">
          {card.white} – {card.black}
        </strong>
        <span class="muted small one-line">
          {[card.outcome, ...facts].filter(Boolean).join(" · ")}
        </span>
      </div>
      <div class="row">
        {game.deleted ? (
          <button class="button compact" onClick={() => restore(id)}>
            Restore
          </button>
        ) : (
          <>
            {canResume && (
              <a class="button compact primary" href={href("play", id)}>
                Resume
              </a>
            )}
            {card.plies > 0 && (
              <a class="button compact" href={href("review", id)}>
                Review
              </a>
            )}
            <button
              class="icon-button"
              aria-label="Download"
              title="Download"
              onClick={() => download([game])}
            >
              <Download />
            </button>
            <button
              class="icon-button"
              aria-label="Delete"
              title="Delete"
              onClick={() => remove(game)}
            >
              <Trash2 />
            </button>
          </>
        )}
      </div>
    </li>
  );
}

/** PGN's date in words, or as much of it as is known. */
function readable(date: string) {
  const day = /^\d{4}\.\d\d\.\d\d$/.test(date)
    ? Date.parse(`${date.replaceAll(".", "-")}T12:00`)
    : NaN;
  return Number.isNaN(day) ? date.replaceAll(".??", "") : DATES.format(day);
}

function remove(game: SavedGame) {
  void saveGames([{ ...game, deleted: Date.now() }]);
  mention("deleted", "The game is deleted.", { label: "Undo", run: () => restore(game.id) });
}

function restore(id: string) {
  const game = findGame(id);
  if (game) void saveGames([{ ...game, deleted: undefined }]);
  dismiss("deleted");
}
