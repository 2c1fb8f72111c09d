import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import type { Finding, Frame } from "../coach/protocol";
import { useLatest } from "../ui/hooks";

interface Props {
  frames: Frame[];
  /** The frame that is on the board. */
  shown: number;
  findings?: (Finding | null)[];
  hasStepper?: boolean;
  onShow: (index: number) => void;
}

/** The moves of a game, to click on or to step through by button or arrow key. */
export function MoveList({ frames, shown, findings, hasStepper = true, onShow }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const last = frames.length - 1;
  const steps = [
    ["First position", ChevronFirst, 0],
    ["Previous move", ChevronLeft, Math.max(shown - 1, 0)],
    ["Next move", ChevronRight, Math.min(shown + 1, last)],
    ["Last position", ChevronLast, last],
  ] as const;
  useArrowKeys((by) => frames[shown + by] && onShow(shown + by));
  useEffect(() => {
    const top = list.current?.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    list.current?.scrollTo({ top: top - list.current.clientHeight / 2 });
  }, [shown]);
  return (
    <section class="card moves" aria-label="Moves">
      <div ref={list} class="move-list">
        {last < 1 && <p class="muted">The moves will be listed here.</p>}
        {frames.map(({ last: move, turn }, index) => {
          const grade = findings?.[index]?.grade;
          const startsRow = turn === "black" || !frames[index - 1]?.last;
          return (
            move && [
              startsRow && <span class="muted">{move.number}.</span>,
              <button
                class={`${turn === "black" ? "by-white" : "by-black"} ${grade?.kind ?? ""}`}
                title={move.words}
                value={move.uci}
                aria-current={index === shown || undefined}
                onClick={() => onShow(index)}
              >
                {move.san}
                {grade?.mark}
              </button>,
            ]
          );
        })}
      </div>
      {hasStepper && (
        <div class="stepper">
          {steps.map(([label, Icon, to]) => (
            <button
              key={label}
              class="icon-button"
              aria-label={label}
              aria-disabled={to === shown}
              onClick={() => onShow(to)}
            >
              <Icon />
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

/** Left and right, wherever they mean nothing else. */
function useArrowKeys(step: (by: number) => unknown) {
  const latest = useLatest(step);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = event.defaultPrevented || (event.target as Element).closest("input, dialog");
      if (by && !isTaken && !event.altKey && !event.metaKey) latest.current(by);
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
