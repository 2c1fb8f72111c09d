import { read } from "@lichess-org/chessground/fen";
import { files, ranks } from "@lichess-org/chessground/types";
import { Star } from "lucide-preact";
import { useState } from "preact/hooks";

import type { Color, Frame, Key } from "../coach/protocol";
import { destinations } from "./ground";

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  frame: Frame;
  orientation: Color;
  stars: Key[];
  /** Gives the square that is then selected. */
  onPress: (square: Key) => Key | undefined;
}

/** Lies over the board, for the keyboard and screen readers. It draws the coordinates and stars. */
export function SquareGrid({ frame, orientation, stars, onPress }: Props) {
  const [focused, setFocused] = useState<Key>(orientation === "white" ? "e2" : "e7");
  const [picked, setPicked] = useState<{ square?: Key; fen: string }>();
  const selected = picked?.fen === frame.fen ? picked.square : undefined;
  const pieces = read(frame.fen);
  const rows = orientation === "white" ? ranks.toReversed() : ranks;
  const columns = orientation === "white" ? files : files.toReversed();

  function label(square: Key) {
    const piece = pieces.get(square);
    const parts = [
      square,
      piece && `${piece.color} ${piece.role}`,
      stars.includes(square) && "star",
    ];
    return parts.filter(Boolean).join(", ");
  }

  function press(square: Key) {
    setPicked({ square: onPress(square), fen: frame.fen });
  }

  function onKeyDown(event: KeyboardEvent, square: Key, row: number, column: number) {
    const step = STEPS[event.key];
    const grid = (event.currentTarget as HTMLElement).closest("[role=grid]");
    if (step)
      (
        grid?.children[row + step[0]]?.children[column + step[1]] as HTMLElement | undefined
      )?.focus();
    else if (event.key === "Enter" || event.key === " ") press(square);
    else if (event.key === "Escape" && selected) press(selected);
    else return;
    event.preventDefault();
  }

  const reach = selected && (destinations(frame, selected).join(", ") || "no square");
  return (
    <>
      <div class="squares" role="grid" aria-label="Chess board">
        {rows.map((rank, row) => (
          <div key={rank} role="row">
            {columns.map((file, column) => {
              const square: Key = `${file}${rank}`;
              return (
                <div
                  key={file}
                  role="gridcell"
                  aria-label={label(square)}
                  aria-selected={square === selected}
                  tabIndex={square === focused ? 0 : -1}
                  data-file={row === 7 ? file : undefined}
                  data-rank={column === 0 ? rank : undefined}
                  onFocus={() => setFocused(square)}
                  onClick={() => press(square)}
                  onKeyDown={(event) => onKeyDown(event, square, row, column)}
                >
                  {stars.includes(square) && (
                    <Star class={pieces.has(square) ? "star beside-piece" : "star"} />
                  )}
                </div>
              );
            })}
          </div>
        ))}
      </div>
      <p class="unseen" role="status">
        {selected && `Picked up ${label(selected)}. It can go to ${reach}.`}
      </p>
    </>
  );
}
