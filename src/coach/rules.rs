//! The rules of chess and a few of its words, by topic.

use shakmaty::Role;

use crate::chess::notation::{how_it_moves, role_name};
use crate::chess::tactics;

/// The game in three sentences.
pub const AIM: &str = "You win by checkmate: attack the enemy king so that it has no way out. You may \
    never leave your own king attacked. A side with no legal move that is not in check is \
    stalemated, and that is a draw.";

/// Each topic but the pieces: its name, the other words that ask for it, and what it says.
const TOPICS: [(&str, &[&str], &str); 25] = [
    (
        "setup",
        &["board", "start", "turn", "set up"],
        "Each player has a light square in the right-hand corner. The rooks stand in the corners, \
         then come the knights and the bishops. The queen stands on her own colour with the king \
         beside her, and the pawns stand in front. White moves first, and then you take turns. \
         You may never skip a turn.",
    ),
    (
        "capturing",
        &["captur", "take", "taking", "jump"],
        "You capture by moving onto an enemy piece's square, and that piece leaves the board. You \
         never have to capture, and you can't take your own pieces. Only a knight can jump over \
         others. Pawns capture diagonally, so anything straight ahead blocks them.",
    ),
    (
        "values",
        &["value", "worth", "point", "material"],
        "A pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9. The points help you judge \
         a trade, but only checkmate wins.",
    ),
    (
        "checkmate",
        &["mate", "win", "check mate", "lose"],
        "A king that is in check and has no way out is checkmated, and that side loses at once. \
         The king is never captured.",
    ),
    (
        "check",
        &[],
        "A king that is attacked is in check, and must get out at once. There are three ways: move \
         the king, block the attack or take the attacker. You may never put your own king in \
         check, so two kings never stand side by side.",
    ),
    (
        "castling",
        &["castl", "o o", "0 0"],
        "Castling moves the king two squares towards a rook, and puts that rook on the square that \
         the king crossed. It is written O-O on the king's side and O-O-O on the queen's. Neither \
         piece may ever have moved, and the squares between them must be empty. The king may not \
         be in check, cross an attacked square or land on one. The rook may be attacked, and an \
         earlier check does not matter.",
    ),
    (
        "en passant",
        &["passant", "enpassant", "ep", "e p"],
        "When a pawn advances two squares and lands beside yours, your pawn may capture it as if \
         it had advanced one: yours moves diagonally to the square that it skipped. You may do \
         this only on your very next move.",
    ),
    (
        "promotion",
        &["promot", "queening", "underpromot"],
        "A pawn that reaches the last rank must become a queen, rook, bishop or knight at once. \
         You may have two queens or more. Take a queen, unless that would be stalemate or a \
         knight would give a useful check.",
    ),
    (
        "stalemate",
        &["stale"],
        "A side that has no legal move and is not in check is stalemated. That is a draw, however \
         far behind it is. When you are winning, give check or leave the king a square.",
    ),
    (
        "repetition",
        &["repe", "threefold", "perpetual"],
        "The game is drawn when the same position comes up three times, with the same side to \
         move and the same rights to castle and capture. The times need not be in a row. Over the \
         board you have to claim this draw; here the game ends by itself.",
    ),
    (
        "fifty moves",
        &["fifty", "50"],
        "The game is drawn when each side has made fifty moves with no capture and no pawn move. \
         Over the board you have to claim this draw; here the game ends by itself.",
    ),
    (
        "insufficient material",
        &["insufficient", "dead"],
        "The game is drawn when neither side has the pieces to checkmate, as with a king and one \
         knight or bishop against a king.",
    ),
    (
        "draws",
        &["draw", "tie", "agree"],
        "In a draw nobody wins. It comes by stalemate, by repetition, after fifty moves with no \
         capture and no pawn move, by insufficient material, or when one player offers it and the \
         other agrees.",
    ),
    (
        "resigning",
        &["resign", "give up"],
        "You may give up at any time, and you then lose. But if the opponent has too few pieces \
         ever to checkmate you, it is a draw.",
    ),
    (
        "touch move",
        &["touch", "adjust", "j adoube"],
        "Over the board, you must move a piece of yours that you touch, and take one of the \
         opponent's, if that is legal. Once you let go, the move stands. Here you may take it back.",
    ),
    (
        "clock",
        &["time", "flag"],
        "In a timed game you lose when your time runs out, unless the opponent has too few pieces \
         ever to checkmate you. Here there is no clock.",
    ),
    (
        "notation",
        &["algebraic", "square", "writ", "typ"],
        "A square is a letter for its file and a number for its rank: a1 is at White's left. A \
         move is the piece's letter and the square, as in Nf3: K is the king, Q queen, R rook, B \
         bishop and N knight. A pawn has no letter. x is a capture, + check and # checkmate.",
    ),
    (
        "pin",
        &[],
        "A piece is pinned when it shields a bigger one from an attack. If it shields the king, it \
         may not leave that line at all.",
    ),
    ("fork", &[], "In a fork one piece attacks two at once, and only one of them can get away."),
    (
        "skewer",
        &[],
        "A skewer attacks a big piece that has another behind it. When the first moves away, the \
         second is taken.",
    ),
    (
        "discovered attack",
        &["discover"],
        "In a discovered attack one piece moves out of the way of another. Both can then attack \
         something, and the opponent has only one move to answer.",
    ),
    (
        "hanging piece",
        &["hang"],
        "A piece hangs when it is attacked and nothing guards it, so that it can be taken for free.",
    ),
    (
        "back rank",
        &[],
        "A king behind its own unmoved pawns can be checkmated by a rook or queen on the last \
         rank. Move one of those pawns in good time, to give the king a way out.",
    ),
    (
        "passed pawn",
        &[],
        "A pawn is passed when no enemy pawn can block it or take it on its way to the last rank.",
    ),
    (
        "blunder",
        &["mistake", "inaccura"],
        "A blunder is a move that throws away much of your chance to win. A mistake costs less, \
         and an inaccuracy less again. They are written ??, ? and ?! after the move.",
    ),
];

