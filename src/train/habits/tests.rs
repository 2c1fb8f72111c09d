use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use shakmaty::Position;

use super::*;
use crate::chess::Game;
use crate::skill::habits::layout::{ROWS, WIDTH};
use crate::skill::habits::{self, network::Row};

fn rated(rating: u32, moves: &str) -> String {
    format!("[WhiteElo \"{rating}\"]\n[BlackElo \"{rating}\"]\n\n{moves} *\n\n")
}

fn read(pgn: &str) -> Games {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pgn).unwrap();
    Games::read(file.path()).unwrap()
}

#[test]
fn games_without_ratings_or_with_illegal_moves_are_skipped_and_counted() {
    let good = rated(1500, "1. e4 e5");
    let bad = [
        "[White \"A\"]\n\n1. e4 *\n\n",
        &good.replacen("1500", "?", 1),
        &rated(0, "1. e4"),
        &rated(1500, "1. e4 e4"),
    ];
    // A skipped game keeps its place, so the second and the twelfth are held out.
    let games = read(&(good.repeat(2) + &bad.concat() + &good.repeat(6)));
    assert_eq!(
        games.to_string(),
        "games: 6 to learn from, 2 held out, 3 skipped for lack of ratings, 1 skipped as illegal \
         or unreadable"
    );
}

#[test]
fn the_gradient_is_the_slope_of_the_logits() {
    let mut network = trainer::random_network(&mut ChaCha8Rng::seed_from_u64(1));
    let game = Game::from_moves("r3k3/1p6/8/3n4/8/2N5/8/R3K2R b KQq", "b7b5");
    let inputs = habits::inputs(&game, &game.position().legal_moves()[..2], 1900);
    let mut gradient = Network(vec![Row::ZERO; ROWS]);
    pass::backward(&network, &inputs, &network.forward(&inputs), &[1.0, -0.5], &mut gradient);

    const STEP: f32 = 2e-4;
    let mut steep = 0;
    for (row, lane) in (0..ROWS).map(|row| (row, row % WIDTH)) {
        let mut nudged = |step| {
            network.0[row].0[lane] += step;
            let moves = network.forward(&inputs).moves;
            moves[0].logit - 0.5 * moves[1].logit
        };
        let (above, below, _) = (nudged(STEP), nudged(-2.0 * STEP), nudged(STEP));
        let slope = gradient.0[row].0[lane];
        assert!(((above - below) / (2.0 * STEP) - slope).abs() < 0.005, "row {row}");
        steep += usize::from(slope.abs() > 0.02);
    }
    assert!(steep > 20, "{steep}");
}

#[test]
fn it_learns_what_each_rating_plays() {
    let games = read(&[rated(800, "1. a4"), rated(2200, "1. Nf3")].concat().repeat(2));
    let network = trainer::train(&games.learned, 60);
    let [all, late] = test(&network, &games.learned);
    assert_eq!((all.positions, all.likeliest, late.positions), (3, 3.0, 0));
    assert!(all.percent(all.drawn) > 80.0);
}
