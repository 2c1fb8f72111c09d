import "./review.css";

import { useState } from "preact/hooks";

import { go, indexIn } from "../app/router";
import { stillFrame } from "../board/ground";
import { ask } from "../coach/client";
import { say } from "../coach/notes";
import { NoSuchGame } from "../games/NoSuchGame";
import { useLine } from "../stage/line";
import { Stage } from "../stage/Stage";
import type { SavedGame } from "../storage/database";
import { findGame } from "../storage/games";
import { useLoaded } from "../ui/hooks";
import { analysed } from "./analysis";
import { Players } from "./Players";
import { ReportStage } from "./ReportStage";

export function ReviewScreen({ id, ply }: { id: string; ply?: string }) {
  const game = findGame(id);
  return game ? <Review game={game} ply={ply} /> : <NoSuchGame />;
}

/** Leaving the screen stops the analysis. */
function Review({ game, ply }: { game: SavedGame; ply?: string }) {
  const [done, setDone] = useState(0);
  const line = useLine(game);
  const report = useLoaded(
    async (signal) => ask("report", { game: await analysed(game, signal, setDone) }),
    [game.pgn, game.player],
  );
  if (report) {
    return (
      <ReportStage game={game} report={report} shown={indexIn(ply, report.frames.length - 1)} />
    );
  }
  return (
    <Stage
      title="Review"
      board={{ frame: stillFrame(game.card.fen), orientation: game.player ?? "white" }}
      above={<Players card={game.card} />}
      below={<progress aria-label="Review" value={done} />}
      notes={[say("Rookling is going through the game…")]}
      line={line}
      tools={
        <button class="button tool wide" onClick={() => go("games")}>
          Cancel
        </button>
      }
    />
  );
}
