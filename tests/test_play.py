"""Plays `rookling play` on a pseudo-terminal, and has other programs read the games it saves."""

import os
import random
import re
import select
import shutil
import signal
import subprocess
from contextlib import suppress

import chess
import chess.pgn
import pytest

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")

PATIENCE_SECONDS = 120
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
PROMPT = re.compile(r"(Your move: |Game over: |\(y/n/why\) |\(q/r/b/n\) )\s*$")
COLOURED_SQUARE = "\x1b[48;5;"
UP, LEFT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x03", "\x04"
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
BEFORE_FOOLS_MATE = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"


class Terminal:
    """One run of the program, as a person at a keyboard meets it."""

    def __init__(self, command, environment):
        self.raw = b""
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            # A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvpe(command[0], command, environment)
        self.opening = self.read_until(PROMPT)

    def read_until(self, pattern):
        """What appears up to a match, without escape sequences or line breaks."""
        start = len(self.raw)
        while True:
            text = ESCAPE_SEQUENCE.sub("", self.raw[start:].decode(errors="replace"))
            # Editing redraws the prompt, so only one on a later line asks for more.
            if re.search(pattern, text.partition("\n")[2]):
                return " ".join(text.split())
            assert select.select([self.fd], [], [], PATIENCE_SECONDS)[0], text
            self.raw += os.read(self.fd, 4096)

    def press(self, keys, until=PROMPT):
        os.write(self.fd, keys.encode())
        return self.read_until(until)

    def enter(self, line):
        return self.press(line + "\r")

    def exit_code(self):
        # macOS holds back the exit until the output has been read.
        with suppress(OSError):
            while os.read(self.fd, 4096):
                pass
        pid, self.pid = self.pid, None
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def close(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            self.exit_code()
        os.close(self.fd)


@pytest.fixture
def play(rookling, tmp_path):
    """Starts games, and afterwards has python-chess read every file that they wrote."""
    terminals = []

    def start(*args, **variables):
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment |= {"TERM": "xterm-256color", "ROOKLING_GAMES": str(tmp_path), **variables}
        terminals.append(Terminal([*rookling.command, "play", *args], environment))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()
    for path in tmp_path.glob("*.pgn"):
        read_game(path)


def read_game(path):
    with path.open() as file:
        game = chess.pgn.read_game(file)
        assert game.errors == []
        assert chess.pgn.read_game(file) is None
    return game


def only_game(folder):
    (path,) = folder.glob("*.pgn")
    return read_game(path)


def assert_pgn_extract_reads(folder):
    program = shutil.which("pgn-extract", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        pytest.skip("everything else passed, but pgn-extract is not installed")
    (path,) = folder.glob("*.pgn")
    result = subprocess.run([program, "-s", path], capture_output=True, text=True, check=True)
    assert result.stderr == ""
    assert result.stdout.count("[Event ") == 1


def test_a_terminal_gets_colour_and_glyphs_unless_no_color_is_set(play):
    coloured = play().raw.decode()
    assert coloured.count(COLOURED_SQUARE) == 64
    assert coloured.count("♞") == 4
    plain = play(NO_COLOR="1").raw.decode()
    assert "R  N  B  Q  K  B  N  R" in plain
    assert plain.isascii()
    assert not re.search(r"\x1b\[[0-9;]*m", plain)


def test_editing_history_and_completion(play):
    game = play()
    assert "You play 1. Nf3" in game.enter(f"N3{LEFT}f")
    assert "Took back 1. Nf3" in game.enter("un\t")
    assert "You play 1. Nf3" in game.enter(UP + UP)
    game.enter("undo")
    assert "You play 1. Nc3" in game.enter("nc\t")
    game.enter("undo")
    assert "Na3 Nc3 Nf3 Nh3" in game.press("N\t\t", until="Nh3")


@pytest.mark.parametrize("keys", ["Nf3\rg3\r", "\x1b[200~Nf3\ng3\x1b[201~\r"])
def test_lines_typed_ahead_or_pasted_are_all_played(play, keys):
    assert "You play 1. Nf3" in play().press(keys, until=r"You play 2\. g3")


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D, "quit\r"])
def test_leaving_says_how_to_resume(play, key):
    game = play("--level", "2", "--color", "black")
    game.enter("e6")
    game.press(key, until="rookling play --resume")
    assert game.exit_code() == 0
    resumed = play("--resume")
    assert "You are Black against Rookling (level 2)" in resumed.opening
    assert "Took back 1... e6" in resumed.enter("undo")


