//! The ideas that the explainer knows, and what a pupil would practise to master each.

use serde::Serialize;

/// How a side gets somewhere, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    Mate,
    /// Takes a piece that nothing guards.
    HangingPiece,
    /// Takes a guarded piece at a profit.
    WinningTrade,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    RemovedDefender,
    Promotion,
    /// Wins material by none of the above.
    Material,
    PerpetualCheck,
    PassedPawn,
    OpenKing,
    NoCastling,
    KingHunt,
    MateThreat,
    /// Attacks two pieces, though both can be saved.
    DoubleAttack,
    /// Pins a piece or attacks a pinned one, though it can be saved.
    PinThreat,
    OpenFile,
    SeventhRank,
    QueenTrade,
    Tempo,
    DoubledPawns,
    Castling,
}

impl Idea {
    /// Its part in the fixed names that programs read, as in `missed_fork`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mate => "mate",
            Self::HangingPiece | Self::WinningTrade => "capture",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discovered_attack",
            Self::TrappedPiece => "trapped_piece",
            Self::RemovedDefender => "removed_defender",
            Self::Promotion => "promotion",
            Self::Material => "material",
            Self::PerpetualCheck => "perpetual_check",
            Self::PassedPawn => "passed_pawn",
            Self::OpenKing => "open_king",
            Self::NoCastling => "no_castling",
            Self::KingHunt => "king_hunt",
            Self::MateThreat => "mate_threat",
            Self::DoubleAttack => "double_attack",
            Self::PinThreat => "pin_threat",
            Self::OpenFile => "open_file",
            Self::SeventhRank => "seventh_rank",
            Self::QueenTrade => "queen_trade",
            Self::Tempo => "tempo",
            Self::DoubledPawns => "doubled_pawns",
            Self::Castling => "castling",
        }
    }

    /// What to look for, with no piece and no square named.
    pub fn clue(self) -> &'static str {
        match self {
            Self::Mate => "You can force checkmate. Look at checks, and at the king's ways out.",
            Self::HangingPiece => "There is a piece to take that nothing guards.",
            Self::WinningTrade => "There is a capture that wins more than it gives.",
            Self::Fork => "Look for a fork: one piece that attacks two at once.",
            Self::Pin => "Look for a pin: a piece that can't move, as a bigger one is behind it.",
            Self::Skewer => "Look for a skewer: attack a big piece, and take the one behind it.",
            Self::DiscoveredAttack => {
                "Look for a discovered attack: move one piece out of the way of another."
            }
            Self::TrappedPiece => "One of the enemy's pieces is short of safe squares.",
            Self::RemovedDefender => "Look for a defender that you can take or lure away.",
            Self::Promotion | Self::PassedPawn => "Think about which pawn could become a queen.",
            Self::Material => "You can win material. Look at every check, capture and threat.",
            Self::PerpetualCheck => "You can save the game with checks.",
            Self::OpenKing | Self::NoCastling | Self::KingHunt | Self::MateThreat => {
                "Go after the enemy king."
            }
            Self::DoubleAttack => "Look for a move that attacks two things at once.",
            Self::PinThreat => "Look for a piece to pin, or for one that is pinned already.",
            Self::OpenFile | Self::SeventhRank => "Find a rook a better square.",
            Self::QueenTrade => "You are ahead, so trades help you.",
            Self::Tempo => "Gain time by attacking a piece.",
            Self::DoubledPawns => "You can spoil the enemy's pawns.",
            Self::Castling => "Think about your king's safety.",
        }
    }

    /// Whether it is one of the named tactics, which take some finding.
    pub fn is_tactic(self) -> bool {
        (Self::Fork..=Self::RemovedDefender).contains(&self)
    }

    /// What to practise, so as not to fall for it.
    pub fn topic(self) -> Topic {
        match self {
            Self::Mate => Topic::MateThreats,
            Self::HangingPiece => Topic::HangingPieces,
            Self::WinningTrade | Self::QueenTrade => Topic::Trades,
            Self::Fork | Self::DoubleAttack => Topic::Forks,
            Self::Pin
            | Self::PinThreat
            | Self::Skewer
            | Self::DiscoveredAttack
            | Self::TrappedPiece
            | Self::RemovedDefender => Topic::Tactics,
            Self::Material => Topic::Calculation,
            Self::Promotion | Self::PassedPawn | Self::DoubledPawns => Topic::Pawns,
            Self::Tempo | Self::SeventhRank => Topic::Activity,
            Self::PerpetualCheck
            | Self::OpenKing
            | Self::NoCastling
            | Self::KingHunt
            | Self::MateThreat
            | Self::OpenFile
            | Self::Castling => Topic::KingSafety,
        }
    }

    /// What to practise, so as not to miss it.
    pub fn topic_if_missed(self) -> Topic {
        match self {
            Self::Mate => Topic::Mates,
            Self::HangingPiece | Self::WinningTrade => Topic::FreePieces,
            _ => self.topic(),
        }
    }
}

/// A kind of error, as a teacher would group them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    HangingPieces,
    FreePieces,
    Trades,
    Mates,
    MateThreats,
    Forks,
    Tactics,
    Calculation,
    KingSafety,
    Pawns,
    Activity,
    Endings,
}

impl Topic {
    /// A heading for errors of this kind.
    pub fn title(self) -> &'static str {
        match self {
            Self::HangingPieces => "Pieces left hanging",
            Self::FreePieces => "Captures missed",
            Self::Trades => "Losing trades",
            Self::Mates => "Mates missed",
            Self::MateThreats => "Mates allowed",
            Self::Forks => "Forks",
            Self::Tactics => "Pins, skewers and other tactics",
            Self::Calculation => "Pawns and longer exchanges",
            Self::KingSafety => "King safety",
            Self::Pawns => "Passed and weak pawns",
            Self::Activity => "Lost time and idle pieces",
            Self::Endings => "Endings and draws",
        }
    }

    /// How to get better at it.
    pub fn practice(self) -> &'static str {
        match self {
            Self::HangingPieces => {
                "Before each move, ask what can take the piece where it lands, and what it stops \
                 guarding."
            }
            Self::FreePieces => {
                "After each of the opponent's moves, look at everything you can take."
            }
            Self::Trades => {
                "Count attackers and defenders, and add up what each side takes, before a trade."
            }
            Self::Mates => "Solve mates in one and two, and look at every check before you move.",
            Self::MateThreats => {
                "Before each move, look at every check that the opponent will have."
            }
            Self::Forks => {
                "Solve fork puzzles, and watch for two unguarded pieces that one move can attack."
            }
            Self::Tactics => {
                "Solve puzzles on pins, skewers and discovered attacks, and notice pieces on one line."
            }
            Self::Calculation => {
                "Play each run of checks and captures to its end in your head, and then count."
            }
            Self::KingSafety => "Castle early, and leave the pawns in front of your king at home.",
            Self::Pawns => "Push your passed pawns, and block the opponent's before they get far.",
            Self::Activity => {
                "Put pieces where they can't be chased, and give your rooks open lines."
            }
            Self::Endings => {
                "Practise the basic mates and king and pawn endings, and look out for stalemate."
            }
        }
    }
}
