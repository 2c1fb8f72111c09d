/** A line of play that is shown in place of the game, and plays itself until it is stepped by hand. */

import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import type { Frame } from "../coach/protocol";
import { Action, Tool } from "./Tool";

const STEP_MS = 1100;

export type Line = ReturnType<typeof useLine>;

/** The line closes when `subject` changes. */
export function useLine(subject: unknown) {
  type State = { subject: unknown; frames: Frame[]; index: number; isPlaying: boolean };
  const [opened, setOpened] = useState<State>();
  const state = opened?.subject === subject ? opened : undefined;
  const canStep = (by: number) => state?.frames[state.index + by] !== undefined;
  const step = (by: number, isPlaying = false) => {
    if (state && canStep(by)) setOpened({ ...state, index: state.index + by, isPlaying });
  };
  useEffect(() => {
    if (!state) setOpened(undefined);
    const timer = state?.isPlaying ? setTimeout(() => step(1, true), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [state]);
  return {
    frame: state?.frames[state.index],
    canStep,
    step,
    show: (frames: Frame[]) => setOpened({ subject, frames, index: 0, isPlaying: true }),
    close: () => setOpened(undefined),
  };
}

export function LineTools({ line }: { line: Line }) {
  return (
    <>
      <Tool
        icon={ChevronLeft}
        label="Back"
        disabled={!line.canStep(-1)}
        onClick={() => line.step(-1)}
      />
      <Tool
        icon={ChevronRight}
        label="Forward"
        disabled={!line.canStep(1)}
        onClick={() => line.step(1)}
      />
      <Action label="Done" onClick={line.close} />
    </>
  );
}
