import { useEffect, useRef, useState } from "preact/hooks";

import type { Exercise } from "../coach/protocol";
import { complain } from "../ui/notices";
import { sound, soundOfMove } from "../ui/sounds";

/**
 * A lesson's step or a puzzle, as the coach last gave it. `open` starts it afresh whenever `inputs`
 * change, and `follow` takes the coach's next answer, unless a later one is asked for first.
 */
export function useExercise<T extends Exercise>(open: () => Promise<T>, inputs: unknown[]) {
  const [exercise, setExercise] = useState<T>();
  const latest = useRef<Promise<T>>(null);

  async function follow(answer: Promise<T>, isMove = false) {
    latest.current = answer;
    const next = await answer.catch(complain);
    if (!next || latest.current !== answer) return;
    setExercise(next);
    if (next.status === "solved") sound("success");
    else if (isMove && next.note?.tone !== "refusal") soundOfMove(next.frames.at(-1)!);
  }

  useEffect(() => void follow(open()), inputs);
  return [exercise, follow] as const;
}
