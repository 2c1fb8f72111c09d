//! Chooses the network that is embedded, checks the model of people's moves, and names the version.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const SHIPPED: &str = "src/eval/nnue/rookling.nnue";
const HABITS: &str = "src/skill/habits/weights.rs";
/// `git archive` writes the commit here, as `.gitattributes` asks.
const ARCHIVED_COMMIT: &str = "$Format:%H$";
const COMMIT_DIGITS: usize = 7;

fn main() {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    choose_network(&root);
    check_habits(&root);
    let version = env::var("CARGO_PKG_VERSION").unwrap_or_default();
    let commit = commit(&root).map(|commit| format!(" ({commit})")).unwrap_or_default();
    println!("cargo::rustc-env=ROOKLING_VERSION={version}{commit}");
}

/// The file that `EVALFILE` names, or else the shipped one.
fn choose_network(root: &Path) {
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let path = root.join(chosen.unwrap_or_else(|| SHIPPED.into()));
    if !path.is_file() {
        println!("cargo::error=the network {} is not a file; check EVALFILE", path.display());
    }
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=ROOKLING_EMBEDDED_NETWORK={}", path.display());
}

/// Its last line holds the checksum of those before it, whatever their line endings.
fn check_habits(root: &Path) {
    let text = std::fs::read_to_string(root.join(HABITS)).unwrap_or_default().replace('\r', "");
    let is_whole = text.rsplit_once("// CRC-32: ").is_some_and(|(code, checksum)| {
        checksum.trim_end() == format!("{:08x}", crc32fast::hash(code.as_bytes()))
    });
    if !is_whole {
        println!("cargo::error={HABITS} is damaged; restore it, or run `rookling habits`");
    }
    println!("cargo::rerun-if-changed={HABITS}");
}

/// The commit of a checkout, a package or an archive.
fn commit(root: &Path) -> Option<String> {
    // Some other project's checkout may hold this folder, so git is asked only about our own.
    if root.join(".git").exists() {
        return checked_out_commit(root);
    }
    let package = std::fs::read_to_string(root.join(".cargo_vcs_info.json")).unwrap_or_default();
    let is_hash = |word: &&str| word.len() >= 40 && word.bytes().all(|b| b.is_ascii_hexdigit());
    let hash = package.split('"').chain([ARCHIVED_COMMIT]).find(is_hash)?;
    Some(hash[..COMMIT_DIGITS].to_owned())
}

/// Only a release build names it: any other would be compiled again after every commit.
fn checked_out_commit(root: &Path) -> Option<String> {
    env::var("PROFILE").ok().filter(|profile| profile == "release")?;
    let git = |args: &[&str]| {
        let output = Command::new("git").args(args).current_dir(root).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let heads = git(&["rev-parse", "--git-path", "HEAD", "--git-path", "logs/HEAD"])?;
    // Cargo would take a missing file for one that always changes.
    for path in heads.lines().chain(["src"]).filter(|path| root.join(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let hash = git(&["rev-parse", "HEAD"])?;
    let is_modified = git(&["diff", "--quiet", "HEAD", "--", "src"]).is_none();
    Some(format!("{}{}", hash.get(..COMMIT_DIGITS)?, if is_modified { ", modified" } else { "" }))
}
