//! Castling, en passant and promotion.

use shakmaty::Square::*;

use crate::coach::learn::goal::Goal::OneOf;
use crate::coach::learn::lesson::Start::{After, Fen, Opening};
use crate::coach::learn::lesson::Task::{Play, Try};
use crate::coach::learn::lesson::{Lesson, Step};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        id: "castling",
        title: "Castling",
        summary: "King and rook move together.",
        piece: "rook",
        lists_moves: false,
        steps: &[
            Step {
                says: "Once in a game, your king and a rook can move together. Move the king two \
                       squares towards the rook on the right.",
                from: Opening("e4 e5 Nf3 Nc6 Bc4 Bc5"),
                task: Play(OneOf("O-O"), "Move the king two squares to the right, from e1 to g1."),
                done: "You have castled. The rook hopped over, and your king is safe behind his \
                       pawns.",
            },
            Step {
                says: "It works on the queen's side too. Move the king two squares to the left.",
                from: Opening("d4 d5 Nc3 Nf6 Bf4 Bf5 Qd2 e6"),
                task: Play(OneOf("O-O-O"), "Move the king two squares to the left, from e1 to c1."),
                done: "The king always goes two squares, and the rook lands on the one that he \
                       crossed.",
            },
        ],
    },
    Lesson {
        id: "no-castling",
        title: "When you can't castle",
        summary: "Six things that forbid it.",
        piece: "king",
        lists_moves: false,
        steps: &[
            Step {
                says: "Six things forbid castling. Try to castle here, by moving the king to the \
                       star, and see the first.",
                from: Opening("e4 e5 Nf3 Nc6"),
                task: Try(E1, G1),
                done: "The way must be clear.",
            },
            Step {
                says: "Your king stepped aside earlier, and came back. Try to castle.",
                from: After("4k3/pppp4/8/8/8/8/5PPP/4K2R w K -", "Kf1 a6 Ke1 a5"),
                task: Try(E1, G1),
                done: "A king that has moved can never castle.",
            },
            Step {
                says: "This time it was the right-hand rook that moved and came back. Try to \
                       castle with it.",
                from: After("4k3/pppp4/8/8/8/8/P6P/R3K2R w KQ -", "Rg1 a6 Rh1 a5"),
                task: Try(E1, G1),
                done: "The other rook still can.",
            },
            Step {
                says: "You are in check. Try to castle out of it.",
                from: Fen("4r1k1/5ppp/8/8/8/8/5PPP/4K2R w K -"),
                task: Try(E1, G1),
                done: "After blocking a check, you may castle later.",
            },
            Step {
                says: "Look at the black bishop, and try to castle.",
                from: Fen("6k1/5ppp/8/8/2b5/8/5PPP/4K2R w K -"),
                task: Try(E1, G1),
                done: "He may not pass through check.",
            },
            Step {
                says: "The bishop is on another diagonal now. Try once more.",
                from: Fen("6k1/5ppp/8/2b5/8/8/6PP/4K2R w K -"),
                task: Try(E1, G1),
                done: "No move may put your own king in check.",
            },
            Step {
                says: "Here you can castle on only one side. Find it.",
                from: Fen("6k1/5ppp/8/8/2b5/8/PPP2PPP/R3K2R w KQ -"),
                task: Play(
                    OneOf("O-O-O"),
                    "Castle on the side where the bishop attacks none of the king's squares.",
                ),
                done: "Right. Never out of check, through check or into check.",
            },
        ],
    },
    Lesson {
        id: "en-passant",
        title: "En passant",
        summary: "Catch a pawn as it runs past.",
        piece: "pawn",
        lists_moves: false,
        steps: &[
            Step {
                says: "The black pawn has just jumped two squares, past yours. You may take it \
                       as if it had moved only one. Move your pawn diagonally to d6.",
                from: After("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d5"),
                task: Play(
                    OneOf("exd6"),
                    "Move your pawn to the empty square behind the black pawn.",
                ),
                done: "That is en passant, French for 'in passing'.",
            },
            Step {
                says: "This time, both kings have moved since the pawn jumped. Try the same \
                       capture.",
                from: After("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 Kf1 Kf8"),
                task: Try(E5, D6),
                done: "It is now or never.",
            },
        ],
    },
    Lesson {
        id: "promotion",
        title: "Promotion",
        summary: "A pawn becomes a queen, or not.",
        piece: "queen",
        lists_moves: false,
        steps: &[
            Step {
                says: "A pawn that reaches the far side becomes a queen, rook, bishop or knight. \
                       Move yours up, and choose a queen.",
                from: Fen("8/1P6/8/8/8/5k2/8/7K w - -"),
                task: Play(OneOf("b8=Q"), "Move the pawn to the top row, and choose the queen."),
                done: "A new queen! You may do this even while you still have your first.",
            },
            Step {
                says: "A queen is nearly always best, but here she would leave Black with no \
                       move: stalemate. Choose the next strongest piece.",
                from: Fen("8/5P1k/5K2/8/8/8/8/8 w - -"),
                task: Play(OneOf("f8=R"), "Promote to a rook."),
                done: "Black can still move, and your rook will soon give checkmate.",
            },
            Step {
                says: "One piece would give check and attack the black queen at the same time. \
                       Promote to it.",
                from: Fen("8/2q1P1k1/8/8/8/8/P7/7K w - -"),
                task: Play(OneOf("e8=N+"), "Which piece moves in a way that a queen can't?"),
                done: "An attack on two pieces at once is a fork. The king must move, and then \
                       you take the queen.",
            },
        ],
    },
];
