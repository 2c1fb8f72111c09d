/** Frames and notes, in Chessground's terms. */

import type { Config } from "@lichess-org/chessground/config";
import { initial } from "@lichess-org/chessground/fen";

import type { Frame, Key, Note } from "../coach/protocol";

const brush = (key: string, color: string) => ({ key, color, opacity: 1, lineWidth: 11 });

export const OPTIONS: Config = {
  coordinates: false,
  animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 150 },
  movable: { free: false },
  premovable: { enabled: false },
  drawable: {
    enabled: false,
    brushes: {
      green: brush("g", "#0a7a6f"),
      red: brush("r", "#d12d2d"),
      blue: brush("b", "#2763b8"),
      yellow: brush("y", "#e69a00"),
    },
  },
};

/** A frame to show while the coach is still loading. */
export function stillFrame(fen = initial): Frame {
  return { fen, turn: "white", is_check: false, lead: 0, last: null, moves: [] };
}

/** The squares that the piece on `from` may go to. */
export function destinations(frame: Frame, from: Key) {
  const moves = frame.moves.filter((uci) => uci.startsWith(from));
  return [...new Set(moves.map((uci) => uci.slice(2, 4) as Key))];
}

export function positionOf(frame: Frame): Config {
  const origins = frame.moves.map((uci) => uci.slice(0, 2) as Key);
  return {
    fen: frame.fen,
    turnColor: frame.turn,
    check: frame.is_check,
    lastMove: frame.last ? [frame.last.from, frame.last.to] : undefined,
    movable: {
      color: origins.length ? frame.turn : undefined,
      dests: new Map(origins.map((from) => [from, destinations(frame, from)])),
    },
  };
}

export function marksOf(notes: Note[]): Config {
  const marks = notes.flatMap((note) =>
    note.squares.map((it) => [it, `marked ${note.tone}`] as const),
  );
  const autoShapes = notes
    .flatMap((note) => note.arrows)
    .map(({ from, to, is_danger }) => ({
      orig: from,
      dest: to,
      brush: is_danger ? "red" : "green",
    }));
  return { highlight: { custom: new Map(marks) }, drawable: { autoShapes } };
}
