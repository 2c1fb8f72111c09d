import { Eye, Lightbulb } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { ask } from "../coach/client";
import type { Analysed, SolverAction } from "../coach/protocol";
import { useLine } from "../stage/line";
import { Stage } from "../stage/Stage";
import { Action, Tool } from "../stage/Tool";
import { useExercise } from "../stage/useExercise";
import type { SavedGame } from "../storage/database";
import { useLoaded } from "../ui/hooks";
import { analysed, markSolved } from "./analysis";

interface Props {
  title: string;
  game: SavedGame;
  ply: number;
  /** What the button that leaves the puzzle says. */
  onward: string;
  onLeave: () => void;
}

/** The position before an error, in which to find a better move. */
export function Puzzle(props: Props) {
  const analysis = useLoaded((signal) => analysed(props.game, signal), []);
  return analysis ? <Solver {...props} analysis={analysis} /> : null;
}

function Solver({ title, game, analysis, ply, onward, onLeave }: Props & { analysis: Analysed }) {
  const answer = (action: SolverAction) => ask("puzzle", { game: analysis, ply, action });
  const [puzzle, follow] = useExercise(() => answer("look"), []);
  const line = useLine(puzzle);
  useEffect(() => {
    if (puzzle?.status === "solved") void markSolved(game, ply);
  }, [puzzle?.status]);
  if (!puzzle) return null;

  const { frames, status, note } = puzzle;
  const act = (action: SolverAction) => () => follow(answer(action));
  const notes = note ? [note] : [];
  const help = (
    <>
      <Tool icon={Lightbulb} label="Hint" onClick={act("hint")} />
      <Tool icon={Eye} label="Solution" onClick={act("give_up")} />
    </>
  );
  return (
    <Stage
      title={title}
      board={{
        frame: frames.at(-1)!,
        orientation: frames[0]!.turn,
        notes,
        onMove: (move) => follow(answer({ move }), true),
      }}
      above={<strong>{title}</strong>}
      notes={notes}
      line={line}
      tools={
        <>
          {(status === "open" || status === "failed") && help}
          {status === "failed" && <Action label="Try again" onClick={act("look")} />}
          {(status === "solved" || status === "shown") && (
            <Action label={onward} onClick={onLeave} />
          )}
        </>
      }
    />
  );
}
