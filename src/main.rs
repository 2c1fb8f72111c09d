//! The `rookling` program.

fn main() -> std::process::ExitCode {
    rookling::run(std::env::args_os())
}
