//! Reading a move list, the coach's words, and starting a game.

use crate::coach::learn::goal::Goal::{OneOf, Safety};
use crate::coach::learn::lesson::Start::{Fen, Opening};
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
                       Black's. By itself, Black's move is written 1... e5.",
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
        id: "words",
        title: "The coach's words",
        summary: "Hanging, trade, blunder and more.",
        piece: "bishop",
        lists_moves: false,
        steps: &[
            Step {
                says: "A piece is hanging if it can be taken for free. Black has left one \
                       hanging. Take it.",
                from: Fen("6k1/5pp1/7p/3n4/8/1B5P/5PP1/6K1 w - -"),
                task: Play(OneOf("Bxd5"), "Your bishop can take the knight."),
                done: "Pieces and pawns are called material, and you have just won some.",
            },
            Step {
                says: "In a trade, you take and are taken back. It is a good one if you get more \
                       than you give. Trade your knight, worth 3, for a rook, worth 5.",
                from: Fen("6k1/5pp1/4r2p/8/3N4/7P/5PP1/R5K1 w - -"),
                task: Play(OneOf("Nxe6"), "Take the rook with your knight."),
                done: "The pawn can take back, but you still gain 2.",
            },
            Step {
                says: "A threat is what your opponent wants to do next. Black threatens to take \
                       your queen. Save her.",
                from: Fen("6k1/5pp1/2n4p/8/3Q4/7P/5PP1/6K1 w - -"),
                task: Play(Safety, "Put the queen where nothing can take her."),
                done: "Leaving her there would have been a blunder: a very bad mistake.",
            },
            Step {
                says: "Mate in 2 means that your second move will be checkmate, whatever Black \
                       does. Start it: give check with the front rook.",
                from: Fen("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -"),
                task: Play(OneOf("Re8+"), "Move the front rook to the top row."),
                done: "Black has to take it, and your other rook takes back with checkmate. Such \
                       a run of moves is called a line.",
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
                task: Play(
                    OneOf("Nf3 Nc3"),
                    "That is allowed, but a knight does most on f3 or c3.",
                ),
                done: "Good. From the edge, a knight would reach only half as many squares.",
            },
            Step {
                says: "Bring out a new piece with each move, and leave the queen at home for \
                       now. Move the bishop beside your king to a busy square.",
                from: Opening("e4 e5 Nf3 Nc6"),
                task: Play(
                    OneOf("Bc4 Bb5"),
                    "That is allowed, but the bishop does most on c4 or b5.",
                ),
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
