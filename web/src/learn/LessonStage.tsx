import { LayoutGrid, Lightbulb, Play, RotateCcw, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { go, replace } from "../app/router";
import { stillFrame } from "../board/ground";
import { ask } from "../coach/client";
import { say } from "../coach/notes";
import type { Attempt, Frame, Lesson } from "../coach/protocol";
import { useLine } from "../stage/line";
import { MoveList } from "../stage/MoveList";
import { Stage } from "../stage/Stage";
import { Action, Tool } from "../stage/Tool";
import { useExercise } from "../stage/useExercise";
import { prefer, preferences } from "../storage/preferences";

const REPLY_PAUSE_MS = 450;
const LAST_BEFORE_A_GAME = "opening";
const EMPTY_BOARD = [stillFrame("8/8/8/8/8/8/8/8")];

interface Props {
  lesson: Lesson;
  /** The step, counted from 0. */
  number: number;
  next?: Lesson;
}

export function LessonStage({ lesson, number, next }: Props) {
  const answer = (attempt: Attempt, history: string[]) =>
    ask("step", { lesson: lesson.id, number, history, attempt });
  const [step, follow] = useExercise(() => answer("look", []), [number]);
  const { frames = EMPTY_BOARD, history = [], status, stars, note } = step ?? {};
  const [shown, show] = useShownFrame(frames);
  const line = useLine(step);
  const isLast = number === lesson.steps - 1;
  useEffect(() => {
    const finished = new Set([...preferences.peek().finishedLessons, lesson.id]);
    if (status === "solved" && isLast) prefer({ finishedLessons: [...finished] });
  }, [step]);

  const isLive = shown === frames.length - 1;
  const notes = [...(note ? [note] : []), ...(step && status === "open" ? [say(step.says)] : [])];

  const leadsToGame = lesson.id === LAST_BEFORE_A_GAME;
  const lookAt = (moves: string[]) => () => follow(answer("look", moves));
  const onward = !isLast ? (
    <Action label="Next" onClick={() => replace("learn", lesson.id, number + 1)} />
  ) : leadsToGame ? (
    <Action label="Play a game" onClick={() => go("play")} />
  ) : next ? (
    <Action label="Next lesson" onClick={() => go("learn", next.id)} />
  ) : (
    <Action label="All lessons" onClick={() => go("learn")} />
  );
  return (
    <Stage
      title={lesson.title}
      board={{
        frame: frames[shown]!,
        orientation: "white",
        notes: isLive ? notes : [],
        stars: isLive ? stars : [],
        onMove: (move) => follow(answer({ move }, history), true),
        onTap: (tap) =>
          step?.wants_tap ? void follow(answer({ tap }, history)) : show(frames.length - 1),
      }}
      above={<Steps lesson={lesson} done={number + Number(status === "solved")} number={number} />}
      notes={notes}
      line={line}
      tools={
        <>
          <Tool icon={LayoutGrid} label="Lessons" onClick={() => go("learn")} />
          {status === "open" && history.length > 0 && frames.length > 1 && (
            <Tool icon={Undo2} label="Undo" onClick={lookAt(history.slice(0, -2))} />
          )}
          {status === "solved" && isLast && !leadsToGame ? (
            <Tool icon={Play} label="Play a game" onClick={() => go("play")} />
          ) : (
            <Tool icon={RotateCcw} label="Restart" onClick={lookAt([])} />
          )}
          {status === "open" && (
            <Tool icon={Lightbulb} label="Hint" onClick={() => follow(answer("hint", history))} />
          )}
          {status === "failed" && <Action label="Try again" onClick={lookAt(history)} />}
          {status === "solved" && onward}
        </>
      }
    >
      {lesson.lists_moves && <MoveList frames={frames} shown={shown} onShow={show} />}
    </Stage>
  );
}

/** The frame to show, and a way to choose another. Black's last move comes after a pause, to be seen. */
function useShownFrame(frames: Frame[]) {
  const last = frames.length - 1;
  const position = frames[last]!.fen;
  const [chosen, setChosen] = useState({ position: "", index: 0 });
  const show = (index: number) => setChosen({ position, index });
  useEffect(() => {
    const timer = setTimeout(() => show(last), REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [position]);
  const first = last > 0 && frames[last]!.turn === "white" ? last - 1 : last;
  return [chosen.position === position ? Math.min(chosen.index, last) : first, show] as const;
}

function Steps({ lesson, number, done }: { lesson: Lesson; number: number; done: number }) {
  const state = (index: number) => (index < done ? "done" : index === number ? "current" : "");
  return (
    <>
      <strong class="one-line">{lesson.title}</strong>
      {lesson.steps > 1 && (
        <span class="steps" role="img" aria-label={`Step ${number + 1} of ${lesson.steps}`}>
          {Array.from({ length: lesson.steps }, (_, index) => (
            <i key={index} class={state(index)} />
          ))}
        </span>
      )}
    </>
  );
}
