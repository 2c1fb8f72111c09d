//! Runs the real binary, for every integration test.

#![allow(dead_code, reason = "each test crate uses its own part of this module")]

pub mod client;
pub mod referee;

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How long to wait for what should come at once. It tells a hang from a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The binary, with all three of its streams piped.
pub fn rookling() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rookling"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What a run of the binary left behind.
#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the binary to its end, on the given input.
pub fn run(args: &[&str], stdin: &[u8]) -> Finished {
    finish(rookling().args(args).spawn().unwrap(), stdin)
}

/// Gives a child its input, and collects whichever of its outputs are still piped.
pub fn finish(mut child: Child, input: &[u8]) -> Finished {
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    thread::scope(|scope| {
        // The program may rightly exit before it has read everything.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        let stdout = scope.spawn(|| read_all(stdout));
        let stderr = scope.spawn(|| read_all(stderr));
        let code = exit_code(&mut child);
        Finished { code, stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
    })
}

fn read_all(stream: Option<impl Read>) -> String {
    stream.map(|stream| std::io::read_to_string(stream).unwrap()).unwrap_or_default()
}

/// Waits for a child to exit by itself.
pub fn exit_code(child: &mut Child) -> i32 {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code().unwrap_or_else(|| panic!("the program died: {status}"));
        }
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    panic!("the program did not exit");
}

/// The bytes as a gzip file.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The binary, unable to add a byte to any file.
#[cfg(unix)]
pub fn rookling_on_a_full_disk() -> Command {
    rookling_within("-f 0")
}

/// The binary, within a limit that is given as to `ulimit`.
#[cfg(unix)]
pub fn rookling_within(limit: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!(r#"trap '' XFSZ; ulimit {limit}; exec "$0" "$@""#);
    command.args(["-c", &script, env!("CARGO_BIN_EXE_rookling")]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
