//! Check, checkmate and the draws.

use shakmaty::Square::*;

use crate::chess::Ending;
use crate::coach::learn::goal::Goal::{self, Check, End, KingMove, OneOf};
use crate::coach::learn::lesson::Start::{After, Fen, Opening};
use crate::coach::learn::lesson::Task::{Play, Try};
use crate::coach::learn::lesson::{Lesson, Step};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        id: "check",
        title: "Check",
        summary: "Attack the king, and three ways out.",
        piece: "king",
        lists_moves: false,
        steps: &[
            Step {
                says: "An attack on the king is called check. Move your rook so that it attacks \
                       the black king.",
                from: Fen("4k3/8/8/8/8/8/8/R5K1 w - -"),
                task: Play(Check, "Put the rook on the king's row or column."),
                done: "Check! Black has to deal with that at once.",
            },
            Step {
                says: "Now you are in check, and you must get out of it. There are three ways. \
                       The first: move your king to a safe square.",
                from: Fen("4r1k1/8/8/8/8/8/8/4K3 w - -"),
                task: Play(KingMove, "Move the king."),
                done: "Safe. A king may never step onto a square that is attacked.",
            },
            Step {
                says: "The second way: block the check. Put a piece between the rook and your \
                       king.",
                from: Fen("4r1k1/8/8/8/8/8/3P1P2/3RKB2 w - -"),
                task: Play(OneOf("Be2"), "Put your bishop in the way."),
                done: "Blocked. Only a knight's check, or one from the next square, can never be \
                       blocked.",
            },
            Step {
                says: "The third way: capture the attacker.",
                from: Fen("4r1k1/8/8/1B6/8/8/8/4K3 w - -"),
                task: Play(
                    OneOf("Bxe8"),
                    "That stops the check, but your bishop can take the rook.",
                ),
                done: "Move, block or capture: look for all three whenever you are in check.",
            },
            Step {
                says: "You may never put your own king in check. Try to move your knight to the \
                       star.",
                from: Fen("4r1k1/8/8/8/8/8/4N3/4K3 w - -"),
                task: Try(E2, C3),
                done: "It has to stay and shield him.",
            },
        ],
    },
    Lesson {
        id: "checkmate",
        title: "Checkmate",
        summary: "The way to win.",
        piece: "queen",
        lists_moves: false,
        steps: &[
            Step {
                says: "A check with no way out is checkmate, or mate, and wins. The black king \
                       is shut in by his own pawns. Checkmate him.",
                from: Fen("6k1/5ppp/8/8/8/8/8/R5K1 w - -"),
                task: Play(Goal::MATE, "Give check along the top row."),
                done: "Checkmate! He can't move, block or capture. The king is never actually \
                       taken.",
            },
            Step {
                says: "Your king guards the squares in front of the black king. Give checkmate \
                       with the queen.",
                from: Fen("4k3/Q7/4K3/8/8/8/8/8 w - -"),
                task: Play(Goal::MATE, "Look for a check that leaves him no square."),
                done: "Checkmate. The queen needs a helper, and your king is a good one.",
            },
            Step {
                says: "One rook keeps the king on the top row. Give checkmate with the other.",
                from: Fen("4k3/R7/8/8/8/8/8/1R4K1 w - -"),
                task: Play(Goal::MATE, "Bring the lower rook to the top row."),
                done: "Checkmate. One rook gives check, and the other guards the way out.",
            },
            Step {
                says: "A game can end very early. Your queen and bishop both aim at one pawn \
                       beside the black king. Find the checkmate.",
                from: Opening("e4 e5 Bc4 Nc6 Qh5 Nf6"),
                task: Play(Goal::MATE, "Look at the pawn on f7."),
                done: "Checkmate: the bishop guards your queen. Watch out for this trick when \
                       others try it on you.",
            },
        ],
    },
    Lesson {
        id: "draws",
        title: "Stalemate and draws",
        summary: "The ways in which nobody wins.",
        piece: "king",
        lists_moves: false,
        steps: &[
            Step {
                says: "Not every game has a winner. Move your queen to g6, and see what happens.",
                from: Fen("7k/8/5K2/8/8/8/8/6Q1 w - -"),
                task: Play(OneOf("Qg6"), "Move the queen up to g6, beside your king."),
                done: "Stalemate! Black is not in check, but has no move that the rules allow. \
                       That is a draw: nobody wins, however far ahead you are.",
            },
            Step {
                says: "Here is the same position. This time, win it.",
                from: Fen("7k/8/5K2/8/8/8/8/6Q1 w - -"),
                task: Play(Goal::MATE, "Give a check that your king supports."),
                done: "Checkmate. When you are winning, give check or leave the king a square.",
            },
            Step {
                says: "It is also a draw when nobody has enough pieces left to checkmate. Take \
                       Black's last pawn.",
                from: Fen("8/8/4k3/8/8/3p4/3K4/8 w - -"),
                task: Play(End(Ending::InsufficientMaterial), "Take the pawn with your king."),
                done: "A draw. A king can't checkmate alone, or with just one bishop or knight.",
            },
            Step {
                says: "Black threatens checkmate, so you keep giving check. The queen has been \
                       to e8 twice already. Go there once more.",
                from: After(
                    "6k1/6p1/8/8/8/8/rr6/4Q2K w - -",
                    "Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8",
                ),
                task: Play(End(Ending::Repetition), "Give check on e8."),
                done: "The same position for the third time is a draw by repetition.",
            },
            Step {
                says: "Each side has made almost fifty moves with no capture and no pawn move. \
                       Make one more like that.",
                from: Fen("8/8/3k4/2r5/8/4R3/3K4/8 w - - 99 120"),
                task: Play(End(Ending::FiftyMoves), "Make any move."),
                done: "That is a draw by the fifty-move rule. The players may also simply agree \
                       to a draw.",
            },
        ],
    },
];
