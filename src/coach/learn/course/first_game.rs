//! Reading a move list, and starting a game.

use crate::coach::learn::goal::Goal::OneOf;
use crate::coach::learn::lesson::Start::Opening;
use crate::coach::learn::lesson::Task::Play;
use crate::coach::learn::lesson::{Lesson, Step};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        id: "notation",
        title: "Reading moves",
        summary: "What e4, Nf3 and O-O mean.",
        piece: "knight",
        lists_moves: true,
        steps: &[
            Step {
                says: "Games are written down as a list of moves. A square by itself means that \
                       a pawn goes there. Play e4.",
                from: Opening(""),
                task: Play(OneOf("e4"), "Move the pawn in front of your king two squares."),
                done: "The list now says 1. e4. Each numbered row holds White's move and then \
                       Black's.",
            },
            Step {
                says: "Other pieces have a capital letter: K for king, Q queen, R rook, B bishop \
                       and N knight. Play Nf3.",
                from: Opening("e4 e5"),
                task: Play(OneOf("Nf3"), "Move a knight to f3."),
                done: "Nf3: knight to f3. It has N because the king took the K.",
            },
            Step {
                says: "An x means a capture. Play Nxd4.",
                from: Opening("e4 e5 Nf3 d6 d4 exd4"),
                task: Play(OneOf("Nxd4"), "Take the pawn on d4 with your knight."),
                done: "Black's exd4 was a capture too: a pawn from column e took on d4.",
            },
            Step {
                says: "A + means check, and a # means checkmate. Play Bb5+.",
                from: Opening("e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6"),
                task: Play(OneOf("Bb5+"), "Move a bishop to b5."),
                done: "Bishop to b5, check.",
            },
            Step {
                says: "O-O means castling on the king's side, and O-O-O on the queen's. Play O-O.",
                from: Opening("e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6 Bb5+ Bd7"),
                task: Play(OneOf("O-O"), "Move your king two squares to the right."),
                done: "Now you can read a game. In a review, ! marks a good move and ? a mistake.",
            },
        ],
    },
    Lesson {
        id: "opening",
        title: "How to start a game",
        summary: "Centre, pieces, king.",
        piece: "pawn",
        lists_moves: true,
        steps: &[
            Step {
                says: "Pieces are strongest in the centre. Start by moving one of your two \
                       middle pawns two squares.",
                from: Opening(""),
                task: Play(
                    OneOf("e4 d4"),
                    "Move the pawn in front of your king or your queen two squares.",
                ),
                done: "That takes a share of the centre, and opens a way for a bishop.",
            },
            Step {
                says: "Next, bring out your knights and bishops. Move a knight towards the \
                       centre.",
                from: Opening("e4 e5"),
                task: Play(OneOf("Nf3 Nc3"), "A knight does most on f3 or c3."),
                done: "Good. From the edge, a knight would reach only half as many squares.",
            },
            Step {
                says: "Bring out a new piece with each move, and leave the queen at home for \
                       now. Move the bishop beside your king to a busy square.",
                from: Opening("e4 e5 Nf3 Nc6"),
                task: Play(OneOf("Bc4 Bb5"), "The bishop does most on c4 or b5."),
                done: "Now nothing stands between your king and the rook.",
            },
            Step {
                says: "Get your king to safety early. Castle.",
                from: Opening("e4 e5 Nf3 Nc6 Bc4 Bc5"),
                task: Play(OneOf("O-O"), "Move your king two squares to the right."),
                done: "Centre, pieces, king: that is a good start to any game.",
            },
            Step {
                says: "Always ask what your opponent's last move attacks. The knight wants your \
                       pawn on e4. Guard that pawn.",
                from: Opening("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6"),
                task: Play(
                    OneOf("d3 Nc3 Re1 Qe2 Qe1 Bd3 Bd5 Ng5"),
                    "Make a move that would let you take back on e4.",
                ),
                done: "You know all that you need. You are ready for a real game!",
            },
        ],
    },
];
