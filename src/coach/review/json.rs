//! A review as one line of JSON, for programs. `docs/review.md` describes the fields.

use serde_json::{Map, Value, json};
use shakmaty::{Chess, Color, Move, Position};

use super::findings::Review;
use super::main_line::player_name;
use crate::chess::notation::{san, steps};
use crate::chess::pgn::PgnGame;
use crate::chess::to_fen;
use crate::coach::explain::Reason;
use crate::eval::chances::{self, Judgement};

/// The review of game `number` in its file.
pub fn review(number: usize, game: &PgnGame, review: &Review) -> Value {
    let tags = game.tags.iter().map(|(name, value)| (name.clone(), json!(value)));
    let moves = (0..review.line.moves.len()).map(|ply| played(review, ply));
    json!({
        "game": number,
        "tags": tags.collect::<Map<_, _>>(),
        "result": game.outcome.as_str(),
        "white": side(game, review, Color::White),
        "black": side(game, review, Color::Black),
        "moves": moves.collect::<Vec<_>>(),
        "turning_point": review.turning_point().map(|ply| ply + 1),
    })
}

fn side(game: &PgnGame, review: &Review, side: Color) -> Value {
    json!({
        "name": player_name(game, side),
        "accuracy": review.accuracy(side).map(rounded),
        "inaccuracies": review.count(side, Judgement::Inaccuracy),
        "mistakes": review.count(side, Judgement::Mistake),
        "blunders": review.count(side, Judgement::Blunder),
    })
}

fn played(review: &Review, ply: usize) -> Value {
    let (position, mv) = (&review.line.positions[ply], review.line.moves[ply]);
    let verdict = &review.verdicts[ply];
    let told = |reasons: &[Reason]| Vec::from_iter(reasons.iter().map(|it| reason(position, it)));
    let uci = |mv: &Move| mv.to_uci(position.castles().mode()).to_string();
    json!({
        "ply": ply + 1,
        "number": position.fullmoves().get(),
        "color": position.turn().fold_wb("white", "black"),
        "fen": to_fen(position),
        "san": review.line.san(ply),
        "uci": mv.as_ref().map_or("0000".to_owned(), uci),
        "before": standing(review, ply),
        "after": standing(review, ply + 1),
        "lost": rounded(verdict.lost),
        "judgement": verdict.judgement,
        "reasons": told(&verdict.reasons),
        "praise": told(&verdict.praise),
        "best": review.assessments[ply].line.first().map(uci),
    })
}

fn reason(position: &Chess, reason: &Reason) -> Value {
    json!({
        "kind": reason.kind,
        "text": reason.to_string(),
        "squares": Vec::from_iter(reason.squares.into_iter().map(|square| square.to_string())),
        "line": names(position, &reason.line),
    })
}

fn names(start: &Chess, line: &[Move]) -> Vec<String> {
    steps(start, line).map(|(position, mv)| san(&position, mv)).collect()
}

/// How position `ply` stands for White, and the best play from it.
fn standing(review: &Review, ply: usize) -> Value {
    let score = review.score(ply, Color::White);
    json!({
        "cp": chances::centipawns(score),
        "units": score.mate_moves().is_none().then_some(score.0),
        "mate": score.mate_moves(),
        "win_percent": rounded(chances::win_percent(score)),
        "line": names(&review.line.positions[ply], review.assessments[ply].shown_line()),
    })
}

fn rounded(percent: f64) -> f64 {
    (percent * 10.0).round() / 10.0
}
