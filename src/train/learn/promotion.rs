//! The trial of a candidate against the best network, a few games in each round.

use std::sync::Arc;

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::progress::{Progress, Trial};
use super::sprt::Pentanomial;
use super::state::State;
use super::window::oldest_useful;
use crate::train::datagen::Opponents;

/// The pairs of games that a thread takes at a time.
const PAIRS_PER_TASK: usize = 10;

/// Plays so many more `games` of the trial, which starts with the latest network if none is under
/// way or the run has left its candidate behind, and says how it stands.
pub fn advance(state: &mut State, games: u32, nodes: u64, seed: u64) -> Result<String> {
    let Progress { rounds, trial, .. } = state.progress;
    if trial.results == Pentanomial::default() || trial.round < oldest_useful(rounds) {
        state.candidate = state.latest()?;
        state.progress.trial = Trial { round: rounds, ..Trial::default() };
    }
    for half_points in play(state, games.div_ceil(2), nodes, seed)? {
        state.progress.trial.results.0[half_points] += 1;
    }
    let trial = state.progress.trial;
    let Some(passed) = trial.results.verdict() else { return Ok(format!("on trial: {trial}")) };
    state.progress.trial = Trial::default();
    if !passed {
        return Ok(format!("not promoted: {trial}"));
    }
    state.best = Arc::clone(&state.candidate);
    state.progress.promotions.push(trial);
    Ok(format!("promoted: {trial}"))
}

/// The candidate's half points in each of so many pairs of games.
fn play(state: &State, pairs: u32, nodes: u64, seed: u64) -> Result<Vec<usize>> {
    let play_task = |pairs: Vec<u32>| {
        let mut opponents = Opponents::new(&state.candidate, &state.best)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(pairs[0].into());
        Ok(pairs.iter().map(|_| opponents.play_pair(nodes, &mut rng)).collect())
    };
    let tasks = (0..pairs).into_par_iter().chunks(PAIRS_PER_TASK).map(play_task);
    Ok(tasks.collect::<Result<Vec<Vec<usize>>>>()?.concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Network;
    use crate::eval::nnue::testing::{random_weights, seeded};

    /// The best network after a trial of `candidate` against `best`.
    fn winner(candidate: &Arc<Network>, best: &Arc<Network>) -> String {
        let mut state = State::new(&candidate.weights(), &mut seeded(1)).unwrap();
        state.best = Arc::clone(best);
        assert!(advance(&mut state, 40, 1, 1).unwrap().starts_with("on trial"));
        assert_eq!(state.best.describe(), best.describe());
        assert!(advance(&mut state, 60, 1, 2).unwrap().ends_with("100 games"));
        assert_eq!(state.progress.trial.results, Pentanomial::default());
        state.best.describe()
    }

    #[test]
    fn only_the_stronger_network_is_promoted_and_not_before_the_test_ends() {
        let strong = Arc::new(Network::new(&Network::embedded().weights()).unwrap());
        let weak = Arc::new(Network::new(&random_weights(32, 1, &mut seeded(1))).unwrap());
        assert_eq!(winner(&strong, &weak), strong.describe());
        assert_eq!(winner(&weak, &strong), strong.describe());
    }

    #[test]
    fn an_undecided_trial_gives_way_once_the_run_is_three_times_as_long() {
        let mut state = State::new(&random_weights(32, 1, &mut seeded(1)), &mut seeded(1)).unwrap();
        for (round, candidate, pairs) in [(4, 4, 1), (14, 4, 2), (15, 15, 1)] {
            state.progress.rounds = round;
            advance(&mut state, 2, 1, round).unwrap();
            let trial = state.progress.trial;
            assert_eq!((trial.round, trial.results.0.iter().sum()), (candidate, pairs));
        }
    }
}
