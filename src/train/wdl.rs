//! `rookling fit-wdl`: fits the model to the results of self-play, by maximum likelihood.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use shakmaty::Color;

use crate::chess::tactics;
use crate::eval::wdl::{Curve, EVEN_ODDS_CENTIPAWNS, FULL_MATERIAL, LEAST_MATERIAL, Model};
use crate::train::nnue::{Data, Example};

/// Beyond this score most games were adjudicated, so their results say nothing new.
const MAX_SCORE: u16 = 1200;
/// Scores this close together are counted as one.
const SCORE_STEP: u16 = 8;
/// Positions from one game share its result, so a fit needs many.
const MIN_POSITIONS: f64 = 50_000.0;
/// The sizes of the changes that the search for the best model tries, from coarse to fine.
const STEPS: [f64; 7] = [64.0, 32.0, 16.0, 8.0, 4.0, 2.0, 1.0];
/// Bounds the search when the data says that no score ever wins.
const MAX_PARAMETER: f64 = 5000.0;
/// Where the rows of the calibration table start, in centipawns.
const BANDS: [u32; 8] = [0, 25, 50, 75, 90, 110, 150, 200];

/// The command line of `rookling fit-wdl`.
#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play records, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

/// Prints the best model, and how well it predicts games that it was not fitted to.
pub fn run(args: Args) -> anyhow::Result<()> {
    let data = Data::load(&args.data, 1.0, &mut io::stderr())?;
    let (training, held_out) = (Results::of(&data.training), Results::of(&data.held_out));
    let (fitted_to, checked_on) = (training.positions(), held_out.positions());
    ensure!(
        fitted_to >= MIN_POSITIONS && checked_on > 0.0,
        "a fit needs {MIN_POSITIONS} undecided positions, and there are {fitted_to}"
    );
    let model = fit(&training, Model::IN_USE);
    let out = &mut io::stdout().lock();
    writeln!(out, "Fitted to {fitted_to} positions, and checked on {checked_on} others:\n")?;
    print_calibration(&model, &held_out, out)?;
    let (new, old) = (held_out.log_loss(&model), held_out.log_loss(&Model::IN_USE));
    writeln!(out, "\nLog loss {new:.4}, against {old:.4} for the model in use.")?;
    writeln!(out, "For src/eval/wdl.rs:\n{}", source_line(&model))?;
    Ok(())
}

fn source_line(model: &Model) -> String {
    format!("const MODEL: Model = {model:?};")
}

/// Wins, draws and losses of the side that is ahead, by material and by its score.
#[derive(Default)]
struct Results(BTreeMap<(i32, u16), [f64; 3]>);

impl Results {
    fn of(records: &[Example]) -> Self {
        let mut results = Self::default();
        for record in records.iter().filter(|record| record.score.unsigned_abs() < MAX_SCORE) {
            let Some(result) = record.result else { continue };
            let score = (record.score.unsigned_abs() + SCORE_STEP / 2) / SCORE_STEP * SCORE_STEP;
            // A record's result counts the mover's half points.
            let column = if record.score < 0 { result } else { 2 - result };
            results.0.entry((material(record), score)).or_default()[usize::from(column)] += 1.0;
        }
        results
    }

    fn positions(&self) -> f64 {
        self.0.values().flatten().sum()
    }

    /// Each score with its curve in the model, and the results that followed it.
    fn cells<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = (Curve, f64, [f64; 3])> {
        self.0
            .iter()
            .map(|(&(material, score), &counts)| (model.curve(material), score.into(), counts))
    }

    /// How surprised the model is by the average result, in nats.
    fn log_loss(&self, model: &Model) -> f64 {
        let surprise = |(curve, score, counts): (Curve, f64, [f64; 3])| -> f64 {
            let chances = chances(curve, score).map(|chance| chance.max(f64::MIN_POSITIVE));
            chances.iter().zip(counts).map(|(chance, count)| -count * chance.ln()).sum()
        };
        self.cells(model).map(surprise).sum::<f64>() / self.positions()
    }
}

fn material(example: &Example) -> i32 {
    let board = example.board();
    let both = Color::ALL.map(|side| tactics::material(&board, side));
    both.into_iter().sum::<i32>().clamp(LEAST_MATERIAL, FULL_MATERIAL)
}

fn chances(curve: Curve, score: f64) -> [f64; 3] {
    let (win, loss) = (curve.win(score), curve.win(-score));
    [win, 1.0 - win - loss, loss]
}

/// Moves to the best neighbour of the model for as long as that is better, in ever smaller steps.
fn fit(results: &Results, start: Model) -> Model {
    let mut best = (results.log_loss(&start), start);
    for step in STEPS {
        while let Some(better) = neighbours(best.1, step)
            .map(|model| (results.log_loss(&model), model))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(loss, _)| *loss < best.0)
        {
            best = better;
        }
    }
    best.1
}

