//! `rookling average`: the weighted mean of networks that were trained from one parent.

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::network_file;
use crate::eval::nnue::Weights;
use crate::files::printable_path;

#[derive(clap::Args)]
pub struct Args {
    /// Networks that were trained from one parent; "embedded" is the built-in one
    #[arg(required = true, num_args = 2..)]
    networks: Vec<PathBuf>,
    /// Where to write their mean
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How much each network counts, as in 4,3,3 [default: all alike]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', value_parser = share)]
    shares: Option<Vec<NonZeroU16>>,
}

fn share(text: &str) -> Result<NonZeroU16, &'static str> {
    text.parse().map_err(|_| "a share must be a whole number from 1 to 65535")
}

/// Writes the mean of the networks.
pub fn run(Args { networks: paths, output, shares }: Args) -> Result<()> {
    let shares = shares.unwrap_or_else(|| vec![NonZeroU16::MIN; paths.len()]);
    ensure!(
        shares.len() == paths.len(),
        "--shares needs a number for each of the {} networks, and has {}",
        paths.len(),
        shares.len()
    );
    network_file::check(&output)?;
    let load = |path: &PathBuf| {
        network_file::load(path).with_context(|| format!("can't average {}", path.display()))
    };
    let networks = paths.iter().map(load).collect::<Result<Vec<_>>>()?;
    for (path, network) in paths.iter().zip(&networks) {
        let (first, other) = (paths[0].display(), path.display());
        ensure!(network.shape == networks[0].shape, "{first} and {other} differ in shape");
    }
    let network = network_file::save(&output, &mean(&networks, &shares))?;
    Ok(writeln!(io::stdout(), "wrote {}: {}", printable_path(&output), network.describe())?)
}

/// The networks must be of one shape.
fn mean(networks: &[Weights], shares: &[NonZeroU16]) -> Weights {
    let shares: Vec<f64> = shares.iter().map(|share| share.get().into()).collect();
    let total: f64 = shares.iter().sum();
    let mean_of = |weight: &dyn Fn(&Weights) -> f64| {
        let parts = networks.iter().zip(&shares).map(|(network, share)| share * weight(network));
        (parts.sum::<f64>() / total).round_ties_even()
    };
    let mut mean = Weights::zeroed(networks[0].shape);
    for (index, weight) in mean.hidden.iter_mut().enumerate() {
        *weight = mean_of(&|network| network.hidden[index].into()) as i16;
    }
    for (index, weight) in mean.output.iter_mut().enumerate() {
        *weight = mean_of(&|network| network.output[index].into()) as i16;
    }
    for (index, bias) in mean.output_biases.iter_mut().enumerate() {
        *bias = mean_of(&|network| network.output_biases[index].into()) as i32;
    }
    mean
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::eval::nnue::Shape;

    /// A network with one value in each layer.
    fn uniform(width: usize, hidden: i16, output: i16, bias: i32) -> Weights {
        let mut weights = Weights::zeroed(Shape::new(width, 2).unwrap());
        weights.hidden.fill(hidden);
        weights.output.fill(output);
        weights.output_biases.fill(bias);
        weights
    }

    /// Runs the command on files of the `networks`, and reads what it wrote over the first.
    fn average(networks: &[Weights], shares: Option<&[u16]>) -> Result<Weights> {
        let folder = tempfile::tempdir()?;
        let paths: Vec<_> =
            (0..networks.len()).map(|index| folder.path().join(format!("{index}.nnue"))).collect();
        for (path, network) in paths.iter().zip(networks) {
            fs::write(path, network.to_bytes())?;
        }
        let shares = shares.map(|all| all.iter().copied().filter_map(NonZeroU16::new).collect());
        let output = paths[0].clone();
        run(Args { networks: paths, output: output.clone(), shares })?;
        Ok(network_file::load(&output)?)
    }

    #[test]
    fn each_weight_is_the_nearest_to_the_weighted_mean() {
        let networks = [uniform(32, 10, -1024, i32::MAX), uniform(32, 19, 5, i32::MAX - 4)];
        assert!(average(&networks, None).unwrap() == uniform(32, 14, -510, i32::MAX - 2));
        assert!(average(&networks, Some(&[1, 3])).unwrap() == uniform(32, 17, -252, i32::MAX - 3));
    }

    #[test]
    fn a_share_is_a_whole_number_above_zero() {
        assert_eq!(share("3").map(NonZeroU16::get), Ok(3));
        for text in ["0", "0.5", "-1", "65536"] {
            assert!(share(text).unwrap_err().contains("whole number"), "{text}");
        }
    }

    #[test]
    fn networks_and_shares_that_do_not_match_are_refused() {
        let networks = [uniform(32, 1, 1, 1), uniform(64, 1, 1, 1)];
        let refusal = |shares| average(&networks, shares).err().unwrap().to_string();
        assert!(refusal(None).ends_with("1.nnue differ in shape"));
        assert!(refusal(Some(&[1, 2, 3])).ends_with("each of the 2 networks, and has 3"));
    }
}
