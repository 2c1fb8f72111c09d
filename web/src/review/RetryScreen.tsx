import { go } from "../app/router";
import { NoSuchGame } from "../games/NoSuchGame";
import { findGame } from "../storage/games";
import { Puzzle } from "./Puzzle";

/** One move of a review, to try again. */
export function RetryScreen({ id, ply }: { id: string; ply: number }) {
  const game = findGame(id);
  if (!game) return <NoSuchGame />;
  const leave = () => go("review", id, ply + 1);
  return (
    <Puzzle title="Try again" game={game} ply={ply} onward="Back to the review" onLeave={leave} />
  );
}
