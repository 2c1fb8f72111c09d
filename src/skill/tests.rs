//! Tests of whole moves and games at a level. Ratings are for `bench/ladder.py` to measure.

use std::collections::HashSet;

use shakmaty::{CastlingMode, Color, Move, Square};

use super::*;
use crate::chess::{Ending, tactics};
use crate::eval::Score;
use crate::eval::nnue::Network;
use crate::search::{Clock, RootBias, Searcher};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const ITALIAN: &str = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6";
const EASY: usize = Difficulty::Easy.level();
const NORMAL: usize = Difficulty::Normal.level();
const HARD: usize = Difficulty::Hard.level();

struct Player(Searcher, Strength);

impl Player {
    fn new(level: usize) -> Self {
        Self(Searcher::new(Network::embedded(), 1).unwrap(), Strength::Level(level))
    }

    fn choose(&mut self, game: &Game, seed: u64) -> Move {
        let mut request = Request::new(game.clone(), Limits::default());
        weaken(&mut request, self.1, &mut dice(seed, game));
        self.0.search(&request).best_move().unwrap()
    }

    /// Plays both sides for at most this many plies.
    fn play_on(&mut self, mut game: Game, plies: usize, seed: u64) -> Game {
        for _ in 0..plies {
            if game.ending().is_none() {
                game.play(self.choose(&game, seed));
            }
        }
        game
    }
}

/// Every move that these levels choose with a few seeds.
fn choices(levels: &[usize], fen: &str, moves: &str) -> Vec<String> {
    let game = Game::from_moves(fen, moves);
    let mut chosen = HashSet::new();
    for mut player in levels.iter().copied().map(Player::new) {
        chosen.extend((1..=20).map(|seed| player.choose(&game, seed)));
    }
    chosen.into_iter().map(|mv| mv.to_uci(CastlingMode::Standard).to_string()).collect()
}

#[test]
fn each_level_thinks_more_and_slips_less_than_the_one_below() {
    let styles: Vec<_> = (0..FULL_LEVEL).map(|n| Strength::Level(n).style().unwrap()).collect();
    for (level, [low, high]) in styles.array_windows().enumerate() {
        assert!(ladder::elo(level) < ladder::elo(level + 1), "level {level}");
        assert!(low.depth <= high.depth && low.nodes <= high.nodes, "level {level}");
        assert!(low.leeway > high.leeway && low.slips >= high.slips, "level {level}");
        assert!(low.whim >= high.whim && low.habits <= high.habits, "level {level}");
        let [lower, higher] = [level, level + 1].map(|n| Strength::Level(n).lichess_rating());
        assert!(lower <= higher, "level {level}");
    }
    assert_eq!(styles[EASY].depth, 1.0);
    assert_eq!(Strength::FULL.style(), None);
}

#[test]
fn a_rating_between_two_levels_blends_them() {
    let [low, high] = [NORMAL, NORMAL + 1].map(|level| ladder::elo(level).unwrap());
    let leeway = |elo| Strength::Elo(elo).style().unwrap().leeway;
    assert!((low..high).all(|elo| leeway(elo) > leeway(elo + 1)));
    assert_eq!(Strength::Elo(low).style(), Strength::Named(Difficulty::Normal).style());
    assert_eq!(Strength::Elo(high - 1).level(), NORMAL + 1);
    assert_eq!(Strength::Elo(usize::MAX).style(), Strength::Level(FULL_LEVEL - 1).style());
    assert_eq!(Strength::Elo(0).style(), Strength::Level(0).style());
}

#[test]
fn a_strength_reads_back_from_its_name() {
    let named = Difficulty::ALL.map(Strength::Named);
    for strength in [Strength::Level(0), Strength::FULL, Strength::Elo(1500)].iter().chain(&named) {
        assert_eq!(strength.to_string().to_uppercase().parse(), Ok(*strength));
    }
    assert_eq!("7".parse(), Ok(Strength::Level(7)));
    for text in ["", "21", "-1", "expert", "elo 9999", "elo"] {
        assert!(text.parse::<Strength>().is_err(), "{text}");
    }
}

#[test]
fn a_higher_score_is_never_liked_less() {
    let game = Game::from_moves(START, "g1f3 g8f6 f3g1");
    let dice = &mut dice(1, &game);
    let attention = Attention::new(&Strength::Elo(1500).style().unwrap(), &game, dice);
    let bias = MoveBias::new(&game, &attention, dice);
    for mv in game.position().legal_moves() {
        let scores = -Score::INFINITE.0..=Score::INFINITE.0;
        assert!(scores.map(|score| bias.utility(mv, Score(score))).is_sorted(), "{mv}");
    }
}

