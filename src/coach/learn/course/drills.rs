//! The endings that every player has to be able to win.

use crate::coach::learn::drill::Aim;
use crate::coach::learn::lesson::Start::Fen;
use crate::coach::learn::lesson::Task::Drill;
use crate::coach::learn::lesson::{Lesson, Step};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        id: "two-rooks",
        title: "Mate with two rooks",
        summary: "Walk the king up the ladder.",
        piece: "rook",
        lists_moves: true,
        steps: &[Step {
            says: "Checkmate the king. Let one rook guard a row, and give check on the next \
                       row with the other. When the king comes near a rook, slide it far away.",
            from: Fen("8/8/8/4k3/8/8/8/R3K2R w - -"),
            task: Drill(Aim::Mate),
            done: "Checkmate! Row by row, like climbing a ladder.",
        }],
    },
    Lesson {
        id: "queen-mate",
        title: "Mate with the queen",
        summary: "Box him in, then bring your king.",
        piece: "queen",
        lists_moves: true,
        steps: &[Step {
            says: "Checkmate the king. Keep your queen a knight's move away from him until \
                       he is on the edge. Leave him two squares, and bring your own king up to \
                       help.",
            from: Fen("8/8/8/4k3/8/8/8/3QK3 w - -"),
            task: Drill(Aim::Mate),
            done: "Checkmate! Now an extra queen will always win you the game.",
        }],
    },
    Lesson {
        id: "rook-mate",
        title: "Mate with one rook",
        summary: "King and rook work together.",
        piece: "rook",
        lists_moves: true,
        steps: &[Step {
            says: "Checkmate the king. Fence him in with your rook, and bring your king \
                       close. When the kings face each other, a check pushes him back a row.",
            from: Fen("8/8/8/4k3/8/8/8/R3K3 w - -"),
            task: Drill(Aim::Mate),
            done: "Checkmate! That is the hardest of the basic mates.",
        }],
    },
    Lesson {
        id: "pawn-ending",
        title: "Promote a pawn",
        summary: "The king leads the way.",
        piece: "pawn",
        lists_moves: true,
        steps: &[Step {
            says: "Get your pawn safely to the far side. Walk your king in front of it, and \
                       make the black king give way before you push the pawn.",
            from: Fen("4k3/8/8/8/8/4K3/4P3/8 w - -"),
            task: Drill(Aim::Promotion),
            done: "Promoted, and Black can't take it. One extra pawn can win a game.",
        }],
    },
];
