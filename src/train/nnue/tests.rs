//! Trains small networks on positions labelled by their material.

use std::sync::Arc;
use std::{fs, io};

use anyhow::Result;
use bulletformat::{BulletFormat, ChessBoard};
use clap::Parser;
use rand::Rng;
use shakmaty::{Chess, Color, Position, Role};
use tempfile::TempDir;

use super::command::train;
use super::model::{HIDDEN_BIASES, OUTPUT_BIASES, output_row};
use super::pass::Pass;
use super::*;
use crate::eval::nnue::testing::{random_move, random_weights, seeded};
use crate::eval::nnue::{
    Evaluator, INPUTS, Network, SQUARE_INPUTS, Shape, UNITS_PER_LOGIT, Weights,
};
use crate::train::record::{self, RECORD_LEN};

const OBJECTIVE: Objective = Objective { result_weight: 0.3, anchor: 0.01 };

fn positions(count: usize, seed: u64) -> Vec<Chess> {
    let (mut rng, mut position) = (seeded(seed), Chess::default());
    let next = |_| {
        match random_move(&position, &mut rng).filter(|_| position.fullmoves().get() < 70) {
            Some(mv) => position.play_unchecked(mv),
            None => position = Chess::default(),
        }
        position.clone()
    };
    (0..count).map(next).collect()
}

fn record(position: &Chess) -> ChessBoard {
    let board = position.board();
    let worth = |role: Role| [100, 300, 300, 500, 900, 0][role as usize - 1];
    let score: i16 =
        board.iter().map(|(_, piece)| piece.color.fold_wb(1, -1) * worth(piece.role)).sum();
    let [p, n, b, r, q, k] = Role::ALL.map(|role| board.by_role(role).0);
    let boards = [board.white().0, board.black().0, p, n, b, r, q, k];
    let result = f32::from(score.signum() + 1) / 2.0;
    ChessBoard::from_raw(boards, usize::from(position.turn() == Color::Black), score, result)
        .unwrap()
}

/// The positions as examples, each with its own mover, so that those of one game follow each other.
fn examples(positions: &[Chess]) -> Vec<Example> {
    let example = |position: &Chess| {
        let record =
            ChessBoard { extra: [position.turn().fold_wb(2, 1), 0, 0], ..record(position) };
        Example::new(&record, f32::from(record.result) / 2.0)
    };
    positions.iter().map(example).collect()
}

fn record_bytes(count: usize) -> Vec<u8> {
    let records: Vec<_> = positions(count, 1).iter().map(record).collect();
    ChessBoard::as_bytes_slice(&records).to_vec()
}

fn evaluations(weights: &Weights, positions: &[Chess]) -> Vec<i32> {
    let mut evaluator = Evaluator::new(Arc::new(Network::new(weights).unwrap()));
    positions.iter().map(|position| evaluator.evaluate_afresh(position)).collect()
}

fn mean_distance(a: &[i32], b: impl Iterator<Item = i32>) -> i32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<i32>() / a.len() as i32
}

/// A folder with some data in `games.bin`.
struct Workshop(TempDir);

impl Workshop {
    fn new(data: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.bin"), data).unwrap();
        Self(folder)
    }

    /// Runs the command, in which `@` stands for the folder, and reads the network that it wrote.
    fn train(&self, line: &str) -> Result<Weights> {
        #[derive(Parser)]
        struct Command {
            #[command(flatten)]
            args: Args,
        }
        let folder = self.0.path().to_str().unwrap();
        let words = line.split(' ').map(|word| word.replace('@', folder));
        let args = Command::try_parse_from(["train".into()].into_iter().chain(words))?.args;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build()?;
        threads.install(|| train(&args, &mut io::sink()))?;
        Ok(Network::load(&args.output)?.weights())
    }

    fn refusal(&self, line: &str) -> String {
        format!("{:#}", self.train(line).unwrap_err())
    }
}

#[test]
fn it_learns_material_and_plays_by_it_in_unseen_positions() {
    let workshop = Workshop::new(&record_bytes(50_000));
    let line = "@ -o @/a.nnue --width 32 --epochs 3 --batch 512 --rate 0.005 --result-weight 0";
    let weights = workshop.train(line).unwrap();
    let unseen = positions(1000, 2);
    let labels = || unseen.iter().map(|position| i32::from(record(position).score));
    let error = mean_distance(&evaluations(&weights, &unseen), labels());
    let guessing = mean_distance(&[0; 1000], labels());
    assert!(error < guessing / 3, "{error} against {guessing}");
}

#[test]
fn the_seed_decides_the_network() {
    let workshop = Workshop::new(&record_bytes(1025));
    let line = |seed| format!("@ -o @/a.nnue --width 64 --epochs 2 --batch 512 --seed {seed}");
    let train = |seed| workshop.train(&line(seed)).unwrap();
    assert!(train(1) == train(1));
    assert!(train(1) != train(2));
}

