"""Whether the pattern that a reason names shows on the board, somewhere along its line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import chess
from chess import Board, Color, Move, Square, SquareSet

from harness.positions import VALUES


class Replay:
    """The boards of a line, whose attacker first moves at ply `first`."""

    def __init__(self, start: Board, moves: Sequence[Move], first: int) -> None:
        self.moves, self.first, self.boards = list(moves), first, [start]
        self.attacker = start.turn ^ bool(first)
        for move in moves:
            self.boards.append(self.boards[-1].copy(stack=False))
            self.boards[-1].push(move)

    def lead(self, ply: int) -> int:
        pieces = self.boards[ply].piece_map().values()
        return sum(
            VALUES[it.piece_type] * (1 if it.color == self.attacker else -1) for it in pieces
        )

    def gain(self, start: int, end: int) -> int:
        return self.lead(end) - self.lead(start)

    def is_capture(self, ply: int) -> bool:
        return self.boards[ply].is_capture(self.moves[ply])

    def blows(self) -> Iterator[tuple[Board, Move, Board]]:
        """Each move of the attacker, between the boards before and after it."""
        for ply in range(self.first, len(self.moves), 2):
            yield self.boards[ply], self.moves[ply], self.boards[ply + 1]

    def victims(self, board: Board, squares: SquareSet) -> SquareSet:
        return squares & board.occupied_co[not self.attacker]

    def checks(self) -> int:
        return sum(after.is_check() for _, _, after in self.blows())


def size(board: Board, square: Square) -> int:
    kind = board.piece_type_at(square) or 0
    return 100 if kind == chess.KING else VALUES[kind]


def is_unguarded(replay: Replay, _: SquareSet) -> bool:
    before, move, after = next(replay.blows())
    return size(before, move.to_square) > 1 and not after.attackers(after.turn, move.to_square)


def takes_piece(replay: Replay, _: SquareSet) -> bool:
    before, move, _after = next(replay.blows())
    return size(before, move.to_square) > 1


def forks(replay: Replay, squares: SquareSet) -> bool:
    return any(
        len(replay.victims(after, after.attacks(move.to_square) & squares)) >= 2
        for _, move, after in replay.blows()
    )


def lined_up(replay: Replay, squares: SquareSet) -> Iterator[tuple[int, int]]:
    """The sizes of two marked pieces, of which a third attacks the first and then the second."""
    for _, _, board in replay.blows():
        for front in replay.victims(board, squares):
            without = board.copy(stack=False)
            without.remove_piece_at(front)
            for by in board.attackers(replay.attacker, front) & squares:
                behind = replay.victims(board, (without.attacks(by) - board.attacks(by)) & squares)
                yield from ((size(board, front), size(board, it)) for it in behind)


def discovers(replay: Replay, squares: SquareSet) -> bool:
    return any(
        by != move.to_square and move.from_square in SquareSet.between(by, target)
        for _, move, after in replay.blows()
        for target in replay.victims(after, squares)
        for by in after.attackers(replay.attacker, target)
    )


def traps(replay: Replay, squares: SquareSet) -> bool:
    def can_be_taken(board: Board, flight: Move) -> bool:
        board = board.copy(stack=False)
        board.push(flight)
        return board.is_attacked_by(replay.attacker, flight.to_square)

    return any(
        board.is_attacked_by(replay.attacker, square)
        and all(can_be_taken(board, it) for it in board.legal_moves if it.from_square == square)
        for _, _, board in replay.blows()
        for square in replay.victims(board, squares)
    )


def removes_defender(replay: Replay, squares: SquareSet) -> bool:
    blows = list(replay.blows())
    return any(
        earlier.attackers(after.turn, move.to_square) & squares
        and not after.attackers(after.turn, move.to_square)
        for (earlier, _, _), (_, move, after) in pairwise(blows)
        if move.to_square in squares
    )


def is_passed(board: Board, pawn: Square, side: Color) -> bool:
    return board.piece_at(pawn) == chess.Piece(chess.PAWN, side) and not any(
        abs(chess.square_file(enemy) - chess.square_file(pawn)) <= 1
        and (chess.square_rank(enemy) - chess.square_rank(pawn)) * (1 if side else -1) > 0
        for enemy in board.pieces(chess.PAWN, not side)
    )


def cover(board: Board, side: Color) -> SquareSet:
    king = board.king(side) or 0
    return SquareSet(
        pawn
        for pawn in board.pieces(chess.PAWN, side)
        if abs(chess.square_file(pawn) - chess.square_file(king)) <= 1
        and (chess.square_rank(pawn) - chess.square_rank(king)) * (1 if side else -1) in (1, 2)
    )


def opens_king(replay: Replay, _: SquareSet) -> bool:
    before, after = (len(cover(replay.boards[ply], not replay.attacker)) for ply in (0, -1))
    return after < before


def ends_castling(replay: Replay, _: SquareSet) -> bool:
    before, after = (replay.boards[ply].has_castling_rights(not replay.attacker) for ply in (0, -1))
    return before and not after and not replay.boards[-2].is_castling(replay.moves[-1])


def threatens_mate(replay: Replay, _: SquareSet) -> bool:
    board = replay.boards[-1].copy()
    board.push(Move.null())
    return bool(mates_in_one(board))


def mates_in_one(board: Board) -> list[Move]:
    checks = (move for move in board.legal_moves if board.gives_check(move))
    return [move for move in checks if Replay(board, [move], 0).boards[1].is_checkmate()]


def gains_time(replay: Replay, _: SquareSet) -> bool:
    _before, move, after = next(replay.blows())
    return replay.moves[-1].from_square in after.attacks(move.to_square)


def doubles_pawns(replay: Replay, squares: SquareSet) -> bool:
    file = chess.BB_FILES[chess.square_file(min(squares))]
    pawns = [replay.boards[ply].pieces(chess.PAWN, not replay.attacker) & file for ply in (0, -1)]
    return len(pawns[0]) < 2 <= len(pawns[1])


def attacks_two(replay: Replay, squares: SquareSet) -> bool:
    before, _move, after = next(replay.blows())
    new = (
        after.attackers(replay.attacker, it) - before.attackers(replay.attacker, it)
        for it in replay.victims(after, squares)
    )
    return sum(map(bool, new)) >= 2


def pins(replay: Replay, squares: SquareSet) -> bool:
    return any(front < behind for front, behind in lined_up(replay, squares))


def takes_open_file(replay: Replay, _: SquareSet) -> bool:
    board, square = replay.boards[-1], replay.moves[-1].to_square
    file, king = chess.square_file(square), board.king(not replay.attacker) or 0
    is_open = not board.pawns & chess.BB_FILES[file]
    is_rook = board.piece_type_at(square) == chess.ROOK
    return is_rook and is_open and abs(file - chess.square_file(king)) <= 1


def takes_seventh_rank(replay: Replay, _: SquareSet) -> bool:
    rank = chess.BB_RANK_7 if replay.attacker else chess.BB_RANK_2
    return bool(replay.boards[-1].pieces(chess.ROOK, replay.attacker) & rank)


TESTS: dict[str, Callable[[Replay, SquareSet], bool]] = {
    "hanging_piece": is_unguarded,
    "lost_exchange": takes_piece,
    "capture": takes_piece,
    "material": lambda replay, _: any(before.is_capture(it) for before, it, _ in replay.blows()),
    "promotion": lambda replay, _: replay.moves[-1].promotion == chess.QUEEN,
    "fork": forks,
    "pin": pins,
    "pin_threat": pins,
    "double_attack": attacks_two,
    "open_file": takes_open_file,
    "seventh_rank": takes_seventh_rank,
    "skewer": lambda replay, squares: any(a > b for a, b in lined_up(replay, squares)),
    "discovered_attack": discovers,
    "trapped_piece": traps,
    "removed_defender": removes_defender,
    "perpetual_check": lambda replay, _: replay.checks() == len(list(replay.blows())) >= 3,
    "passed_pawn": lambda replay, on: is_passed(replay.boards[-1], min(on), replay.attacker),
    "open_king": opens_king,
    "no_castling": ends_castling,
    "gave_up_castling": ends_castling,
    "weakened_king": lambda replay, _: (
        replay.moves[0].from_square in cover(replay.boards[0], not replay.attacker)
    ),
    "king_hunt": lambda replay, _: replay.checks() >= 2,
    "mate_threat": threatens_mate,
    "queen_trade": lambda replay, _: not replay.boards[-1].queens and replay.lead(-1) > 0,
    "tempo": gains_time,
    "doubled_pawns": doubles_pawns,
    "castling": lambda replay, _: replay.boards[0].is_castling(replay.moves[0]),
    "stalemate": lambda replay, _: replay.boards[1].is_stalemate(),
    # A FEN does not show a repetition, but only a move that can be taken back makes one.
    "draw": lambda replay, _: (
        replay.boards[1].is_insufficient_material() or replay.boards[1].halfmove_clock >= 8
    ),
}
