"""Records an engine's searches as they happen, and checks every line of them afterwards.

Checking later keeps Python's work off the engine's clock. The raw lines are needed because
python-chess drops an illegal PV, and everything that is said while pondering.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
from chess.engine import SimpleEngine, UciProtocol

from harness.games import outcome


def word_after(words: list[str], key: str) -> str | None:
    return words[words.index(key) + 1] if key in words[:-1] else None


@dataclass(frozen=True)
class Line:
    """An `info` line with a score."""

    text: str
    rank: int
    mate: int | None
    is_bound: bool
    pv: list[str]

    @classmethod
    def parse(cls, text: str) -> "Line":
        words = text.split()
        mate = word_after(words, "mate")
        return cls(
            text=text,
            rank=int(word_after(words, "multipv") or 1),
            mate=None if mate is None else int(mate),
            is_bound="lowerbound" in words or "upperbound" in words,
            pv=words[words.index("pv") + 1 :] if "pv" in words else [],
        )


@dataclass
class Search:
    """One `go`, and what came of it."""

    position: str
    chess960: bool
    go: str
    ponderhit: bool = False
    output: list[str] = field(default_factory=list)

    @property
    def pondered(self) -> bool:
        return "ponder" in self.go.split()

    def board(self) -> chess.Board:
        start, _, moves = self.position.partition(" moves ")
        fen = start.partition(" fen ")[2] or chess.STARTING_FEN
        board = chess.Board(fen, chess960=self.chess960)
        for move in moves.split():
            board.push_uci(move)
        return board

    def lines(self) -> list[Line]:
        scored = (text for text in self.output if " score " in text)
        return [Line.parse(text) for text in scored if not text.startswith("info string")]

    def last_line(self) -> Line | None:
        return next((line for line in reversed(self.lines()) if line.rank == 1), None)

    def faults(self) -> Iterator[str]:
        board = self.board()
        for line in self.lines():
            if fault := line_fault(board, line):
                yield f"{fault}\n  {self.position}\n  {line.text}"
        if fault := self.answer_fault(board):
            yield "\n  ".join([fault, self.position, self.go, *self.output[-2:]])

    def answer_fault(self, board: chess.Board) -> str | None:
        answers = [text.split() for text in self.output if text.startswith("bestmove")]
        if len(answers) != 1:
            return f"{len(answers)} bestmove lines for one go"
        line = self.last_line()
        if line is None:
            return "no scored line before bestmove"
        if not any(board.legal_moves):
            return None
        if line.pv[:1] != answers[0][1:2]:
            return "bestmove does not start the last PV"
        ponder = word_after(answers[0], "ponder")
        if ponder and line.pv[1:2] != [ponder]:
            return "the ponder move is not the second of the last PV"
        return None


def line_fault(root: chess.Board, line: Line) -> str | None:
    # Positions before the last capture or pawn move cannot repeat, and are slow to copy.
    board = root.copy(stack=root.halfmove_clock)
    for ply, move in enumerate(line.pv):
        # A client may ask for a move at a drawn root, and dead positions may be played on.
        ended = outcome(board) if ply > 0 else None
        if ended and ended.termination != chess.Termination.INSUFFICIENT_MATERIAL:
            return f"the PV runs past {ended.termination.name.lower().replace('_', ' ')}"
        if move not in (legal.uci() for legal in legal_moves_like(board, move)):
            return f"{move} is illegal in the PV"
        board.push(chess.Move.from_uci(move))
    if line.mate is None or line.is_bound:
        return None
    plies = 2 * line.mate - 1 if line.mate > 0 else -2 * line.mate
    if len(line.pv) != plies or not board.is_checkmate():
        return f"the PV is not a mate in {plies} plies"
    return None


def legal_moves_like(board: chess.Board, move: str) -> Iterator[chess.Move]:
    """The moves from the same square. `parse_uci` would let the wrong castling notation by."""
    if move[:2] in chess.SQUARE_NAMES:
        yield from board.generate_legal_moves(chess.BB_SQUARES[chess.parse_square(move[:2])])


class Recorder(UciProtocol):
    """The UCI protocol, keeping each search. Pass it to `EngineSpec.start`."""

    def __init__(self) -> None:
        super().__init__()
        self.searches: list[Search] = []
        self.position = "position startpos"

    def send_line(self, line: str) -> None:
        command = line.partition(" ")[0]
        if command == "position":
            self.position = line
        elif command == "go":
            self.searches.append(Search(self.position, self.board.chess960, line))
        elif command == "ponderhit":
            self.searches[-1].ponderhit = True
        super().send_line(line)

    def line_received(self, line: str) -> None:
        if self.searches and line.startswith(("info", "bestmove")):
            self.searches[-1].output.append(line)
        super().line_received(line)


def take_searches(engine: SimpleEngine) -> list[Search]:
    """Ends any pondering, and returns the searches made since the last call."""
    recorder = engine.protocol
    assert isinstance(recorder, Recorder), "the engine was started without a Recorder"
    engine.ping()
    searches, recorder.searches = recorder.searches, []
    return searches


def faults_in(searches: list[Search]) -> list[str]:
    return [fault for search in searches for fault in search.faults()]