#[test]
fn the_engine_evaluates_as_the_trainer_does() {
    let positions = positions(2000, 3);
    let examples = examples(&positions);
    let mut trainer = Trainer::new(Shape::new(64, 4).unwrap(), None, &mut seeded(1));
    for number in 1..=20 {
        trainer.learn(&examples, OBJECTIVE, Update { number, rate: 0.005, decay: 0.1 });
    }
    let logits = Pass::default().logits(&trainer.model, &examples);
    let exact = logits.iter().map(|logit| (logit * UNITS_PER_LOGIT as f32) as i32);
    let quantised = evaluations(&trainer.model.quantise(), &positions);
    let (error, size) =
        (mean_distance(&quantised, exact), mean_distance(&quantised, std::iter::repeat(0)));
    assert!(error < size / 40, "{error} in {size}");
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 0.002;
    let examples = examples(&positions(100, 4));
    let model = Trainer::new(Shape::new(64, 2).unwrap(), None, &mut seeded(2)).model;
    let mut gradient = Model::zeroed(model.shape);
    Pass::default().differentiate(&model, OBJECTIVE, &examples, &mut gradient);
    // A pawn on its first square, an enemy's, and the pair of a2 and b2.
    let rows = [8, 64 + 52, SQUARE_INPUTS, HIDDEN_BIASES, output_row(1, 0), output_row(1, 1)];
    for (slab, row) in rows.map(|row| (1, row)).into_iter().chain([(0, OUTPUT_BIASES)]) {
        let slopes = gradient.slabs[slab][row].0;
        let lane = (0..slopes.len()).max_by_key(|&lane| slopes[lane].abs().to_bits()).unwrap();
        let loss = |nudge| {
            let mut model = model.clone();
            model.slabs[slab][row].0[lane] += nudge;
            (mean_loss(&model, OBJECTIVE, &examples).unwrap() * examples.len() as f64) as f32
        };
        let measured = (loss(NUDGE) - loss(-NUDGE)) / (2.0 * NUDGE);
        assert!((measured / slopes[lane] - 1.0).abs() < 0.05, "row {row}: {measured}, {slopes:?}");
    }
}

#[test]
fn following_a_game_gives_the_gradient_of_its_positions_taken_alone() {
    let examples = examples(&positions(700, 8));
    let model = Trainer::new(Shape::new(32, 4).unwrap(), None, &mut seeded(2)).model;
    let [together, alone] = [examples.len(), 1].map(|len| {
        let (mut pass, mut gradient) = (Pass::default(), Model::zeroed(model.shape));
        for run in examples.chunks(len) {
            pass.differentiate(&model, OBJECTIVE, run, &mut gradient);
        }
        Vec::from_iter(gradient.slabs[0][..INPUTS].iter().flat_map(|row| row.0))
    });
    let largest = alone.iter().fold(0.0, |largest, slope| slope.abs().max(largest));
    assert!(together.iter().zip(&alone).all(|(a, b)| (a - b).abs() < largest / 1e4));
}

#[test]
fn a_test_set_gives_a_lower_loss_to_the_model_that_has_learned() {
    let workshop = Workshop::new(&record_bytes(2000));
    let set = TestSet::load(&workshop.0.path().join("games.bin")).unwrap();
    let examples = examples(&positions(2000, 9));
    let mut trainer = Trainer::new(Shape::new(32, 1).unwrap(), None, &mut seeded(1));
    let before = set.loss(&trainer.model);
    for number in 1..=30 {
        trainer.learn(&examples, OBJECTIVE, Update { number, rate: 0.005, decay: 0.0 });
    }
    assert!(set.loss(&trainer.model) < 0.8 * before);
}

#[test]
fn continuing_and_widening_start_from_the_same_evaluation() {
    let workshop = Workshop::new(&record_bytes(100));
    let parent = random_weights(64, 2, &mut seeded(5));
    let parent =
        Weights { output: parent.output.iter().map(|weight| weight / 2).collect(), ..parent };
    fs::write(workshop.0.path().join("old.nnue"), parent.to_bytes()).unwrap();
    let line = "@ -o @/new.nnue --from @/old.nnue --epochs 1 --rate 0";
    assert!(workshop.train(line).unwrap() == parent);
    let wider = workshop.train(&format!("{line} --width 128 --buckets 8")).unwrap();
    assert_eq!(wider.shape, Shape::new(128, 8).unwrap());
    let positions = positions(300, 6);
    assert_eq!(evaluations(&wider, &positions), evaluations(&parent, &positions));
    assert!(workshop.refusal(&format!("{line} --width 32")).contains("not narrowed to 32"));
}

