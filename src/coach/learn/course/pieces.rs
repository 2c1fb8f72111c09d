//! The board, how each piece moves, and what it is worth.

use shakmaty::Square::*;

use crate::coach::learn::goal::Goal::{OneOf, Safety};
use crate::coach::learn::lesson::Start::Fen;
use crate::coach::learn::lesson::Task::{Collect, Play, SetUp, Tap, Try};
use crate::coach::learn::lesson::{Lesson, Step};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        id: "board",
        title: "The board",
        summary: "Find any square by its name.",
        piece: "pawn",
        lists_moves: false,
        steps: &[
            Step {
                says: "Two players, White and Black, each try to catch the other's king. The \
                       board has 64 squares, with a light one in the corner by each player's \
                       right hand. Tap yours.",
                from: Fen("8/8/8/8/8/8/8/8"),
                task: Tap(H1, "You sit at the bottom, so look at the bottom right."),
                done: "Yes. Light on the right: that is how to put a board down.",
            },
            Step {
                says: "Each column has a letter, and each row a number. Together they name a \
                       square. Tap e4.",
                from: Fen("8/8/8/8/8/8/8/8"),
                task: Tap(E4, "Find e along the bottom, and go up to row 4."),
                done: "That is e4. Players call the columns files, and the rows ranks.",
            },
            Step {
                says: "One more. Tap c7.",
                from: Fen("8/8/8/8/8/8/8/8"),
                task: Tap(C7, "Find c along the bottom, and go up to row 7."),
                done: "Right. Now you can find any square that the coach names.",
            },
        ],
    },
    Lesson {
        id: "setup",
        title: "Setting up",
        summary: "Put each piece where it starts.",
        piece: "rook",
        lists_moves: false,
        steps: &[
            Step {
                says: "The two rooks look like towers, and start in the corners. Drag each one \
                       there, or tap it and then tap its square.",
                from: Fen("rnbqkbnr/pppppppp/8/8/2R2R2/8/PPPPPPPP/1NBQKBN1"),
                task: SetUp("The rooks go in the two corners nearest to you."),
                done: "Good. The eight small pieces in front of them are the pawns.",
            },
            Step {
                says: "The knights are the horses, and stand next to the rooks. The bishops, \
                       with the pointed hats, stand next to the knights. Put all four in place.",
                from: Fen("rnbqkbnr/pppppppp/8/8/1B1NN1B1/8/PPPPPPPP/R2QK2R"),
                task: SetUp("From each corner it goes rook, knight, bishop. Copy Black."),
                done: "That leaves two squares in the middle.",
            },
            Step {
                says: "The queen wears a spiky crown, and starts on her own colour. The king, \
                       with the cross, stands beside her. Put them in place.",
                from: Fen("rnbqkbnr/pppppppp/8/8/2K2Q2/8/PPPPPPPP/RNB2BNR"),
                task: SetUp("The white queen goes on the light square, facing the black queen."),
                done: "The board is ready. White moves first. Then you take turns, one move \
                       each, and nobody may skip a turn.",
            },
        ],
    },
    Lesson {
        id: "rook",
        title: "The rook",
        summary: "Straight lines, as far as it likes.",
        piece: "rook",
        lists_moves: false,
        steps: &[
            Step {
                says: "A rook moves in a straight line: up, down or sideways, as far as it \
                       likes. Land on each star.",
                from: Fen("8/8/8/8/8/8/1R6/8"),
                task: Collect(&[B6, G6, G3]),
                done: "Well done. A rook can cross the whole board in one move.",
            },
            Step {
                says: "A rook can't jump over other pieces. Find a way round your pawn to the \
                       star.",
                from: Fen("8/8/8/8/3P4/8/8/3R4"),
                task: Collect(&[D7]),
                done: "That's it. Rooks are at their best on lines with no pawns in the way.",
            },
        ],
    },
    Lesson {
        id: "bishop",
        title: "The bishop",
        summary: "Diagonals, always on one colour.",
        piece: "bishop",
        lists_moves: false,
        steps: &[
            Step {
                says: "A bishop moves along the slanting lines, called diagonals, as far as it \
                       likes. Land on each star.",
                from: Fen("8/8/8/8/8/8/8/2B5"),
                task: Collect(&[G5, D8, A5]),
                done: "Did you notice? It stayed on the dark squares all the time.",
            },
            Step {
                says: "You have one bishop for the dark squares and one for the light. Use both \
                       to reach the stars.",
                from: Fen("8/8/8/8/8/8/8/2B2B2"),
                task: Collect(&[F4, B5, D7]),
                done: "Together, the two bishops can reach every square.",
            },
        ],
    },
    Lesson {
        id: "queen",
        title: "The queen",
        summary: "A rook and a bishop in one.",
        piece: "queen",
        lists_moves: false,
        steps: &[
            Step {
                says: "The queen moves like a rook or like a bishop: in any one straight line, \
                       as far as she likes. Land on each star.",
                from: Fen("8/8/8/8/8/8/8/3Q4"),
                task: Collect(&[D5, G8, G2, B7]),
                done: "She is your strongest piece, so look after her.",
            },
            Step {
                says: "Even the queen can't jump. Find her way out to the star.",
                from: Fen("8/8/8/8/8/8/2PP4/3Q4"),
                task: Collect(&[D5]),
                done: "Good. At the start of a game, a pawn has to move before she can get out.",
            },
        ],
    },
    Lesson {
        id: "king",
        title: "The king",
        summary: "One step at a time.",
        piece: "king",
        lists_moves: false,
        steps: &[Step {
            says: "The king moves one square in any direction. Walk him to each star.",
            from: Fen("8/8/8/8/8/8/8/4K3"),
            task: Collect(&[E2, F3, G3]),
            done: "He is slow, but he matters most: if your king is attacked and can't escape, \
                   you lose the game.",
        }],
    },
    Lesson {
        id: "knight",
        title: "The knight",
        summary: "The only piece that jumps.",
        piece: "knight",
        lists_moves: false,
        steps: &[
            Step {
                says: "A knight moves in an L: two squares one way, then one to the side. Tap it \
                       to see where it can go, and land on each star.",
                from: Fen("8/8/8/8/8/8/8/1N6"),
                task: Collect(&[C3, E4, F6]),
                done: "Every knight move lands on the other colour.",
            },
            Step {
                says: "The knight is the only piece that jumps over others. Hop out to the stars.",
                from: Fen("8/8/8/8/8/8/4PPPP/6N1"),
                task: Collect(&[F3, E5]),
                done: "So a knight can come out before any pawn has moved.",
            },
            Step {
                says: "This star is close, but it takes two jumps. Can you find them?",
                from: Fen("8/8/8/8/3N4/8/8/8"),
                task: Collect(&[D6]),
                done: "Well found. Knights take practice, even for strong players.",
            },
        ],
    },
    Lesson {
        id: "pawn",
        title: "The pawn",
        summary: "Forwards only, and it takes on a slant.",
        piece: "pawn",
        lists_moves: false,
        steps: &[
            Step {
                says: "A pawn moves one square straight ahead, and never backwards. Move your \
                       pawn.",
                from: Fen("4k3/8/8/8/8/4P3/8/4K3 w - -"),
                task: Play(OneOf("e4"), "Move the pawn, not the king."),
                done: "One small step. Your pawns go up the board, and Black's come down.",
            },
            Step {
                says: "On its very first move, a pawn may go two squares. Try it.",
                from: Fen("4k3/8/8/8/8/8/3P4/4K3 w - -"),
                task: Play(OneOf("d4"), "Move the pawn two squares at once."),
                done: "From now on it goes one square at a time.",
            },
            Step {
                says: "What if something stands right in front of a pawn? Try to move yours \
                       forward, onto the black pawn.",
                from: Fen("4k3/8/8/4p3/4P3/8/8/4K3 w - -"),
                task: Try(E4, E5),
                done: "Both pawns are stuck.",
            },
            Step {
                says: "A pawn captures one square diagonally forward. Move yours onto the black \
                       pawn that it can take.",
                from: Fen("4k3/8/8/3pp3/4P3/8/8/4K3 w - -"),
                task: Play(OneOf("exd5"), "Move your pawn one square up and to the left."),
                done: "Captured! The black pawn leaves the board.",
            },
        ],
    },
    Lesson {
        id: "capturing",
        title: "Capturing",
        summary: "Take pieces, and know their worth.",
        piece: "queen",
        lists_moves: false,
        steps: &[
            Step {
                says: "To capture, move onto an enemy piece's square. Every piece but the pawn \
                       captures just as it moves. Take the knight.",
                from: Fen("6k1/8/8/2n5/8/8/8/2R3K1 w - -"),
                task: Play(OneOf("Rxc5"), "Move your rook up, onto the knight."),
                done: "The knight is gone for the rest of the game.",
            },
            Step {
                says: "A pawn is worth 1, a knight or bishop 3, a rook 5 and a queen 9. Your \
                       knight can take two pieces. Take the better one.",
                from: Fen("6k1/8/2r3p1/4N3/8/8/8/6K1 w - -"),
                task: Play(OneOf("Nxc6"), "The rook is worth 5, and the pawn only 1."),
                done: "A whole rook. With more pieces than your opponent, winning is much easier.",
            },
            Step {
                says: "Before you take, ask whether Black can take back. If so, the piece is \
                       guarded. Capture the piece that nothing guards.",
                from: Fen("6k1/8/2p5/3r4/b7/8/8/3Q2K1 w - -"),
                task: Play(OneOf("Qxa4"), "Look for the piece that no other piece protects."),
                done: "Right. A pawn guards the rook, so taking that would have cost your queen.",
            },
            Step {
                says: "Black can capture too. The pawn attacks your rook: it could take it \
                       next. Move the rook to a safe square.",
                from: Fen("6k1/8/8/4p3/3R4/8/8/6K1 w - -"),
                task: Play(Safety, "Put the rook where the pawn can't take it."),
                done: "Safe. After each of your opponent's moves, look at what it attacks.",
            },
        ],
    },
];
