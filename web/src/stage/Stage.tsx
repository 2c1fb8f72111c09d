import "./stage.css";

import type { ComponentChildren } from "preact";

import { Board, type BoardProps } from "../board/Board";
import type { Note } from "../coach/protocol";
import { useTitle } from "../ui/hooks";
import { CoachCard } from "./CoachCard";
import { type Line, LineTools } from "./line";

interface Props {
  title: string;
  board: BoardProps;
  above: ComponentChildren;
  below?: ComponentChildren;
  /** What the coach says. */
  notes: Note[];
  /** Goes over the notes. */
  heading?: ComponentChildren;
  /** Goes under them. */
  offers?: ComponentChildren;
  tools: ComponentChildren;
  line: Line;
  children?: ComponentChildren;
}

/** A screen with a board: the coach's words and the tools stand beside it, or under it on a phone. */
export function Stage({ title, board, line, ...props }: Props) {
  useTitle(title);
  const shown = line.frame
    ? { frame: line.frame, orientation: board.orientation, onTap: line.close }
    : board;
  return (
    <div class="stage">
      <h1 class="unseen">{title}</h1>
      <div class={line.frame ? "table supposing" : "table"}>
        <div class="strip">{props.above}</div>
        <Board {...shown} />
        {props.below && <div class="strip">{props.below}</div>}
      </div>
      <div class="panel">
        <CoachCard heading={props.heading} notes={props.notes} offers={props.offers} line={line} />
        <div class="tools">{line.frame ? <LineTools line={line} /> : props.tools}</div>
        {props.children}
      </div>
    </div>
  );
}
