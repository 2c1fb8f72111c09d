//! The names of files stay text, in every command that prints one.

#![cfg(unix)]

mod common;

const NAME: &str = "a\x1b]0;x\x07\nb";
const SHOWN: &str = "a]0;x b";

#[test]
fn a_name_with_control_characters_never_reaches_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    for args in [
        &["perft", "--suite", NAME][..],
        &["perft", "1", NAME],
        &["solve", NAME],
        &["train", NAME, "--output", "network"],
        &["average", "embedded", NAME, "--output", "network"],
        &["learn", NAME, "--status"],
        &["learn", "run", "--from", NAME],
        &["fit-wdl", NAME],
        &["habits", NAME],
        &["review", NAME],
        &["play", "--resume", "--pgn", NAME],
        &["datagen", "--output", "data", "--import", NAME],
        &["datagen", "--output", "data", "--network", NAME],
        &["datagen", "--output", NAME, "--positions", "1", "--threads", "1"],
    ] {
        let mut command = common::rookling();
        // Otherwise clap would strip the codes only because stderr is no terminal.
        command.args(args).current_dir(&folder).env("CLICOLOR_FORCE", "1");
        let finished = common::finish(command.spawn().unwrap(), b"");
        let output = finished.stdout + &finished.stderr;
        assert!(output.contains(SHOWN) && !output.contains('\x07'), "{args:?}: {output:?}");
    }
}
