//! Solves the whole course, and gets some of it wrong.

use std::collections::HashSet;

use super::lesson::{Step, Task};
use super::stage::{Attempt, Stage, Status};
use super::{COURSE, step};
use crate::coach::Analyst;
use crate::eval::nnue::Network;

fn analyst() -> Analyst {
    Analyst::new(Network::embedded(), 2).unwrap()
}

fn steps() -> impl Iterator<Item = (String, &'static Step)> {
    let lessons = COURSE.iter().flat_map(|chapter| chapter.lessons);
    lessons.flat_map(|it| (0..).zip(it.steps).map(|(n, step)| (format!("{} {n}", it.id), step)))
}

/// Does what the hints show, for as long as the step is open.
fn follow_hints(step: &Step, analyst: &mut Analyst) -> Stage {
    let mut stage = step.attempt(&[], &Attempt::Look, analyst);
    assert_eq!(stage.status, Status::Open);
    for _ in 0..50 {
        let hint = step.attempt(&stage.history, &Attempt::Hint, analyst).note.unwrap();
        let attempt = match hint.arrows.first() {
            None => Attempt::Tap(hint.squares[0].clone()),
            Some(arrow) => {
                let pieces = ["queen", "rook", "bishop", "knight"].into_iter().zip("qrbn".chars());
                let mut named =
                    pieces.filter(|(it, _)| hint.text.contains(&format!("becomes a {it}")));
                let promotion = String::from_iter(named.next().map(|(_, letter)| letter));
                Attempt::Move(format!("{}{}{promotion}", arrow.from, arrow.to))
            }
        };
        stage = step.attempt(&stage.history, &attempt, analyst);
        if stage.status != Status::Open {
            break;
        }
    }
    stage
}

#[test]
fn the_hints_solve_every_step() {
    let mut analyst = analyst();
    for (name, step) in steps() {
        let stage = follow_hints(step, &mut analyst);
        assert_eq!(stage.status, Status::Solved, "{name}: {:?}", stage.note.map(|it| it.text));
    }
}

#[test]
fn every_step_starts_as_written_with_white_to_move() {
    let mut analyst = analyst();
    for (name, step) in steps() {
        let frames = step.attempt(&[], &Attempt::Look, &mut analyst).frames;
        let played = frames.iter().filter_map(|frame| Some(frame.last.as_ref()?.mv.san.as_str()));
        if !matches!(step.task, Task::Tap(..)) {
            assert_eq!(Vec::from_iter(played).join(" "), step.from.parts().1, "{name}");
        }
        let last = frames.last().unwrap();
        assert_eq!(last.turn, "white", "{name}");
        if let Task::Play(super::goal::Goal::OneOf(moves), _) = step.task {
            let solves = |mv: &&String| {
                step.attempt(&[], &Attempt::Move(mv.to_string()), &mut analyst).status
                    == Status::Solved
            };
            assert_eq!(
                last.moves.iter().filter(solves).count(),
                moves.split(' ').count(),
                "{name}"
            );
        }
    }
}

#[test]
fn no_two_lessons_share_an_id() {
    let mut seen = HashSet::new();
    assert!(COURSE.iter().flat_map(|chapter| chapter.lessons).all(|lesson| seen.insert(lesson.id)));
}

#[test]
fn each_forbidden_move_is_refused_for_the_reason_that_it_teaches() {
    let reasons = [
        "blocked by the pawn",
        "pinned",
        "between your king and the rook",
        "moving back",
        "the rook from h1 has moved",
        "while your king is in check",
        "would cross f1",
        "would land in check",
        "only on the very next move",
    ];
    let mut analyst = analyst();
    let tries = Vec::from_iter(steps().filter(|(_, step)| matches!(step.task, Task::Try(..))));
    assert_eq!(tries.len(), reasons.len());
    for ((name, step), reason) in tries.into_iter().zip(reasons) {
        let text = follow_hints(step, &mut analyst).note.unwrap().text;
        assert!(text.contains(reason), "{name}: {text}");
    }
}

#[test]
fn a_wrong_move_is_told_why_and_does_not_count() {
    let mut analyst = analyst();
    for (lesson, number, history, mv, status, words) in [
        ("setup", 2, "", "f4e1", Status::Open, "light square"),
        ("rook", 0, "", "b2c3", Status::Open, "A rook moves only"),
        ("rook", 1, "", "d1d7", Status::Open, "Only knights can jump"),
        ("capturing", 2, "", "d1d5", Status::Failed, "could take that piece"),
        ("checkmate", 2, "", "a7a8", Status::Failed, "has a way out"),
        ("promotion", 1, "", "f7f8q", Status::Failed, "stalemate"),
        ("queen-mate", 0, "", "d1d5", Status::Failed, "can take your queen"),
        ("pawn-ending", 0, "e3d3 e8e7 e2e4 e7e6", "e4e5", Status::Failed, "can take your pawn"),
        ("pawn-ending", 0, "e3d3 e8e7", "e2e4", Status::Failed, "can stop the pawn"),
    ] {
        let history = Vec::from_iter(history.split_whitespace().map(str::to_owned));
        let attempt = Attempt::Move(mv.to_owned());
        let stage = step(lesson, number).unwrap().attempt(&history, &attempt, &mut analyst);
        let text = stage.note.unwrap().text;
        assert_eq!((stage.status, stage.history), (status, history), "{lesson}: {text}");
        assert!(text.contains(words), "{lesson}: {text}");
    }
}
