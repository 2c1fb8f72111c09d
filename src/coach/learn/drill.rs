//! Endings that are played out against the engine's best defence.

use shakmaty::{CastlingMode, Color, Move, Position};

use super::lesson::Step;
use super::position::{STALEMATE, Scene};
use super::stage::{Attempt, Stage};
use crate::chess::notation::role_name;
use crate::chess::{Ending, Game};
use crate::coach::Analyst;
use crate::coach::marks::EndingResult;
use crate::coach::play_out::PlayOut;
use crate::coach::view::{Arrow, Note, Tone};

/// The nodes for a reply or a hint.
const NODES: u64 = 40_000;

/// What ends a drill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Mate,
    /// A promotion that Black can't answer.
    Promotion,
}

impl Aim {
    /// How a drill stands after `attempt` and the reply.
    pub fn drill(
        self,
        step: &Step,
        history: &[String],
        attempt: &Attempt,
        analyst: &mut Analyst,
    ) -> Stage {
        let scene = Scene::new(step, history);
        analyst.clear();
        match attempt {
            Attempt::Move(text) => match scene.read(text) {
                Ok(mv) => self.answer(step, scene, mv, analyst),
                Err(refusal) => scene.stage().saying(refusal),
            },
            Attempt::Hint => {
                let best = best_move(&scene.game, analyst);
                scene.hint(best)
            }
            _ => scene.stage(),
        }
    }

    fn answer(self, step: &Step, mut scene: Scene, mv: Move, analyst: &mut Analyst) -> Stage {
        let warning = |text: &str| Note::new(Tone::Warning, text);
        scene.play(mv);
        if let Some(ending) = scene.game.ending() {
            return match draw(ending) {
                Some(text) => scene.failed(warning(text)),
                None => scene.stage().solved(step),
            };
        }
        let position = scene.game.position();
        let mut captures = position.capture_moves().into_iter();
        if let Some((capture, victim)) = captures.find_map(|it| Some((it, it.capture()?))) {
            let text = format!(
                "The king can take your {}. Keep it guarded, or out of reach.",
                role_name(victim)
            );
            return scene.failed(warning(&text).with(Arrow::of(capture, true)));
        }
        if self == Self::Promotion && mv.is_promotion() {
            return scene.stage().solved(step);
        }
        let Some(reply) = best_move(&scene.game, analyst) else { return scene.stage() };
        scene.play(reply);
        if let Some(text) = scene.game.ending().and_then(draw) {
            return scene.failed(warning(text));
        }
        if self == Self::Promotion && !is_won(&scene.game, analyst) {
            return scene.failed(warning(
                "Now Black's king can stop the pawn for good. Lead with your king, and let the pawn follow.",
            ));
        }
        scene.history.extend([mv, reply].map(|it| it.to_uci(CastlingMode::Standard).to_string()));
        scene.stage()
    }
}

fn best_move(game: &Game, analyst: &mut Analyst) -> Option<Move> {
    analyst.assess(game, NODES).line.first().copied()
}

/// Whether White, who is to move, can still force a win.
fn is_won(game: &Game, analyst: &mut Analyst) -> bool {
    debug_assert_eq!(game.position().turn(), Color::White);
    PlayOut::new(game.clone(), NODES).finish(analyst) == EndingResult::Won
}

/// What is said of an ending, unless it is mate.
fn draw(ending: Ending) -> Option<&'static str> {
    Some(match ending {
        Ending::Checkmate { .. } => return None,
        Ending::Stalemate => STALEMATE,
        Ending::Repetition => "The same position has come up three times, so the game is a draw.",
        Ending::FiftyMoves => "Fifty moves have passed without a mate, so the game is a draw.",
        Ending::InsufficientMaterial => {
            "That leaves you too little to checkmate with, so it is a draw."
        }
    })
}
