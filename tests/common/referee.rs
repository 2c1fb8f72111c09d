//! Reads a search's lines, and checks all that `fastchess -strict -check-mate-pvs` does.

use std::collections::HashMap;

use shakmaty::fen::{Epd, Fen};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, PositionError};

const COUNTERS: [&str; 8] =
    ["depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"];

/// A scored `info` line.
#[derive(Clone, Debug, Default)]
pub struct Info {
    counters: HashMap<String, u64>,
    /// Such as `cp 12` or `mate -3`.
    pub score: String,
    pub is_bound: bool,
    pub wdl: Option<[u32; 3]>,
    pub pv: Vec<String>,
}

impl Info {
    fn parse(line: &str) -> Self {
        let mut info = Self::default();
        let mut words = line.strip_prefix("info ").unwrap().split(' ');
        while let Some(word) = words.next() {
            let mut next = || words.next().unwrap_or_else(|| panic!("cut short: {line}"));
            match word {
                "score" => info.score = format!("{} {}", next(), next().parse::<i32>().unwrap()),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "wdl" => info.wdl = Some([(); 3].map(|()| next().parse().unwrap())),
                "pv" => info.pv = words.by_ref().map(String::from).collect(),
                _ => assert_eq!(info.counters.insert(word.into(), next().parse().unwrap()), None),
            }
        }
        assert!(COUNTERS.iter().all(|name| info.counters.contains_key(*name)), "{line}");
        assert_eq!(info.counters.len(), COUNTERS.len(), "{line}");
        info
    }

    /// The number after a word such as `depth` or `nodes`.
    pub fn get(&self, counter: &str) -> u64 {
        self.counters[counter]
    }

    /// The score, unless it is a mate.
    pub fn centipawns(&self) -> Option<i32> {
        self.score.strip_prefix("cp ")?.parse().ok()
    }
}

/// All that the engine said in one search.
#[derive(Debug)]
pub struct Answer {
    /// `None` for no move.
    pub best: Option<String>,
    pub ponder: Option<String>,
    pub infos: Vec<Info>,
    pub messages: Vec<String>,
}

impl Answer {
    /// The move, which there must be.
    pub fn played(&self) -> &str {
        self.best.as_deref().unwrap_or_else(|| panic!("no move: {self:#?}"))
    }

    /// The lines of the last report, best first.
    pub fn last_lines(&self) -> &[Info] {
        let first = self.infos.iter().rposition(|info| info.get("multipv") == 1);
        &self.infos[first.expect("a scored line comes before bestmove")..]
    }

    /// The last `multipv 1` line.
    pub fn last(&self) -> &Info {
        &self.last_lines()[0]
    }
}

/// A game, followed by the rules alone.
#[derive(Clone)]
pub struct Referee {
    pub position: Chess,
    mode: CastlingMode,
    seen: HashMap<Epd, u32>,
    repeated_thrice: bool,
}

impl Referee {
    /// The game at `startpos` or a FEN, with or without `moves ...` after it.
    pub fn new(position: &str, chess960: bool) -> Self {
        let mode = CastlingMode::from_chess960(chess960);
        let (start, moves) = position.split_once(" moves ").unwrap_or((position, ""));
        let position = match start {
            "startpos" => Chess::new(),
            fen => (fen.parse::<Fen>().unwrap().into_position(mode))
                .or_else(PositionError::ignore_invalid_castling_rights)
                .or_else(PositionError::ignore_invalid_ep_square)
                .or_else(PositionError::ignore_too_much_material)
                .unwrap(),
        };
        let mut referee = Self { position, mode, seen: HashMap::new(), repeated_thrice: false };
        referee.count_position();
        moves.split_whitespace().for_each(|word| referee.play(word));
        referee
    }

    /// Plays a move, which must be legal and written in this game's notation.
    pub fn play(&mut self, word: &str) {
        let mv = word.parse::<UciMove>().unwrap().to_move(&self.position);
        let mv = mv.unwrap_or_else(|_| panic!("{word} is illegal"));
        assert_eq!(mv.to_uci(self.mode).to_string(), word);
        self.position.play_unchecked(mv);
        self.count_position();
    }

    fn count_position(&mut self) {
        let times = self.seen.entry(Epd::from_position(&self.position, EnPassantMode::Legal));
        self.repeated_thrice = *times.and_modify(|n| *n += 1).or_insert(1) >= 3;
    }

    pub fn is_over(&self) -> bool {
        self.repeated_thrice || self.position.halfmoves() >= 100 || self.position.is_game_over()
    }

    /// Checks the lines of one search in this position, of which the last is `bestmove`.
    pub fn judge(&self, lines: &[String]) -> Answer {
        let (last, earlier) = lines.split_last().unwrap();
        let (best, ponder) = match last.split(' ').collect::<Vec<_>>()[..] {
            ["bestmove", "(none)"] => (None, None),
            ["bestmove", best] => (Some(best.into()), None),
            ["bestmove", best, "ponder", reply] => (Some(best.into()), Some(reply.into())),
            _ => panic!("malformed: {last}"),
        };
        let mut answer = Answer { best, ponder, infos: Vec::new(), messages: Vec::new() };
        for line in earlier {
            if let Some(message) = line.strip_prefix("info string ") {
                answer.messages.push(message.into());
            } else if !line.contains(" currmove ") {
                let info = Info::parse(line);
                self.check_pv(&info, line);
                answer.infos.push(info);
            }
        }
        let pv = &answer.last().pv;
        assert_eq!((pv.first(), pv.get(1)), (answer.best.as_ref(), answer.ponder.as_ref()));
        answer
    }

    fn check_pv(&self, info: &Info, line: &str) {
        let mut game = self.clone();
        for (ply, word) in info.pv.iter().enumerate() {
            // A draw that nobody has claimed does not excuse the engine from moving.
            assert!(ply == 0 || !game.is_over(), "the PV runs past the end of the game: {line}");
            game.play(word);
        }
        if let Some(moves) = info.score.strip_prefix("mate ").filter(|_| !info.is_bound) {
            let moves: i64 = moves.parse().unwrap();
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            assert_eq!(info.pv.len() as i64, plies, "the PV is not as long as the mate: {line}");
            assert!(game.position.is_checkmate(), "the PV does not end in mate: {line}");
        }
    }
}
