import { useState } from "preact/hooks";

import { href } from "../app/router";
import { findGame } from "../storage/games";
import { useLoaded } from "../ui/hooks";
import { Page } from "../ui/Page";
import { loadProgress } from "./analysis";
import { Puzzle } from "./Puzzle";

/** The player's own mistakes that they have not yet put right, the latest first. */
export function PuzzlesScreen() {
  const puzzles = useLoaded(loadProgress, [])?.puzzles;
  const [index, setIndex] = useState(0);
  if (!puzzles) return null;
  const [id, ply] = puzzles[index] ?? ["", 0];
  const game = findGame(id);
  if (game) {
    return (
      <Puzzle
        key={index}
        title={`Puzzle ${index + 1} of ${puzzles.length}`}
        game={game}
        ply={ply}
        onward={puzzles[index + 1] ? "Next puzzle" : "Finish"}
        onLeave={() => setIndex(index + 1)}
      />
    );
  }
  return (
    <Page
      title="No more puzzles for now"
      lead="Each game that you review turns your mistakes into new ones."
    >
      <div class="row">
        <a class="button primary" href={href("play")}>
          Play a game
        </a>
        <a class="button" href={href("games")}>
          My games
        </a>
      </div>
    </Page>
  );
}
