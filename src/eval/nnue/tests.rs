//! Holds the kernels to plain arithmetic, updates to refreshes, and the reader to the file format.

use std::ops::Range;
use std::sync::Arc;

use rand::Rng;
use shakmaty::{CastlingMode, Chess, Color, File, Position, Square};

use super::kernel::Kernel;
use super::testing::{random_move, random_weights, seeded};
use super::*;
use crate::chess::{AttackMaps, parse_fen, to_fen};
use crate::eval::{MAX_PLY, Score};

const FORTY_PIECES: &str = "rnbqkbnr/pppppppp/nn4nn/8/8/NN4NN/PPPPPPPP/RNBQKBNR w - - 0 1";
const STARTS: [&str; 6] = [
    "r3k2r/1P2p1p1/8/3P4/5p2/8/1p2P1P1/R3K2R w KQkq - 0 1",
    // Chess960: the king crosses the board, stays put, swaps with its rook, or leaves it in place.
    "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1",
    "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1RK4R w HBhb - 0 1",
    "2rk1r2/pppppppp/8/8/8/8/PPPPPPPP/3R1KR1 w GDfc - 0 1",
    "8/2k5/8/3p4/4P3/8/5K2/8 b - - 0 1",
    FORTY_PIECES,
];

fn position(fen: &str) -> Chess {
    parse_fen(fen, CastlingMode::Chess960).unwrap()
}

/// The evaluation as the manual defines it, in integers too wide to overflow.
fn by_definition(weights: &Weights, position: &Chess) -> i32 {
    let (board, width) = (position.board(), weights.shape.width());
    let bucket = (board.occupied().count().min(32) - 1) * weights.shape.buckets() / 32;
    let mut sum = i64::from(weights.output_biases[bucket]) * 255;
    let mut features: Vec<_> = board
        .iter()
        .map(|(square, piece)| (piece.role as usize - 1, piece.color, square))
        .collect();
    for owner in Color::ALL {
        for (kind, squares) in (6..).zip(motif::motifs(board, &AttackMaps::new(board), owner)) {
            features.extend(squares.into_iter().map(|square| (kind, owner, square)));
        }
    }
    for (half, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let is_mirrored = board.king_of(side).unwrap().file() >= File::E;
        let input = |&(kind, owner, square): &(usize, Color, Square)| {
            let square = if side == Color::Black { square.flip_vertical() } else { square };
            let square = if is_mirrored { square.flip_horizontal() } else { square };
            128 * kind + 64 * usize::from(owner != side) + square as usize
        };
        let mut rows = Vec::from_iter(features.iter().map(input));
        let is_on = |pawns: &[usize; 2]| pawns.iter().all(|pawn| rows.contains(pawn));
        let pairs = (SQUARE_INPUTS..).zip(&PAIRS).filter(|(_, pawns)| is_on(pawns));
        let pairs = Vec::from_iter(pairs.map(|(input, _)| input));
        rows.extend(pairs.into_iter().chain([INPUTS]));
        for unit in 0..width {
            let total: i64 =
                rows.iter().map(|row| i64::from(weights.hidden[row * width + unit])).sum();
            let weight = weights.output[(2 * bucket + half) * width + unit];
            sum += total.clamp(0, 255).pow(2) * i64::from(weight);
        }
    }
    Score::from_eval((sum * 400 / (255 * 255 * 512)) as i32).0
}

fn evaluators(weights: &Weights, start: &Chess) -> Vec<Evaluator> {
    let network = Arc::new(Network::new(weights).unwrap());
    let evaluator = |kernel| {
        let mut evaluator = Evaluator::with_kernel(Arc::clone(&network), kernel);
        evaluator.reset(start);
        evaluator
    };
    Kernel::available().into_iter().map(evaluator).collect()
}

fn assert_all_right(evaluators: &mut [Evaluator], weights: &Weights, position: &Chess) {
    let expected = by_definition(weights, position);
    for (evaluator, kernel) in evaluators.iter_mut().zip(Kernel::available()) {
        let found = evaluator.evaluate(position, &AttackMaps::new(position.board()));
        assert_eq!(found, expected, "{kernel:?}, {}", to_fen(position));
    }
}