#[test]
fn a_kept_share_of_the_parent_is_mixed_into_the_result() {
    let workshop = Workshop::new(&record_bytes(400));
    let parent = random_weights(32, 2, &mut seeded(7));
    fs::write(workshop.0.path().join("old.nnue"), parent.to_bytes()).unwrap();
    let line = "@ -o @/new.nnue --from @/old.nnue --epochs 2 --batch 16 --rate 0.02";
    let trained = workshop.train(line).unwrap();
    let mixed = workshop.train(&format!("{line} --keep 0.25")).unwrap();
    assert!(mixed != trained);
    for ((old, new), mixed) in parent.hidden.iter().zip(trained.hidden).zip(mixed.hidden) {
        assert!((4 * mixed - old - 3 * new).abs() <= 4, "{mixed} from {old} and {new}");
    }
    assert!(workshop.refusal("@ -o @/new.nnue --keep 0.25").contains("--from"));
}

#[test]
fn wild_training_still_gives_a_network_that_loads() {
    let line = "@ -o @/a.nnue --width 32 --epochs 1 --batch 8 --rate 1 --decay 0";
    let weights = Workshop::new(&record_bytes(400)).train(line).unwrap();
    assert_eq!(weights.hidden.iter().max(), Some(&crate::eval::nnue::HIDDEN_LIMIT));
}

#[test]
fn bad_input_is_refused_with_its_cause_and_nothing_is_lost() {
    let data = record_bytes(10);
    let workshop = Workshop::new(&data);
    let refused = |line, cause| {
        let message = workshop.refusal(line);
        assert!(message.contains(cause), "{message}");
    };
    refused("@ -o @/games.bin", "won't overwrite");
    refused("@ -o @", "won't overwrite");
    refused("@ -o @/missing/a.nnue", "can't write");
    refused("@/missing.bin -o @/a.nnue", "missing.bin");
    refused("@ -o @/a.nnue --from @/games.bin", "not a Rookling network");
    refused("@ -o @/a.nnue --width 100", "width is 100");
    refused("@ -o @/a.nnue --rate NaN", "from 0 to 1");
    assert_eq!(fs::read(workshop.0.path().join("games.bin")).unwrap(), data);
    assert_eq!(fs::read_dir(workshop.0.path()).unwrap().count(), 1);

    let refusal = |data: &[u8]| Workshop::new(data).refusal("@ -o @/a.nnue");
    assert!(refusal(b"").contains("no positions"));
    assert!(refusal(b"1. e4").contains("shorter than one record"));
    assert!(refusal(&[&data[..], &[0; 32]].concat()).contains("record 11 is not a bulletformat"));
    assert!(refusal(&b"[Event \"?\"]\n".repeat(9)).contains("games.bin: record 1 is not"));
}

#[test]
fn a_file_cut_short_keeps_its_whole_records() {
    let workshop = Workshop::new(&record_bytes(10)[..10 * RECORD_LEN - 5]);
    let folder = workshop.0.path();
    let mut warnings = Vec::new();
    let data = Data::load(&[folder.into(), folder.join("games.bin")], 1.0, &mut warnings).unwrap();
    assert_eq!(data.training.len(), 9);
    assert!(String::from_utf8(warnings).unwrap().contains("its last 27 bytes"));
}

#[test]
fn positions_are_held_out_in_whole_runs() {
    let mut bytes = record_bytes(1).repeat(41 * 1024);
    for (index, record) in bytes.chunks_mut(RECORD_LEN).enumerate() {
        record[24] = (index / 1024) as u8;
    }
    let data = Data::load(&[Workshop::new(&bytes).0.path().into()], 1.0, &mut io::sink()).unwrap();
    assert_eq!((data.training.len(), data.held_out.len()), (40 * 1024, 1024));
    assert!(data.held_out.iter().all(|record| record.score == data.held_out[0].score));
}

#[test]
fn a_mutated_record_is_refused_or_safe_to_learn_from() {
    let mut rng = seeded(7);
    let mutate = |record: &[u8; RECORD_LEN]| {
        let mut bytes = *record;
        bytes[rng.random_range(0..RECORD_LEN)] = rng.random();
        Some(Example::new(&record::parse(&bytes).ok()?, 0.5))
    };
    let records: Vec<_> = record_bytes(3000).as_chunks().0.iter().filter_map(mutate).collect();
    assert!((300..2700).contains(&records.len()), "{}", records.len());
    let mut trainer = Trainer::new(Shape::new(32, 8).unwrap(), None, &mut rng);
    trainer.learn(&records, OBJECTIVE, Update { number: 1, rate: 0.01, decay: 0.0 });
    assert!(mean_loss(&trainer.model, OBJECTIVE, &records).unwrap().is_finite());
}
