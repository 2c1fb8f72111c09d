//! The positions and the words of every lesson.

mod drills;
mod first_game;
mod pieces;
mod special_moves;
mod winning;

use super::lesson::{Chapter, Step};

/// Everything, in the order in which to learn it.
pub const COURSE: [Chapter; 5] = [
    Chapter { title: "The pieces", lessons: pieces::LESSONS },
    Chapter { title: "How a game ends", lessons: winning::LESSONS },
    Chapter { title: "Three special moves", lessons: special_moves::LESSONS },
    Chapter { title: "Your first game", lessons: first_game::LESSONS },
    Chapter { title: "Drills against Rookling", lessons: drills::LESSONS },
];

/// A step of the lesson with this id, counted from 0.
pub fn step(lesson: &str, number: usize) -> Option<&'static Step> {
    let mut lessons = COURSE.into_iter().flat_map(|chapter| chapter.lessons);
    lessons.find(|it| it.id == lesson)?.steps.get(number)
}