#[test]
fn every_kernel_follows_moves_take_backs_and_null_moves() {
    let mut rng = seeded(1);
    let (mut castlings, mut en_passants, mut promotions) = (0, 0, 0);
    for (width, buckets) in [(32, 1), (96, 8), (256, 3)] {
        let weights = random_weights(width, buckets, &mut rng);
        for start in STARTS.repeat(4) {
            let mut line = vec![position(start)];
            let mut evaluators = evaluators(&weights, &line[0]);
            for _ in 0..120 {
                let mut current = line.last().unwrap().clone();
                if rng.random_bool(0.1) {
                    current = current.clone().swap_turn().unwrap_or(current);
                }
                // The search, too, plays on from positions that it has not evaluated.
                if rng.random_bool(0.4) {
                    assert_all_right(&mut evaluators, &weights, &current);
                }
                if line.len() > 1 && rng.random_bool(0.35) {
                    line.pop();
                    evaluators.iter_mut().for_each(Evaluator::pop);
                } else if let Some(mv) = random_move(&current, &mut rng) {
                    castlings += usize::from(mv.is_castle());
                    en_passants += usize::from(mv.is_en_passant());
                    promotions += usize::from(mv.is_promotion());
                    evaluators.iter_mut().for_each(|evaluator| evaluator.push(&current, mv));
                    line.push(current.play(mv).unwrap());
                }
            }
        }
    }
    assert!(
        castlings > 50 && en_passants > 2 && promotions > 10,
        "{castlings} {en_passants} {promotions}"
    );
}

#[test]
fn a_line_may_be_longer_than_any_search() {
    let mut rng = seeded(2);
    let weights = random_weights(32, 1, &mut rng);
    let mut current = position("8/8/2k5/8/8/5K2/8/8 w - - 0 1");
    let mut evaluators = evaluators(&weights, &current);
    for _ in 0..5 * MAX_PLY {
        let mv = random_move(&current, &mut rng).unwrap();
        evaluators.iter_mut().for_each(|evaluator| evaluator.push(&current, mv));
        current.play_unchecked(mv);
        assert_all_right(&mut evaluators, &weights, &current);
    }
}

#[test]
fn the_largest_weights_on_the_fullest_board_overflow_nothing() {
    // The pieces alone fill 16 bits, and the knight on b5 adds a motif.
    let start = position("rnbqkbnr/pppppppp/n5nn/1n6/8/NN4NN/PPPPPPPP/RNBQKBNR w - - 0 1");
    for (hidden_sign, output_sign) in [(1, 1), (1, -1), (-1, 1)] {
        let mut weights = Weights::zeroed(Shape::MAX);
        weights.hidden.fill(hidden_sign * HIDDEN_LIMIT);
        weights.hidden[SQUARE_INPUTS * Shape::MAX_WIDTH..INPUTS * Shape::MAX_WIDTH].fill(0);
        weights.output.fill(output_sign * OUTPUT_LIMIT);
        // This bias cancels saturated units, so that no clamp hides a wrong sum.
        let cancelling = -2048 * 255 * i32::from(output_sign * OUTPUT_LIMIT);
        for bias in [0, cancelling, i32::MIN, i32::MAX] {
            weights.output_biases.fill(bias);
            assert_all_right(&mut evaluators(&weights, &start), &weights, &start);
        }
    }
}

#[test]
fn no_game_can_wrap_an_accumulator_of_the_embedded_network() {
    const PAWNS: usize = 16;
    // The knights, bishops, rooks, queens and kings that a game starts with.
    const PIECES: [usize; 5] = [4, 4, 4, 2, 2];
    // Sixteen pawns make the most pairs when twelve fill two files, and the rest stand beside them.
    const MOST_PAIRS: usize = 16 * 15 / 2 - 6 * 4;
    let weights = Network::embedded().weights();
    let width = weights.shape.width();
    for (unit, sign) in (0..width).flat_map(|unit| [(unit, 1), (unit, -1)]) {
        // How far an input takes the unit towards this end of the range.
        let push = |input: usize| (sign * i32::from(weights.hidden[input * width + unit])).max(0);
        let largest = |inputs: Range<usize>, count: usize| {
            let mut pushes = Vec::from_iter(inputs.map(push));
            pushes.sort_unstable();
            pushes.iter().rev().take(count).sum::<i32>()
        };
        let of_kind = |kind: usize, count| largest(128 * kind..128 * (kind + 1), count);
        let unpromoted: i32 = (1..).zip(PIECES).map(|(kind, count)| of_kind(kind, count)).sum();
        for pawns in 0..=PAWNS {
            let promoted = largest(128..5 * 128, PAWNS - pawns);
            let pairs = largest(SQUARE_INPUTS..INPUTS, MOST_PAIRS.min((0..pawns).sum()));
            let most = push(INPUTS) + unpromoted + of_kind(0, pawns) + promoted + pairs;
            assert!(most <= i16::MAX.into(), "unit {unit} could reach {}", sign * most);
        }
    }
}

