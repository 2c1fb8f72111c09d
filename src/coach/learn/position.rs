//! Steps that are played by all the rules.

use shakmaty::{CastlingMode, Move, Position, Square};

use super::goal::Goal;
use super::lesson::Step;
use super::stage::{Attempt, Stage, Status, squares_of};
use crate::chess::notation::{describe, destination, read_move};
use crate::chess::{Ending, Game, parse_fen, tactics};
use crate::coach::view::{Arrow, Frame, Note, Tone};

pub const STALEMATE: &str =
    "That is stalemate: Black has no legal move but is not in check, so the game is only a draw.";

/// The play of one step.
pub struct Scene<'a> {
    step: &'a Step,
    pub game: Game,
    frames: Vec<Frame>,
    /// The moves that count.
    pub history: Vec<String>,
}

impl<'a> Scene<'a> {
    pub fn new(step: &'a Step, history: &[String]) -> Self {
        let (fen, lead_in) = step.from.parts();
        let start = parse_fen(fen, CastlingMode::Standard).expect("the tests read every FEN");
        let frames = vec![Frame::of(&start)];
        let mut scene = Self { step, game: Game::new(start), frames, history: history.to_vec() };
        for text in lead_in.split_whitespace().chain(history.iter().map(String::as_str)) {
            read_move(text, &scene.game).into_iter().for_each(|mv| scene.play(mv));
        }
        scene
    }

    pub fn play(&mut self, mv: Move) {
        self.frames.push(Frame::after(self.game.position(), mv));
        self.game.play(mv);
    }

    /// The legal move that the text means, or else why there is none.
    pub fn read(&self, text: &str) -> Result<Move, Note> {
        read_move(text, &self.game)
            .map_err(|why| Note::refusal(why.to_string(), self.game.position(), text))
    }

    pub fn stage(mut self) -> Stage {
        self.frames.last_mut().into_iter().for_each(|last| last.offer_moves(self.game.position()));
        Stage::open(self.step, self.frames, self.history)
    }

    pub fn hint(self, mv: Option<Move>) -> Stage {
        let stage = self.stage();
        let Some(mv) = mv else { return stage };
        let text = format!("Try this: {}.", describe(mv));
        stage.saying(Note::new(Tone::Hint, text).with(Arrow::of(mv, false)))
    }

    pub fn failed(self, note: Note) -> Stage {
        self.stage().closed(Status::Failed, note)
    }
}

/// A step that asks for one good move.
pub fn play(step: &Step, goal: Goal, wrong: &str, attempt: &Attempt) -> Stage {
    let mut scene = Scene::new(step, &[]);
    match attempt {
        Attempt::Move(text) => match scene.read(text) {
            Ok(mv) => {
                let is_right = goal.is_met_by(&scene.game, mv);
                scene.play(mv);
                if is_right {
                    return scene.stage().solved(step);
                }
                let note = shortfall(&scene.game, goal, wrong);
                scene.failed(note)
            }
            Err(refusal) => scene.stage().saying(refusal),
        },
        Attempt::Hint => {
            let moves = scene.game.position().legal_moves();
            let solution = moves.into_iter().find(|&mv| goal.is_met_by(&scene.game, mv));
            scene.hint(solution)
        }
        _ => scene.stage(),
    }
}

/// What is wrong with the move just played, with Black's answer where that shows it.
fn shortfall(game: &Game, goal: Goal, wrong: &str) -> Note {
    let (position, say) = (game.position(), |text: &str| Note::new(Tone::Warning, text));
    let wants_mate = matches!(goal, Goal::End(Ending::Checkmate { .. }));
    let escape = position.legal_moves().first().copied().filter(|_| position.is_check());
    let loss = tactics::hanging(position, !position.turn()).first().map(|piece| piece.capture);
    match (escape.filter(|_| wants_mate), loss) {
        _ if position.is_stalemate() => say(&format!("{STALEMATE} {wrong}")),
        _ if position.is_checkmate() => say(&format!("That is checkmate, and would win. {wrong}")),
        (Some(escape), _) => {
            let text = format!("That is check, but Black has a way out: {}.", describe(escape));
            say(&text).with(Arrow::of(escape, true))
        }
        (_, Some(capture))
            if capture.to() == game.last_moves()[0].map_or(capture.to(), destination) =>
        {
            say(&format!("Black could take that piece. {wrong}")).with(Arrow::of(capture, true))
        }
        _ => say(wrong),
    }
}

/// A step that asks for a move that the rules forbid.
pub fn try_forbidden(step: &Step, forbidden: (Square, Square), attempt: &Attempt) -> Stage {
    let (scene, (from, to)) = (Scene::new(step, &[]), forbidden);
    let refusal = match attempt {
        Attempt::Move(text) => {
            scene.read(text).err().filter(|_| squares_of(text) == Some(forbidden))
        }
        _ => None,
    };
    match (refusal, attempt) {
        (Some(why), _) => {
            let text = format!("{} {}", why.text, step.done);
            scene.stage().closed(Status::Solved, Note { tone: Tone::Praise, text, ..why })
        }
        (_, Attempt::Move(_) | Attempt::Hint) => scene.stage().hinting(from, to),
        _ => Stage { stars: vec![to.to_string()], ..scene.stage() },
    }
}
