import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./board.css";

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Color, Frame, Key, Note } from "../coach/protocol";
import { useLatest } from "../ui/hooks";
import { type Gestures, interpretTap, watchPointer } from "./gestures";
import { marksOf, OPTIONS, positionOf } from "./ground";
import { Promotion } from "./Promotion";
import { SquareGrid } from "./SquareGrid";

export interface BoardProps {
  frame: Frame;
  orientation: Color;
  /** Their squares are marked, and their arrows drawn. */
  notes?: Note[];
  stars?: Key[];
  /** Gets every move that is tried, legal or not. The piece stays put until the promise settles. */
  onMove?: (uci: string) => Promise<void>;
  /** Gets a tap that neither picks up a piece that can move nor puts one down. */
  onTap?: (square: Key) => void;
}

/** The board. It knows no rules: the frame lists the legal moves. */
export function Board({ frame, orientation, notes = [], stars = [], onMove, onTap }: BoardProps) {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>(null);
  /** A move that has been made on the board, and not yet answered. */
  const [made, setMade] = useState<{ uci: string; fen: string; needsPiece?: boolean }>();
  const pending = made?.fen === frame.fen ? made : undefined;

  function send(uci: string) {
    const move = { uci, fen: frame.fen };
    setMade(move);
    void onMove?.(uci).finally(() => setMade((now) => (now === move ? undefined : now)));
  }

  const gestures = useLatest<Gestures>({
    frame: pending ? { ...frame, moves: [] } : frame,
    onTap,
    onMove(uci) {
      if (frame.moves.includes(`${uci}q`)) setMade({ uci, fen: frame.fen, needsPiece: true });
      else send(uci);
    },
  });

  useLayoutEffect(() => {
    const after = (from: Key, to: Key) => gestures.current.onMove(from + to);
    const options = { ...OPTIONS, ...positionOf(frame), orientation };
    const api = (ground.current = Chessground(element.current!, options));
    api.set({ movable: { events: { after } } });
    watchPointer(element.current!, api, gestures);
    return () => api.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!frame.moves.length) ground.current?.cancelMove();
    if (!pending) ground.current?.set(positionOf(frame));
  }, [frame.fen, frame.moves.join(), frame.last?.uci, pending]);

  useLayoutEffect(() => {
    ground.current?.set({ orientation, ...marksOf(pending ? [] : notes) });
  });

  /** Does for the keyboard what a tap would do, and gives the square that is then selected. */
  function press(square: Key) {
    const api = ground.current!;
    const { selected } = api.state;
    interpretTap(gestures.current, selected, square)?.();
    api.selectSquare(square === selected ? null : square);
    return api.state.selected;
  }

  return (
    <div class="board">
      <div ref={element} aria-hidden="true" />
      <SquareGrid frame={frame} orientation={orientation} stars={stars} onPress={press} />
      {pending?.needsPiece && (
        <Promotion
          color={frame.turn}
          onChoose={(letter) => send(pending.uci + letter)}
          onCancel={() => setMade(undefined)}
        />
      )}
    </div>
  );
}