/// The name of every topic.
pub fn topics() -> impl Iterator<Item = &'static str> {
    TOPICS.into_iter().map(|(name, ..)| name).chain(Role::ALL.map(role_name))
}

/// The rule that a word or a question asks for. A topic's own name counts before its other words.
pub fn about(question: &str) -> Option<String> {
    let lower = question.to_lowercase().replace("check mate", "checkmate");
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let text = format!(" {}", words.join(" "));
    let has = |start: &&str| text.contains(&format!(" {start}"));
    let by_name = TOPICS.iter().find(|(name, ..)| has(name));
    let by_word = || TOPICS.iter().rev().find(|(_, words, _)| words.iter().any(has));
    let topic = by_name.or_else(by_word).map(|(.., text)| (*text).to_owned());
    topic.or_else(|| Role::ALL.into_iter().find(|&role| has(&role_name(role))).map(piece))
}

/// How a piece moves, and what it is worth.
pub fn piece(role: Role) -> String {
    match tactics::value(role) {
        0 => how_it_moves(role).to_owned(),
        points => format!("{} It is worth {points}.", how_it_moves(role)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_topic_answers_to_its_name() {
        for (name, _, text) in TOPICS {
            assert_eq!(about(name).as_deref(), Some(text));
        }
    }

    #[test]
    fn a_question_finds_its_topic() {
        for (question, topic) in [
            ("how do I castle?", "castling"),
            ("castle queenside", "castling"),
            ("O-O", "castling"),
            ("En-Passant", "en passant"),
            ("the 50 move rule", "fifty moves"),
            ("check mate", "checkmate"),
            ("how do knights move", "knight"),
            ("promote a pawn", "promotion"),
        ] {
            assert_eq!(about(question), Some(about(topic).unwrap()), "{question}");
        }
        assert_eq!(about("offside"), None);
    }
}