#[test]
fn from_normal_up_the_obvious_move_is_played() {
    let levels = [NORMAL, HARD];
    assert_eq!(choices(&levels, START, "e2e4 e7e5 g1f3 d7d6 b1c3 a7a6 a2a3 d8h4"), ["f3h4"]);
    assert_eq!(choices(&levels, START, "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4 a2a3 b4c3"), ["b2c3"]);
    assert_eq!(choices(&levels, START, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6"), ["h5f7"]);
}

#[test]
fn moves_that_no_person_of_that_strength_plays_are_not_played() {
    for (level, fen, absurd) in [
        (NORMAL, "rnb1k1nr/pppp1ppp/3bp3/8/3PPP1q/6PN/PPP4P/RNBQKB1R b KQkq - 0 5", "h4h3"),
        (NORMAL, "r4k2/1bp3pp/p1p5/3p2bq/3P1p2/1PN4P/P1P1NPP1/2R2RK1 b - - 2 19", "h5e2"),
        (EASY, "rn1qkbnr/ppp1pppp/3pb3/8/3P4/4PN2/PPP2PPP/RNBQKB1R w KQkq - 3 5", "e1d2"),
        (HARD, "r5k1/p4ppp/8/3Q4/8/1PP5/q4PPP/3R3K b - - 4 26", "a8b8"),
    ] {
        assert!(!choices(&[level], fen, "").contains(&absurd.to_owned()), "{fen}");
    }
}

#[test]
fn every_level_mostly_opens_with_e4_or_d4() {
    for level in [0, EASY, NORMAL, HARD] {
        let mut player = Player::new(level);
        let first_moves = (1..=50).map(|seed| player.choose(&Game::default(), seed).to());
        let central = first_moves.filter(|to| matches!(to, Square::E4 | Square::D4)).count();
        assert!((30..50).contains(&central), "level {level}: {central} of 50");
    }
}

#[test]
fn easy_leaves_pieces_to_be_won_far_more_often_than_hard() {
    let gifts = |level| {
        let (mut player, mut gifts) = (Player::new(level), 0);
        for seed in 1..=10 {
            let mut game = Game::from_moves(START, ITALIAN);
            for _ in 0..20 {
                if game.ending().is_none() {
                    let mv = player.choose(&game, seed);
                    gifts += usize::from(tactics::hung_by(game.position(), mv).is_some());
                    game.play(mv);
                }
            }
        }
        gifts
    };
    let [easy, hard] = [EASY, HARD].map(gifts);
    assert!(easy >= 8 && easy > 2 * hard, "{easy} and {hard} in 200 moves");
}

#[test]
fn a_side_far_ahead_sheds_no_piece() {
    let game = Game::from_moves("4k3/pp3ppp/4p3/8/8/2N2N2/PPP2PPP/R2QKB1R w KQ - 0 20", "");
    let mut player = Player::new(NORMAL);
    for seed in 1..=100 {
        assert!(tactics::hung_by(game.position(), player.choose(&game, seed)).is_none(), "{seed}");
    }
}

#[test]
fn a_side_far_ahead_gives_up_a_piece_rather_than_the_win() {
    let fen = "8/5pk1/4p1p1/4P1P1/8/8/8/KQRR4 w - - 99 90";
    assert_eq!(choices(&[NORMAL, HARD], fen, ""), ["b1g6"]);
}

#[test]
fn no_level_stalemates_or_repeats_when_it_is_winning() {
    let levels = [0, EASY, NORMAL];
    let stalemate = choices(&levels, "k7/7p/7P/8/8/8/2Q5/K7 w - - 0 60", "");
    assert!(!stalemate.contains(&"c2c7".to_owned()));
    let twice = "a1b1 h8g8 b1a1 g8h8 a1b1 h8g8 b1a1 g8h8";
    let repetition = choices(&levels, "7k/5pp1/7p/8/8/8/PP3PPP/R5K1 w - - 0 40", twice);
    assert!(!repetition.contains(&"a1b1".to_owned()));
}

#[test]
fn every_level_takes_a_draw_when_it_is_lost() {
    let moves = "a1b1 h8g8 b1a1 g8h8 a1b1 h8g8 b1a1";
    let fen = "7k/ppp2ppp/8/8/8/8/PPP2PPP/R2R2K1 w - - 0 40";
    assert_eq!(choices(&[0, EASY, NORMAL, HARD], fen, moves), ["g8h8"]);
    let on_the_fiftieth_move = "7k/5ppp/8/8/8/8/5PPP/R2R2K1 b - - 99 90";
    assert_eq!(choices(&[0, EASY, NORMAL, HARD], on_the_fiftieth_move, ""), ["h8g8"]);
}

#[test]
fn even_the_lowest_level_mates_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"] {
        let game = Player::new(0).play_on(Game::from_moves(fen, ""), 100, 1);
        assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::White }), "{fen}");
    }
}

#[test]
fn level_16_mates_with_bishop_and_knight() {
    let game = Game::from_moves("8/2N5/1K6/8/8/3B4/8/6k1 w", "");
    let ending = Player::new(16).play_on(game, 100, 1).ending();
    assert_eq!(ending, Some(Ending::Checkmate { winner: Color::White }));
}

#[test]
fn openings_vary_with_the_seed() {
    let mut player = Player::new(HARD);
    let opening = |seed| player.play_on(Game::default(), 4, seed).position().key();
    assert!((1..=20).map(opening).collect::<HashSet<_>>().len() >= 10);
}

#[test]
fn only_hard_pauses_and_only_as_long_as_it_may() {
    let (hard, free) = (Strength::Named(Difficulty::Hard), Limits::default());
    let on_clock = |seconds| {
        let clock = Clock { remaining: Duration::from_secs(seconds), ..Clock::default() };
        pause(hard, &Limits { clock: Some(clock), ..free })
    };
    assert_eq!([pause(hard, &free), on_clock(300)], [HARD_MOVE_TIME; 2]);
    assert!(on_clock(2) < Duration::from_millis(200) && on_clock(0).is_zero());
    let move_time = Duration::from_millis(300);
    let hurried = pause(hard, &Limits { move_time: Some(move_time), ..free });
    assert!(move_time / 2 < hurried && hurried < move_time);
    assert!(pause(hard, &Limits { depth: Some(9), ..free }).is_zero());
    assert!(pause(hard, &Limits { nodes: Some(9), ..free }).is_zero());
    assert!(pause(Strength::Level(HARD), &free).is_zero());
}
