//! The pool of threads survives faults.

use super::*;

/// Runs a search to its end, and returns its outcome and its faults.
fn run(pool: &mut Pool, limits: Limits, control: Arc<Control>) -> (Outcome, Vec<String>) {
    let (event_sender, events) = crossbeam_channel::unbounded();
    let (outcome_sender, outcome) = crossbeam_channel::bounded(1);
    pool.start(
        Request::new(Game::default(), limits),
        control,
        move |event| event_sender.send(event).unwrap(),
        move |outcome| outcome_sender.send(outcome).unwrap(),
    );
    let outcome = outcome.recv().unwrap();
    let faults = events.try_iter().filter_map(|event| match event {
        Event::Fault(fault) => Some(fault),
        _ => None,
    });
    (outcome, faults.collect())
}

#[test]
fn helpers_stop_with_the_main_thread() {
    let mut pool = Pool::new(Network::embedded()).unwrap();
    pool.set_threads(3).unwrap();
    let (outcome, faults) = run(&mut pool, to_depth(7), Control::untimed());
    assert_eq!((outcome.best_line().depth, faults), (7, vec![]));
    play_line(&Game::default(), outcome.best_line());
}

#[test]
fn a_panic_is_reported_and_still_yields_a_legal_move() {
    let mut pool = Pool::new(Network::embedded()).unwrap();
    for (threads, fatal_read) in [(1, 0), (1, 9), (2, 9)] {
        pool.set_threads(threads).unwrap();
        let reads = AtomicU64::new(0);
        let stopwatch = Box::new(move || {
            assert_ne!(reads.fetch_add(1, Relaxed), fatal_read, "broken stopwatch");
            Duration::ZERO
        });
        let limits = Limits { move_time: Some(Duration::from_secs(1)), ..Limits::default() };
        let (outcome, faults) = run(&mut pool, limits, Control::new(stopwatch, false));
        assert!(Chess::new().is_legal(outcome.best_move().unwrap()));
        assert!(faults.len() == 1 && faults[0].contains("broken stopwatch"), "{faults:?}");
    }
    assert_eq!(run(&mut pool, to_depth(5), Control::untimed()).0.best_line().depth, 5);
}

#[test]
fn a_table_that_cannot_be_allocated_leaves_the_old_one() {
    let mut pool = Pool::new(Network::embedded()).unwrap();
    let cold = run(&mut pool, to_depth(8), Control::untimed()).0.progress.nodes;
    assert!(pool.set_hash(1 << 30).is_err());
    assert!(run(&mut pool, to_depth(8), Control::untimed()).0.progress.nodes < cold);
}
