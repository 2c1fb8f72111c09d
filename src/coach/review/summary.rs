//! What many games say about one player, in a space that does not grow with their number.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{Chess, Color, Position};

use super::findings::Review;
use super::main_line::known_tag;
use crate::chess::pgn::PgnGame;
use crate::chess::to_fen;
use crate::coach::explain::{Reason, Topic, sentence};
use crate::eval::chances::{self, Judgement};

/// The trend compares up to so many of the first games with as many of the last.
const TREND_GAMES: usize = 10;
/// It takes at least so many on each side, and a change of so many points to count as one.
const MIN_TREND_GAMES: usize = 2;
const TREND_POINTS: f64 = 3.0;
/// The opening lasts so many moves, and the endgame starts at so many pieces besides kings and pawns.
const OPENING_MOVES: u32 = 10;
const ENDGAME_PIECES: usize = 6;
/// How many things a pupil can practise at once.
const TO_PRACTISE: usize = 2;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    fn of(position: &Chess) -> Self {
        let board = position.board();
        if (board.occupied() ^ board.kings() ^ board.pawns()).count() <= ENDGAME_PIECES {
            Self::Endgame
        } else if position.fullmoves().get() <= OPENING_MOVES {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}

/// A player's moves in one phase.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PhaseErrors {
    pub moves: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// The costliest of the mistakes and blunders.
    pub example: Option<Example>,
}

/// A player's errors of one kind.
#[derive(Clone, Debug, Serialize)]
pub struct KindErrors {
    pub topic: Topic,
    pub title: &'static str,
    pub practice: &'static str,
    pub count: usize,
    /// The points of winning chances that they cost. In a decided game, each counts as an inaccuracy.
    pub lost: f64,
    /// The costliest of them.
    pub example: Example,
}

/// One error, and where to find it.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub game: String,
    pub fen: String,
    #[serde(rename = "move")]
    pub mv: String,
    pub text: String,
    #[serde(skip)]
    lost: f64,
}

/// The mean accuracy of the first games, and of as many of the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trend {
    pub games: usize,
    pub first: f64,
    pub last: f64,
    /// "rising", "falling" or "steady".
    pub direction: &'static str,
}

/// The report on one player.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub name: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The mean over the games in which the player moved.
    pub accuracy: Option<f64>,
    pub trend: Option<Trend>,
    pub phases: BTreeMap<Phase, PhaseErrors>,
    /// The costliest first.
    pub kinds: Vec<KindErrors>,
    pub practise: Vec<Topic>,
    #[serde(skip)]
    rated_games: usize,
    /// The date and the accuracy of the first and the last games, in order.
    #[serde(skip)]
    ends: Vec<(String, f64)>,
}

impl Summary {
    /// A report on no games yet.
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Takes in a game that the player played as `side`. Examples from it are said to be in `place`.
    pub fn add(&mut self, game: &PgnGame, review: &Review, side: Color, place: &str) {
        self.games += 1;
        match game.outcome.known().map(|outcome| outcome.winner()) {
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
        review.accuracy(side).into_iter().for_each(|accuracy| self.add_accuracy(game, accuracy));
        review.plies_of(Some(side)).for_each(|ply| self.add_move(review, ply, place));
        self.kinds.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        self.practise = self.kinds.iter().take(TO_PRACTISE).map(|kind| kind.topic).collect();
    }

    /// Games go by their dates, and then in the order in which they come.
    fn add_accuracy(&mut self, game: &PgnGame, accuracy: f64) {
        self.rated_games += 1;
        let mean = self.accuracy.unwrap_or(accuracy);
        self.accuracy = Some(mean + (accuracy - mean) / self.rated_games as f64);
        let tag = |names: [&str; 2]| names.into_iter().find_map(|name| known_tag(game, name));
        let [date, time] =
            [["UTCDate", "Date"], ["UTCTime", "Time"]].map(|it| tag(it).unwrap_or_default());
        let when = format!("{date} {time}");
        self.ends.insert(self.ends.partition_point(|(other, _)| *other <= when), (when, accuracy));
        if self.ends.len() > 2 * TREND_GAMES {
            self.ends.remove(TREND_GAMES);
        }
        self.trend = trend(&Vec::from_iter(self.ends.iter().map(|&(_, accuracy)| accuracy)));
    }

    fn add_move(&mut self, review: &Review, ply: usize, place: &str) {
        let (verdict, position) = (&review.verdicts[ply], &review.line.positions[ply]);
        let lost = verdict.lost.max(chances::INACCURACY);
        let example = |reasons: &[Reason], lost| Example {
            game: place.to_owned(),
            fen: to_fen(position),
            mv: review.marked(ply),
            text: sentence(&self.name, reasons).unwrap_or_default(),
            lost,
        };
        let phase = self.phases.entry(Phase::of(position)).or_default();
        phase.moves += 1;
        match verdict.judgement {
            Some(Judgement::Inaccuracy) => phase.inaccuracies += 1,
            Some(Judgement::Mistake) => phase.mistakes += 1,
            Some(Judgement::Blunder) => phase.blunders += 1,
            None => {}
        }
        let is_serious = verdict.judgement >= Some(Judgement::Mistake);
        if is_serious && phase.example.as_ref().is_none_or(|old| lost > old.lost) {
            phase.example = Some(example(&verdict.reasons, lost));
        }
        // The kinds share the move's cost. What it allowed comes last, and ranks first among equals.
        let kinds = Vec::from_iter(verdict.reasons.chunk_by(|a, b| a.topic == b.topic));
        for reasons in kinds.iter().rev() {
            let share = lost / kinds.len() as f64;
            add_error(&mut self.kinds, reasons[0].topic, example(reasons, share));
        }
    }
}

fn add_error(kinds: &mut Vec<KindErrors>, topic: Topic, example: Example) {
    let Some(kind) = kinds.iter_mut().find(|kind| kind.topic == topic) else {
        let (title, practice, lost) = (topic.title(), topic.practice(), example.lost);
        return kinds.push(KindErrors { topic, title, practice, count: 1, lost, example });
    };
    kind.count += 1;
    kind.lost += example.lost;
    if example.lost > kind.example.lost {
        kind.example = example;
    }
}

fn trend(accuracies: &[f64]) -> Option<Trend> {
    let games = Some(accuracies.len() / 2).filter(|&games| games >= MIN_TREND_GAMES)?;
    let mean = |part: &[f64]| part.iter().sum::<f64>() / games as f64;
    let (first, last) = (mean(&accuracies[..games]), mean(&accuracies[accuracies.len() - games..]));
    let direction = match last - first {
        change if change >= TREND_POINTS => "rising",
        change if change <= -TREND_POINTS => "falling",
        _ => "steady",
    };
    Some(Trend { games, first, last, direction })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trend_goes_by_date_and_keeps_only_the_ends() {
        let mut summary = Summary::new("Ann".to_owned());
        for year in (1000..2000).rev() {
            let mut game = PgnGame::new(Chess::new());
            game.set_tag("Date", format!("{year}.01.01"));
            summary.add_accuracy(&game, f64::from(year - 1000) / 10.0);
        }
        let trend = summary.trend.unwrap();
        assert_eq!((trend.games, trend.direction, summary.ends.len()), (10, "rising", 20));
        let means = [trend.first, trend.last, summary.accuracy.unwrap()];
        assert_eq!(means.map(|mean| (mean * 100.0).round()), [45.0, 9945.0, 4995.0]);
    }
}
