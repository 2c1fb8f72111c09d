//! `rookling learn`, through the real binary.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::Finished;
use tempfile::TempDir;

/// A folder with a narrow network to start runs from.
struct Runs(TempDir);

impl Runs {
    fn new() -> Self {
        let runs = Self(tempfile::tempdir().unwrap());
        assert_eq!(
            runs.call("datagen -o @/start.bin --positions 2000 --nodes 1 --threads 1").code,
            0
        );
        assert_eq!(runs.call("train @/start.bin -o @/start.nnue --width 32 --batch 64").code, 0);
        runs
    }

    /// Runs a command, in which `@` stands for the folder.
    fn call(&self, line: &str) -> Finished {
        let words = line.split(' ').map(|word| word.replace('@', self.0.path().to_str().unwrap()));
        let words: Vec<String> = words.collect();
        common::run(&Vec::from_iter(words.iter().map(String::as_str)), b"")
    }

    fn learn(&self, line: &str) -> Finished {
        const SMALL: &str =
            "--nodes 1 --batch 128 --rate 0.5 --match-games 2 --match-nodes 1 --threads 1 --seed 1";
        let positions = if line.contains("--positions") { "" } else { " --positions 300" };
        self.call(&format!("learn {line}{positions} --from @/start.nnue {SMALL}"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}

fn size_of_all_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size_of_all_in(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}

#[test]
fn a_resumed_run_ends_exactly_where_an_unbroken_one_does() {
    let runs = Runs::new();
    runs.learn("@/whole --rounds 4");
    runs.learn("@/broken --rounds 2");
    assert!(runs.read("broken/latest.nnue") != runs.read("whole/latest.nnue"));
    // As if it had been killed while it trained on the third round's games.
    fs::copy(runs.path("whole/games/000003.bin"), runs.path("broken/games/000003.bin")).unwrap();
    assert!(runs.learn("@/broken --rounds 4").stdout.starts_with("round 3: 900 positions in all"));
    assert!(runs.read("broken/latest.nnue") == runs.read("whole/latest.nnue"));

    let status = runs.call("learn @/broken --status").stdout;
    assert!(status.starts_with("4 rounds, 1200 positions"), "{status}");
    assert!(status.contains("on trial: the network of round 1") && status.contains("8 games"));
    assert!(runs.read("broken/best.nnue") == runs.read("start.nnue"));
}

#[test]
fn games_cut_short_by_a_kill_are_kept_and_completed() {
    let runs = Runs::new();
    runs.learn("@/run --rounds 1");
    let begun = &runs.read("start.bin")[..100 * 32 + 7];
    fs::write(runs.path("run/games/000002.bin"), begun).unwrap();
    assert_eq!(runs.learn("@/run --rounds 2").code, 0);
    let shard = runs.read("run/games/000002.bin");
    assert!(shard.len() == 300 * 32 && shard.starts_with(&begun[..100 * 32]));
}

#[test]
fn a_run_can_be_widened_but_not_narrowed() {
    let runs = Runs::new();
    runs.learn("@/run --rounds 1");
    let eval = || {
        runs.call("train @/start.bin -o @/copy.nnue --from @/run/latest.nnue --epochs 1 --rate 0")
    };
    let before = eval().stdout;
    runs.learn("@/run --rounds 1 --width 64");
    let after = eval().stdout;
    let loss = |output: &str| output.split("loss ").nth(1).unwrap()[..7].to_owned();
    assert!(before.contains("-> 32)") && after.contains("-> 64)") && loss(&before) == loss(&after));
    assert_eq!(runs.learn("@/run --rounds 2").code, 0);
    assert!(runs.learn("@/run --rounds 3 --width 32").stderr.contains("can't be narrowed to 32"));
}

#[test]
fn the_oldest_games_go_to_keep_the_folder_within_its_budget() {
    let runs = Runs::new();
    let refusal = runs.learn("@/run --rounds 1 --disk 1").stderr;
    let least: u64 = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
    let games = runs.read("start.bin").repeat(10);
    for round in 1..=6 {
        fs::write(runs.path(&format!("run/games/00000{round}.bin")), &games).unwrap();
        let line = format!("@/run --rounds {round} --positions 20000 --disk {}", least + 1);
        assert_eq!(runs.learn(&line).code, 0);
    }
    let draft = runs.read("run/checkpoint.safetensors").len() as u64;
    assert!(size_of_all_in(&runs.path("run")) + draft <= (least + 1) << 20);
    assert!(
        !runs.path("run/games/000001.bin").exists() && runs.path("run/games/000006.bin").exists()
    );
}

#[test]
fn what_is_not_a_sound_run_is_refused_and_left_alone() {
    let runs = Runs::new();
    let refused = |line, cause| {
        let run = runs.learn(line);
        assert!(run.code == 1 && run.stderr.contains(cause), "{run:?}");
    };
    refused("@ --rounds 1", "it holds other files");
    refused("@/none --status", "can't read the checkpoint");
    refused("@/run --rounds 1 --syzygy @", "--syzygy names no tables");

    runs.learn("@/run --rounds 1");
    let log = fs::File::open(runs.path("run/learn.log")).unwrap();
    log.lock().unwrap();
    refused("@/run --rounds 2", "another run is using it");
    log.unlock().unwrap();

    let (checkpoint, mut bytes) =
        ("run/checkpoint.safetensors", runs.read("run/checkpoint.safetensors"));
    bytes[100_000] ^= 1;
    for (contents, cause) in
        [(&bytes[..], "checksum"), (&bytes[..5000], "damaged or not a checkpoint")]
    {
        fs::write(runs.path(checkpoint), contents).unwrap();
        refused("@/run --rounds 2", cause);
        assert!(runs.read(checkpoint) == contents);
    }
    fs::remove_file(runs.path(checkpoint)).unwrap();
    refused("@/run --rounds 2", "can't read the checkpoint");
}
