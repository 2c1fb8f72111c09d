/** Chessground reports legal moves alone. This finds the others, so that the coach can say why not. */

import type { Api } from "@lichess-org/chessground/api";
import { read } from "@lichess-org/chessground/fen";

import type { Frame, Key } from "../coach/protocol";
import { destinations } from "./ground";

export interface Gestures {
  frame: Frame;
  onMove: (uci: string) => void;
  onTap?: (square: Key) => void;
}

function canPickUp(frame: Frame, square: Key) {
  return frame.moves.length > 0 && read(frame.fen).get(square)?.color === frame.turn;
}

function interpretMove({ frame, onMove }: Gestures, from: Key, to: Key) {
  const isIllegal = canPickUp(frame, from) && !destinations(frame, from).includes(to);
  return isIllegal ? () => onMove(from + to) : undefined;
}

/** What to do about a tap, unless Chessground sees to it. */
export function interpretTap(gestures: Gestures, selected: Key | undefined, square: Key) {
  const { frame, onTap } = gestures;
  if (selected && !canPickUp(frame, square)) return interpretMove(gestures, selected, square);
  return destinations(frame, square).length ? undefined : () => onTap?.(square);
}

/** Listens to the mouse and to fingers, for as long as the element lasts. */
export function watchPointer(element: HTMLElement, ground: Api, latest: { current: Gestures }) {
  const squareAt = (event: PointerEvent) => ground.getKeyAtDomPos([event.clientX, event.clientY]);
  // A move may be made as the pointer goes down, so a gesture is read against the board before that.
  let start: { square: Key; selected?: Key; gestures: Gestures } | undefined;

  element.addEventListener("pointerdown", (event) => {
    ground.state.dom.bounds.clear();
    const square = event.button === 0 ? squareAt(event) : undefined;
    start = square && { square, selected: ground.state.selected, gestures: latest.current };
  });
  element.addEventListener("pointerup", (event) => {
    const end = squareAt(event);
    if (start && end === start.square) interpretTap(start.gestures, start.selected, end)?.();
    else if (start && end) interpretMove(start.gestures, start.square, end)?.();
    start = undefined;
  });
}
