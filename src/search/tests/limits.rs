//! Searches keep to their limits, under an injected clock.

use super::*;

/// A stopwatch that gains a millisecond each time that it is read.
fn ticking(pondering: bool) -> Arc<Control> {
    let reads = AtomicU64::new(0);
    Control::new(Box::new(move || Duration::from_millis(reads.fetch_add(1, Relaxed))), pondering)
}

fn on_clock(millis: u64) -> Limits {
    Limits {
        clock: Some(Clock { remaining: Duration::from_millis(millis), ..Clock::default() }),
        ..Limits::default()
    }
}

#[test]
fn a_fixed_time_cuts_even_the_first_iteration_short() {
    let game = Game::from_moves("qqqqkqqq/3qq3/8/8/8/8/3QQ3/QQQQKQQQ w - - 0 1", "");
    let limits = Limits {
        move_time: Some(Duration::from_millis(20)),
        move_overhead: Duration::from_millis(10),
        ..Limits::default()
    };
    let outcome = searcher().search_under(&Request::new(game, limits), ticking(false), None);
    assert!(outcome.best_move().is_some());
    assert_eq!(outcome.progress.elapsed, Duration::from_millis(11));
}

#[test]
fn a_clock_gets_a_share_of_its_time_and_an_empty_one_still_gets_a_move() {
    for (clock, expected) in [(1000, 10..200), (0, 0..3)] {
        let outcome = searcher().search_under(
            &Request::new(Game::default(), on_clock(clock)),
            ticking(false),
            None,
        );
        assert!(outcome.best_move().is_some());
        assert!(
            expected.contains(&outcome.progress.elapsed.as_millis()),
            "{:?}",
            outcome.progress.elapsed
        );
    }
}

#[test]
fn a_forced_move_is_made_at_once() {
    let game = Game::from_moves("k7/p7/8/8/8/8/PP6/Kr6 w - - 0 1", "");
    let request = Request::new(game, on_clock(600_000));
    assert!(
        searcher().search_under(&request, ticking(false), None).progress.elapsed
            < Duration::from_millis(5)
    );
}

#[test]
fn the_clock_does_not_run_while_pondering() {
    let limits = Limits { depth: Some(8), ..on_clock(0) };
    let outcome =
        searcher().search_under(&Request::new(Game::default(), limits), ticking(true), None);
    assert_eq!(outcome.best_line().depth, 8);
}

#[test]
fn a_cleared_searcher_repeats_itself() {
    let (mut searcher, request) = (searcher(), Request::new(Game::default(), to_depth(8)));
    let first = searcher.search(&request).progress;
    searcher.clear();
    let second = searcher.search(&request).progress;
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

#[test]
fn multi_pv_gives_distinct_moves_best_first() {
    let request = Request { multi_pv: 500, ..Request::new(Game::default(), to_depth(4)) };
    let lines = searcher().search(&request).progress.lines;
    let moves: std::collections::HashSet<_> = lines.iter().map(|line| line.pv[0]).collect();
    assert_eq!((lines.len(), moves.len()), (20, 20));
    assert!(lines.is_sorted_by_key(|line| -line.score));
}

#[test]
fn a_fixed_time_starts_at_the_ponder_hit() {
    let control = ticking(true);
    (0..100).for_each(|_| _ = control.elapsed());
    control.ponderhit();
    let limits = Limits { move_time: Some(Duration::from_millis(10)), ..Limits::default() };
    let outcome = searcher().search_under(&Request::new(Game::default(), limits), control, None);
    assert_eq!(outcome.progress.elapsed, Duration::from_millis(111));
}

#[test]
fn the_move_in_hand_is_named_only_after_three_seconds() {
    let names_moves = |seconds| {
        let control = Control::new(Box::new(move || Duration::from_secs(seconds)), false);
        let mut named = false;
        let mut listener = |event| named |= matches!(event, Event::CurrentMove { .. });
        let request = Request::new(Game::default(), to_depth(9));
        searcher().search_under(&request, control, Some(&mut listener));
        named
    };
    assert_eq!([2, 3].map(names_moves), [false, true]);
}