#[test]
fn the_embedded_network_knows_who_is_winning() {
    let evaluate = |fen| Evaluator::new(Network::embedded()).evaluate_afresh(&position(fen));
    assert!(evaluate("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1").abs() < 150);
    assert!(evaluate("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1") > 600);
    assert!(evaluate("8/8/3k4/8/8/8/R7/4K3 b - - 0 1") < -400);
}

fn refusal(bytes: &[u8]) -> String {
    Network::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_file_reads_back_as_it_was_written() {
    let weights = random_weights(64, 5, &mut seeded(3));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.nnue");
    std::fs::write(&path, weights.to_bytes()).unwrap();
    let network = Network::load(&path).unwrap();
    assert_eq!(network.weights(), weights);
    assert!(network.describe().starts_with("(9040 -> 64)x2 -> 5, id "));
    assert!(matches!(Network::load(folder.path()), Err(NetworkError::NotAFile)));
    assert!(matches!(Network::load(&folder.path().join("b")), Err(NetworkError::Io(_))));
}

#[test]
fn each_fault_in_a_file_is_named() {
    let mut weights = random_weights(32, 1, &mut seeded(4));
    let good = weights.to_bytes();
    let with = |offset: usize, byte: u8| {
        let mut bytes = good.clone();
        bytes[offset] = byte;
        refusal(&bytes)
    };
    assert!(refusal(b"").contains("not a Rookling network"));
    assert!(with(8, 3).contains("format version 3"));
    assert!(with(8, 1).contains("9040 inputs instead of 2816"));
    assert!(with(12, 1).contains("8961 inputs"));
    assert!(with(16, 0).contains("width is 0"));
    assert!(with(16, 33).contains("width is 33"));
    assert!(with(19, 255).contains("width is 4278190112"));
    assert!(with(20, 0).contains("buckets is 0"));
    assert!(with(20, 17).contains("buckets is 17"));
    assert!(with(100, !good[100]).contains("checksum"));
    assert!(refusal(&good[..10]).contains("cut short"));
    assert!(refusal(&good[..good.len() - 1]).contains("cut short"));
    assert!(refusal(&[&good[..], b"\n"].concat()).contains("goes on past"));
    weights.output[3] = OUTPUT_LIMIT + 1;
    assert!(refusal(&weights.to_bytes()).contains("output layer has a weight of 1025"));
    (weights.output[3], weights.hidden[3]) = (0, i16::MIN);
    assert!(refusal(&weights.to_bytes()).contains("hidden layer has a weight of -32768"));
}

#[test]
fn a_mutated_file_is_refused_or_evaluates_rightly() {
    let mut rng = seeded(5);
    let good = random_weights(32, 2, &mut rng).to_bytes();
    let start = position(FORTY_PIECES);
    let mut accepted = 0;
    for _ in 0..300 {
        let mut bytes = good.clone();
        let end = bytes.len() - 4;
        // Aimed, or nearly every change would land among the hidden weights.
        let regions = [0..24, 0..end, end - 270..end];
        let region = regions[rng.random_range(0..regions.len())].clone();
        let offset = rng.random_range(region);
        bytes[offset] ^= rng.random_range(1..=u8::MAX);
        assert!(Network::from_bytes(&bytes).is_err());
        assert!(Network::from_bytes(&bytes[..offset]).is_err());

        let checksum = crc32fast::hash(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(weights) = Network::from_bytes(&bytes).map(|network| network.weights()) {
            accepted += 1;
            assert_all_right(&mut evaluators(&weights, &start), &weights, &start);
        }
    }
    assert!((50..250).contains(&accepted), "{accepted}");
}
