"""Replays a reason, to see whether its words are true of its line and the judge agrees.

It knows only what the review prints: a kind, a sentence, squares and a line.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import chess
from chess.engine import Cp, Limit, MateGiven, Score

from coach_checks import patterns
from coach_checks.patterns import Replay
from harness.judge import Judge, win_percent
from harness.positions import VALUES

# A move that the judge rates this much below the best, in centipawns, is worse.
WORSE = 30
# A line is sound if the judge's view of its end is this near its view of the start.
SOUND_POINTS, SOUND_CENTIPAWNS = 10, 200
# The plies of the judge's own line in which it has to win as much.
JUDGE_PLIES = 12
MATE_CENTIPAWNS = 100_000
MATE_NODES = 5_000_000
PIECES = "|".join(filter(None, chess.PIECE_NAMES))
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}
WINS_MATERIAL = {
    *("hanging_piece", "lost_exchange", "capture", "material", "promotion", "fork", "pin"),
    *("skewer", "discovered_attack", "trapped_piece", "removed_defender"),
}


@dataclass
class Judges:
    """The judge, and the same at a greater depth for what the first cannot confirm."""

    quick: Judge
    deep: Judge

    def either(self, agrees: Callable[[Judge], bool]) -> bool:
        return agrees(self.quick) or agrees(self.deep)


def worth(judge: Judge, board: chess.Board, side: chess.Color) -> Score:
    if board.is_checkmate():
        return -MateGiven if board.turn == side else MateGiven
    score = Cp(0) if board.is_game_over() else judge.line(board)[0]
    return score if board.turn == side else -score


def plain(score: Score) -> int:
    return score.score(mate_score=MATE_CENTIPAWNS)


def is_worse(judge: Judge, board: chess.Board, move: chess.Move) -> bool:
    after = board.copy()
    after.push(move)
    best, played = worth(judge, board, board.turn), worth(judge, after, board.turn)
    return plain(best) - plain(played) >= (2 if best.is_mate() and played.is_mate() else WORSE)


def is_sound(judge: Judge, replay: Replay) -> bool:
    """Neither side has helped the other along the line."""
    start, end = (worth(judge, replay.boards[ply], replay.attacker) for ply in (replay.first, -1))
    is_near = abs(plain(start) - plain(end)) <= SOUND_CENTIPAWNS
    return abs(win_percent(start) - win_percent(end)) <= SOUND_POINTS or is_near


def wins_as_much(judge: Judge, replay: Replay) -> bool:
    """The judge's own line mates, or wins the material to within a pawn."""
    score, line = judge.line(replay.boards[replay.first])
    own = Replay(replay.boards[0], replay.moves[: replay.first] + line[:JUDGE_PLIES], replay.first)
    needed = max(replay.gain(0, -1) - 1, min(replay.gain(0, -1), 1))
    quiet = [ply for ply in range(own.first + 1, len(own.moves)) if not own.is_capture(ply)]
    is_mate = (score.mate() or 0) > 0
    return is_mate or any(own.gain(0, ply) >= needed for ply in quiet)


def points(listed: str) -> int:
    """The worth of "a rook and two pawns"."""
    found = re.findall(rf"(\w+) ({PIECES})s?", listed)
    values = (VALUES[chess.PIECE_NAMES.index(name)] for _, name in found)
    counts = (COUNTS.get(count) or int(count) for count, _ in found)
    return sum(count * value for count, value in zip(counts, values, strict=True))


def counts_right(replay: Replay, text: str) -> bool:
    """What the text says is won is what the line wins, with or without the move's own capture."""
    text = text.replace("a new queen", "a queen")
    item = rf"(?:a|the|two|three|\d) (?:{PIECES})s?"
    items = rf"{item}(?:(?:,| and) {item})*"
    gains = {replay.gain(start, -1) for start in range(replay.first + 1)}
    claim = re.search(rf"win ({items})(?: for ({items}))?(?: with| by|, starting|$)", text)
    return points(claim[1]) - points(claim[2] or "") in gains if claim else max(gains) > 0


def names_real_pieces(replay: Replay, text: str) -> bool:
    named = re.findall(rf"({PIECES}) on ([a-h][1-8])", text)
    return all(
        any(
            board.piece_type_at(chess.parse_square(square)) == chess.PIECE_NAMES.index(name)
            for board in replay.boards
        )
        for name, square in named
    )


def mates(judge: Judge, replay: Replay, text: str) -> bool:
    moves = int(re.findall(r"mate in (\d+)", text)[0])
    is_whole = len(replay.moves) - replay.first == 2 * moves - 1
    if is_whole and not replay.boards[-1].is_checkmate():
        return False
    # A search to a fixed depth stops short of the quickest mate, where one for mates goes on.
    found = judge.engine.analyse(replay.boards[replay.first], Limit(mate=moves, nodes=MATE_NODES))
    return 0 < (found["score"].relative.mate() or 0) <= moves


def spoils_ending(judge: Judge, replay: Replay, text: str) -> bool:
    def result(ply: int) -> str:
        lead = plain(worth(judge, replay.boards[ply], replay.boards[0].turn))
        return "won" if lead >= 150 else "lost" if lead <= -150 else "draw"

    return re.findall(r"won|draw|lost", text) == [result(0), result(1)]


def fault(judges: Judges, move: Any, reason: Any) -> str | None:
    """What is wrong with a reason, if anything."""
    board, kind, text = chess.Board(move["fen"]), reason["kind"], reason["text"]
    played, idea = board.parse_uci(move["uci"]), re.sub("^(allowed|missed)_", "", kind)
    scratch, is_missed = board.copy(), kind.startswith("missed_")
    replay = Replay(board, [scratch.push_san(san) for san in reason["line"]], int(not is_missed))
    if (replay.moves[0] == played) == is_missed:
        return "the line starts with the wrong move"
    opening = re.search(r"starting with (\S+)", text)
    if opening and opening[1] != reason["line"][replay.first]:
        return "the line starts with another move than the text"
    if not names_real_pieces(replay, text):
        return "it names a piece that is not there"
    if idea == "mate":
        return None if mates(judges.quick, replay, text) else "no such mate"
    if idea == "spoiled_ending":
        is_true = judges.either(lambda it: spoils_ending(it, replay, text))
        return None if is_true else "the results are others"
    squares = chess.SquareSet(map(chess.parse_square, reason["squares"]))
    if not patterns.TESTS[idea](replay, squares):
        return "the pattern is not on the board"
    if idea in WINS_MATERIAL and not counts_right(replay, text):
        return "the line wins something else"
    if not judges.either(lambda it: is_worse(it, board, played)):
        return "the move is no worse than the best"
    needs_line = len(replay.moves) > replay.first
    is_forced = not needs_line or judges.either(
        lambda it: (idea in WINS_MATERIAL and wins_as_much(it, replay)) or is_sound(it, replay)
    )
    return None if is_forced else "the line is not the best play"
