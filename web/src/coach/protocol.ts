/** What the page can ask of the coach, and what comes back. `src/wasm` is the other end. */

import type { Color, Key, Role } from "@lichess-org/chessground/types";

export type { Color, Key, Role };

export interface Move {
  san: string;
  uci: string;
  from: Key;
  to: Key;
  number: number;
  words: string;
  captured: Role | null;
}

/** A position, the move that led to it, and the moves that may be made in it. */
export interface Frame {
  fen: string;
  turn: Color;
  is_check: boolean;
  lead: number;
  last: Move | null;
  moves: string[];
}

export interface Note {
  tone: "move" | "plain" | "hint" | "praise" | "warning" | "refusal";
  text: string;
  squares: Key[];
  arrows: { from: Key; to: Key; is_danger: boolean }[];
  line: Frame[];
}

export interface Card {
  white: string;
  black: string;
  date: string | null;
  player: Color | null;
  outcome: string;
  is_over: boolean;
  can_resume: boolean;
  plies: number;
  fen: string;
}

export interface Entry {
  pgn: string;
  card: Card;
}

export interface Level {
  level: number;
  strength: string;
  name: string | null;
  rating: string | null;
  text: string;
}

export type PlayerAction =
  | ("look" | "reply" | "undo" | "hint" | "threats" | "why" | "offer_draw" | "resign")
  | { move: string }
  | { play_anyway: string }
  | { why_not: string }
  | { moves_from: Key }
  | { set_coach: boolean };

export interface Game extends Entry {
  frames: Frame[];
  player: Color;
  level: number;
  has_coach: boolean;
  can_undo: boolean;
  awaits_reply: boolean;
  pause_ms: number;
}

export interface Turn {
  game: Game;
  notes: Note[];
  proposed: Frame | null;
  has_more_hints: boolean;
}

export interface Ending {
  text: string;
  next_level: { level: number; text: string; with_coach: boolean } | null;
}

/** Only the coach reads it. */
export type Analysis = unknown[];

export interface Analysed {
  id: string;
  pgn: string;
  analysis: Analysis;
  player: Color | null;
}

export interface Grade {
  kind: "good" | "inaccuracy" | "mistake" | "blunder";
  title: string;
  mark: string;
}

export interface Finding {
  grade: Grade;
  is_fault: boolean;
  note: Note;
  better: Frame[];
  punishment: Frame[];
}

export interface Report extends Record<Color, Tally> {
  frames: Frame[];
  chances: number[];
  findings: (Finding | null)[];
  turning_point: number | null;
}

export interface Tally {
  accuracy: number | null;
  counts: [Grade, number][];
}

export interface Summary {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  accuracy: number | null;
  trend: { direction: string } | null;
  kinds: { topic: string; title: string; practice: string; count: number }[];
  practise: string[];
}

export interface Progress {
  summary: Summary;
  puzzles: [game: string, ply: number][];
}

/** A step of a lesson, or a puzzle. */
export interface Exercise {
  status: "open" | "solved" | "failed" | "shown";
  frames: Frame[];
  note: Note | null;
}

export type SolverAction = "look" | "hint" | "give_up" | { move: string };
export type Attempt = "look" | "hint" | { move: string } | { tap: Key };

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  piece: Role;
  lists_moves: boolean;
  steps: number;
}

/** Each request, as a function from what it takes to what it gives. */
export interface Requests {
  levels(request: object): Level[];
  new_game(request: {
    strength: string;
    player: Color;
    coach: boolean;
    seed: number;
    date: string;
    fen: string;
  }): Entry;
  play(request: { pgn: string; action: PlayerAction }): Turn;
  prepare(request: object): null;
  ending(request: { pgn: string; earlier: string[] }): Ending | null;
  read(request: { pieces: string }): { games: Entry[]; problems: string[] };
  analyse(request: { pgn: string }): { done: number; analysis: Analysis | null };
  report(request: { game: Analysed }): Report;
  puzzle(request: { game: Analysed; ply: number; action: SolverAction }): Exercise;
  summary(request: { games: Analysed[] }): Progress;
  course(request: object): { title: string; lessons: Lesson[] }[];
  step(request: {
    lesson: string;
    number: number;
    history: string[];
    attempt: Attempt;
  }): Exercise & { says: string; history: string[]; stars: Key[]; wants_tap: boolean };
}

export interface ToWorker {
  request: string;
  file: Uint8Array;
}

export type FromWorker =
  { state: "ready" | "unsupported" | "unloaded" } | { answer: unknown } | { error: string };
