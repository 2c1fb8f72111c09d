//! UCI commands as arguments, and exit codes.

use crate::common::run;
use crate::count;

#[test]
fn commands_run_to_their_end_quoted_or_not() {
    let quoted = run(&["position startpos moves e2e4", "go depth 7", "quit", "d"], b"uci");
    let bare = run(&["position", "startpos", "moves", "e2e4", "go", "depth", "7"], b"");
    for finished in [&quoted, &bare] {
        assert!(finished.code == 0 && finished.stdout.contains("info depth 7 "), "{finished:#?}");
        assert!(finished.stdout.lines().last().unwrap().starts_with("bestmove"));
        assert!(!finished.stdout.contains("uciok"));
    }
    assert_eq!(quoted.stdout.lines().last(), bare.stdout.lines().last());
}

#[test]
fn openbench_gets_its_openings() {
    let finished = run(&["genfens 3 seed 7 book None", "quit"], b"");
    assert_eq!((finished.code, count(finished.stdout.lines(), "info string genfens ")), (0, 3));
    assert!(finished.stdout.lines().all(|line| line.split(' ').count() == 3 + 6));
}

#[test]
fn a_bad_command_fails_with_its_cause_on_stderr() {
    for (command, cause) in [
        ("position fen 8/8", "malformed FEN"),
        ("setoption name Nope value 1", "no option named 'Nope'"),
        ("go depth x", "needs a number"),
        ("genfens 3 seed 7 book /no/such.epd", "/no/such.epd"),
    ] {
        let finished = run(&[command, "isready"], b"");
        assert_eq!(finished.code, 1, "{command}");
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
}

#[test]
fn a_mistyped_subcommand_or_flag_is_wrong_usage() {
    for args in [&["bnech"][..], &["joho isready"], &["--nope"], &["bench", "--nope"], &[""]] {
        let finished = run(args, b"");
        assert_eq!((finished.code, &*finished.stdout), (2, ""), "{args:?}");
        assert!(finished.stderr.contains("Usage:"), "{}", finished.stderr);
    }
}

#[test]
fn help_and_version_succeed() {
    for flag in ["--help", "help"] {
        let finished = run(&[flag], b"");
        assert!(finished.code == 0 && finished.stdout.contains("Usage:"), "{finished:#?}");
    }
    let version = env!("ROOKLING_VERSION");
    assert!(version.starts_with(env!("CARGO_PKG_VERSION")));
    assert_eq!(run(&["--version"], b"").stdout, format!("rookling {version}\n"));
    assert!(run(&["uci"], b"").stdout.starts_with(&format!("id name Rookling {version}\n")));
}

#[test]
fn bench_takes_its_depth_with_or_without_the_flag() {
    for args in [&["bench", "2"][..], &["bench", "--depth", "2"], &["bench 2 --hash 1"]] {
        assert!(run(args, b"").stdout.contains("\nDepth 2 in "), "{args:?}");
    }
    for args in [&["bench", "0"][..], &["bench", "2", "--depth", "3"]] {
        assert_eq!(run(args, b"").code, 2, "{args:?}");
    }
}

#[test]
fn completions_and_the_manual_know_the_subcommands_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], b"");
        assert!(script.code == 0 && script.stdout.contains("movetime"), "{shell}");
    }
    assert_eq!(run(&["completions", "dos"], b"").code, 2);
    let page = run(&["man"], b"").stdout;
    for part in [".TH rookling 1", ".SH ROOKLING SOLVE\n", "\\-\\-movetime"] {
        assert!(page.contains(part), "{part}: {page}");
    }
}

#[test]
fn a_pipe_gets_no_greeting() {
    let finished = run(&[], b"");
    assert_eq!((finished.code, &*finished.stdout, &*finished.stderr), (0, "", ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_one_line_that_points_to_play() {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    let mut child = crate::common::rookling().stdin(terminal).spawn().unwrap();
    let stderr = std::io::BufReader::new(child.stderr.take().unwrap());
    let (sender, first_line) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || sender.send(std::io::BufRead::lines(stderr).next()));
    let hint = first_line.recv_timeout(crate::common::PATIENCE);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(hint.unwrap().unwrap().unwrap().contains("'rookling play'"));
}
