//! Sees a repetition one move ahead, which spares the search of the moves before that one.

use shakmaty::Position;

use crate::chess::KeyedPosition;
use crate::search::window::Window;
use crate::search::worker::Worker;

impl Worker<'_> {
    /// Whether the side to move could do with a draw, and has a move that makes one by repetition.
    #[inline]
    pub fn has_upcoming_repetition_cutoff(&self, position: &KeyedPosition, window: Window) -> bool {
        window.beta <= self.draw_score()
            && self.stack.keys_within_reach().any(|key| leads_to(position, key))
    }
}

#[cold]
fn leads_to(position: &KeyedPosition, key: u64) -> bool {
    position.legal_moves().iter().any(|&mv| !mv.is_zeroing() && position.after(mv).key() == key)
}
