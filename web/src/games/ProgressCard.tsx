import { useState } from "preact/hooks";

import { href } from "../app/router";
import type { Summary } from "../coach/protocol";
import { analysed, loadProgress } from "../review/analysis";
import { games } from "../storage/games";
import { useLoaded } from "../ui/hooks";
import { count, percent } from "../ui/words";

/** The player's summary, and the way to their puzzles. */
export function ProgressCard() {
  const [isReviewing, setReviewing] = useState(false);
  const [done, setDone] = useState(0);
  const progress = useLoaded(loadProgress, [games.value, isReviewing]);
  const { summary, puzzles = [], unreviewed = [] } = progress ?? {};
  useLoaded(
    async (signal) => {
      if (!isReviewing) return;
      for (const [index, game] of unreviewed.entries()) {
        await analysed(game, signal, (share) => setDone((index + share) / unreviewed.length));
      }
      setReviewing(false);
    },
    [isReviewing],
  );
  return (
    <section class="card stack progress-card">
      <h2>Your progress</h2>
      {summary?.games === 0 && (
        <p class="muted">
          Once a game of yours is finished and reviewed, this shows what to practise.
        </p>
      )}
      {summary && summary.games > 0 && <Findings summary={summary} />}
      {puzzles.length > 0 && (
        <a class="button primary" href={href("puzzles")}>
          Solve {count(puzzles.length, "puzzle")} from your games
        </a>
      )}
      {isReviewing && <progress aria-label="Review" value={done} />}
      {unreviewed.length > 0 && (
        <button class="button" onClick={() => setReviewing(!isReviewing)}>
          {isReviewing ? "Cancel" : `Review ${count(unreviewed.length, "new game")}`}
        </button>
      )}
    </section>
  );
}

function Findings({ summary }: { summary: Summary }) {
  const figures = {
    Won: summary.wins,
    Drawn: summary.draws,
    Lost: summary.losses,
    Accuracy: percent(summary.accuracy),
  };
  const kinds = summary.kinds.filter((kind) => summary.practise.includes(kind.topic));
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt class="muted small">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p class="muted small">
        From {count(summary.games, "reviewed game")}.
        {summary.trend && ` Your accuracy is ${summary.trend.direction}.`}
      </p>
      {kinds.map((kind) => (
        <div key={kind.topic}>
          <h3>
            {kind.title} <span class="muted small">{count(kind.count, "time")}</span>
          </h3>
          <p>{kind.practice}</p>
        </div>
      ))}
    </>
  );
}