/// The sound models that differ from this one by a step in one parameter.
fn neighbours(model: Model, step: f64) -> impl Iterator<Item = Model> {
    let changes = (0..3).flat_map(move |knot| [(knot, step), (knot, -step)]);
    let changed = changes.flat_map(move |(knot, change)| {
        let (mut first, mut second) = (model, model);
        first.midpoint[knot] += change;
        second.spread[knot] += change;
        [first, second]
    });
    changed.filter(|model| {
        let curves = (LEAST_MATERIAL..=FULL_MATERIAL).map(|material| model.curve(material));
        curves.flat_map(|c| [c.midpoint, c.spread]).all(|p| (1.0..MAX_PARAMETER).contains(&p))
    })
}

/// Predicted against real results, in percent, for each band of centipawns.
fn print_calibration(model: &Model, results: &Results, out: &mut impl Write) -> io::Result<()> {
    let mut bands = [([0.0; 3], [0.0; 3]); BANDS.len()];
    for (curve, score, counts) in results.cells(model) {
        let centipawns = score * EVEN_ODDS_CENTIPAWNS / curve.midpoint;
        let (predicted, real) =
            &mut bands[BANDS.partition_point(|&b| f64::from(b) <= centipawns) - 1];
        for (column, chance) in chances(curve, score).into_iter().enumerate() {
            predicted[column] += chance * counts.iter().sum::<f64>();
            real[column] += counts[column];
        }
    }
    writeln!(out, "from cp  positions   predicted W/D/L %        real W/D/L %")?;
    for (start, (predicted, real)) in BANDS.iter().zip(bands) {
        let total: f64 = real.iter().sum();
        let percent =
            |counts: [f64; 3]| counts.map(|n| format!("{:6.1}", 100.0 * n / total)).concat();
        if total > 0.0 {
            writeln!(out, "{start:7} {total:10}  {}  {}", percent(predicted), percent(real))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::record;

    const TRUTH: Model = Model { midpoint: [500.0, 260.0, 330.0], spread: [90.0, 210.0, 400.0] };

    fn results_under(model: &Model) -> Results {
        let mut results = Results::default();
        for material in (LEAST_MATERIAL..=FULL_MATERIAL).step_by(4) {
            for score in (0..MAX_SCORE).step_by(40) {
                let counts =
                    chances(model.curve(material), score.into()).map(|chance| 1e3 * chance);
                results.0.insert((material, score), counts);
            }
        }
        results
    }

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let fitted = fit(&results_under(&TRUTH), Model::IN_USE);
        let parameters = |model: Model| [model.midpoint, model.spread].concat();
        for (found, wanted) in parameters(fitted).into_iter().zip(parameters(TRUTH)) {
            assert!((found - wanted).abs() <= 2.0, "{fitted:?}");
        }
    }

    #[test]
    fn the_printed_line_takes_the_place_of_one_in_the_source() {
        let line = source_line(&Model::IN_USE);
        assert!(include_str!("../eval/wdl.rs").lines().any(|it| it == line), "{line}");
    }

    #[test]
    fn results_are_counted_for_the_side_that_is_ahead() {
        let records = ["w - - 0 1 | 99 | 1.0", "b - - 0 1 | 94 | 0.0", "w - - 0 1 | 3000 | 1.0"]
            .map(|rest| format!("4k3/q7/8/8/8/8/RP6/4K3 {rest}").parse().unwrap())
            .map(|record| Example::new(&record, 0.5));
        assert_eq!(Results::of(&records).0, BTreeMap::from([((15, 96), [1.0, 0.0, 1.0])]));
    }

    #[test]
    fn a_game_that_was_broken_off_has_no_result_to_count() {
        let record = "4k3/q7/8/8/8/8/RP6/4K3 w - - 0 1 | 99 | 0.5".parse().unwrap();
        assert_eq!(Results::of(&[Example::new(&record::broken_off(record), 0.5)]).positions(), 0.0);
    }

    #[test]
    fn the_calibration_table_shows_a_wrong_model() {
        let agrees = |model: &Model| {
            let mut out = Vec::new();
            print_calibration(model, &results_under(&TRUTH), &mut out).unwrap();
            String::from_utf8(out).unwrap().lines().skip(1).all(|row| {
                let cells: Vec<&str> = row.split_whitespace().collect();
                cells[2..5] == cells[5..]
            })
        };
        assert!(agrees(&TRUTH));
        assert!(!agrees(&Model { midpoint: [200.0; 3], ..TRUTH }));
    }
}