def test_ctrl_c_while_rookling_thinks_loses_nothing(play):
    game = play("--level", "20")
    game.press("e4\r", until=r"You play 1\. e4")
    os.write(game.fd, CTRL_C.encode())
    game.exit_code()
    assert "Took back 1. e4 and" in play("--resume", "--level", "1").enter("undo")


@pytest.mark.parametrize(
    ("fen", "lines", "answer"),
    [
        (chess.STARTING_FEN, "g1g3", "A knight moves in an L"),
        (chess.STARTING_FEN, "Bc4", "The way is blocked"),
        (chess.STARTING_FEN, "O-O", "is between your king and the rook"),
        ("4k3/8/8/b7/8/2N5/8/4K3 w - -", "Ne4", "is pinned"),
        ("4k3/8/8/b7/8/8/7P/4K3 w - -", "h3", "Your king is in check"),
        ("4k3/8/8/b7/8/8/7P/4K3 w - -", "Kd2", "would be in check"),
        ("4k3/8/8/8/8/8/8/3K3R w - -", "O-O", "your king has moved"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q -", "O-O", "the rook from h1 has moved"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K -", "O-O", "while your king is in check"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "would cross f1"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K -", "O-O", "would land in check"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", "only on the very next move"),
        ("4k3/8/8/8/8/8/4K3/R6R w - -", "Rd1", "Rad1 (rook from a1 to d1) or Rhd1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6e.p.", "taking a pawn en passant"),
        ("8/4P3/8/8/8/8/k7/7K w - -", "e8 r", "becomes a rook"),
        ("4k3/8/4p3/8/8/8/8/3QK3 w - -", "coach Qd5 n", "The move is not played."),
    ],
)
def test_rules_and_refusals(play, fen, lines, answer):
    game = play("--fen", fen)
    assert answer in [game.enter(line) for line in lines.split()][-1]


@pytest.mark.parametrize(
    ("fen", "lines", "cause", "result"),
    [
        (MATE_IN_ONE, "Ra8", "Checkmate!", "1-0"),
        (BEFORE_FOOLS_MATE, "g4", "Checkmate!", "0-1"),
        ("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6", "Stalemate", "1/2-1/2"),
        ("6k1/6p1/8/7Q/8/8/8/K7 w - -", "Qe8 Qh5 Qe8 Qh5", "Threefold repetition", "1/2-1/2"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "Rb2", "Fifty moves", "1/2-1/2"),
        ("7k/4P3/8/8/8/8/8/K7 w - -", "e8=N", "Insufficient material", "1/2-1/2"),
        ("r3k3/8/8/8/8/8/8/4K2R b Kq - 3 20", "Kf2 resign", "White resigns", "0-1"),
        (MATE_IN_ONE, "draw", "accepts the draw", "1/2-1/2"),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", "save board", "Stalemate", "1/2-1/2"),
    ],
)
def test_each_ending_is_saved_for_other_programs(play, tmp_path, fen, lines, cause, result):
    game = play("--fen", fen, "--level", "10")
    assert cause in [game.enter(line) for line in lines.split()][-1]
    assert only_game(tmp_path).headers["Result"] == result
    assert_pgn_extract_reads(tmp_path)


def test_an_unfinished_game_is_saved_for_other_programs(play, tmp_path):
    play().enter("e4")
    assert only_game(tmp_path).headers["Result"] == "*"
    assert_pgn_extract_reads(tmp_path)


@pytest.mark.parametrize(("color", "seed"), [("white", 1), ("black", 2)])
def test_a_whole_game_ends_when_python_chess_says_that_it_does(play, tmp_path, color, seed):
    rng = random.Random(seed)
    game = play("--color", color, "--seed", str(seed), "--level", "2")
    screen = game.enter("save")
    while True:
        saved = only_game(tmp_path)
        board = saved.end().board()
        is_over = board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
        assert screen.endswith("Game over:" if is_over else "Your move:")
        if is_over:
            break
        move = rng.choice(list(board.legal_moves))
        screen = game.enter(rng.choice([board.san(move), move.uci()]))
        assert f" {board.san(move)}: " in screen
    assert saved.headers["Result"] == board.result(claim_draw=True)
    assert_pgn_extract_reads(tmp_path)
