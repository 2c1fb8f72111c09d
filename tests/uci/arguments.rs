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
    let version = concat!("rookling ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(run(&["--version"], b"").stdout, version);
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
