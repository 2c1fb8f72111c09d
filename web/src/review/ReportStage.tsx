import { opposite } from "@lichess-org/chessground/util";
import { ArrowUpDown, ChevronLeft, ChevronRight, Play, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";

import { go, replace } from "../app/router";
import { say } from "../coach/notes";
import type { Finding, Report } from "../coach/protocol";
import { type Line, useLine } from "../stage/line";
import { MoveList } from "../stage/MoveList";
import { Stage } from "../stage/Stage";
import { Action, Tool } from "../stage/Tool";
import type { SavedGame } from "../storage/database";
import { ChancesGraph } from "./ChancesGraph";
import { Overview } from "./Overview";
import { Players } from "./Players";

interface Props {
  game: SavedGame;
  report: Report;
  /** The frame on the board. At 0, the coach's card sums up the game. */
  shown: number;
}

export function ReportStage({ game, report, shown }: Props) {
  const { frames, findings } = report;
  const [isFlipped, setFlipped] = useState(false);
  const line = useLine(shown);
  const [frame, finding] = [frames[shown]!, findings[shown]];
  const orientation = isFlipped ? opposite(game.player ?? "white") : (game.player ?? "white");
  const show = (index: number) => replace("review", game.id, index);
  // The tour of key moments is of the player's own moves.
  const next = findings.findIndex(
    (it, index) => it && index > shown && frames[index]?.turn !== game.player,
  );
  const notes = finding
    ? [finding.note]
    : shown
      ? [say(frame.last?.words ?? "A move is missing here.", "move")]
      : [];

  const heading = finding && (
    <h2 class={`verdict ${finding.grade.kind}`}>
      {finding.grade.title}: {frame.last?.san}
      {shown === report.turning_point && <span class="muted small">Turning point</span>}
    </h2>
  );
  return (
    <Stage
      title="Review"
      board={{ frame, orientation, notes }}
      above={<Players card={game.card} />}
      below={<ChancesGraph report={report} shown={shown} onShow={show} />}
      heading={shown === 0 ? <Overview game={game} report={report} /> : heading}
      notes={notes}
      offers={
        finding?.is_fault && (
          <Offers finding={finding} line={line} onRetry={() => go("retry", game.id, shown - 1)} />
        )
      }
      line={line}
      tools={
        <>
          <Tool icon={ArrowUpDown} label="Flip" onClick={() => setFlipped(!isFlipped)} />
          <Tool
            icon={ChevronLeft}
            label="Back"
            disabled={shown === 0}
            onClick={() => show(shown - 1)}
          />
          <Tool
            icon={ChevronRight}
            label="Forward"
            disabled={!frames[shown + 1]}
            onClick={() => show(shown + 1)}
          />
          {next > 0 ? (
            <Action label={shown ? "Next moment" : "Key moments"} onClick={() => show(next)} />
          ) : (
            <Action
              label={shown ? "Overview" : "Play"}
              onClick={() => (shown ? show(0) : go("play"))}
            />
          )}
        </>
      }
    >
      <MoveList
        frames={frames}
        findings={findings}
        shown={shown}
        onShow={show}
        hasStepper={false}
      />
    </Stage>
  );
}

/** What can be done about an error. */
function Offers({ finding, line, onRetry }: { finding: Finding; line: Line; onRetry: () => void }) {
  const lines = [
    ["What follows", finding.punishment],
    ["Better", finding.better],
  ] as const;
  return (
    <div class="row offers">
      {lines
        .filter(([, frames]) => frames.length > 0)
        .map(([label, frames]) => (
          <button key={label} class="button compact" onClick={() => line.show(frames)}>
            <Play /> {label}
          </button>
        ))}
      <button class="button compact" onClick={onRetry}>
        <RotateCcw /> Try again
      </button>
    </div>
  );
}
