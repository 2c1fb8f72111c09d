//! The engine's settings, and what changing each one does.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::Engine;
use crate::book::Book;
use crate::nnue::Network;
use crate::search::{DEFAULT_HASH_MB, Param};
use crate::skill::{Difficulty, FULL_LEVEL};
use crate::tablebase::Tablebase;

/// A change to one option. An empty path means none, or the built-in default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// In megabytes.
    Hash(usize),
    ClearHash,
    Threads(usize),
    /// In milliseconds.
    MoveOverhead(usize),
    MultiPv(usize),
    /// Changes nothing: a client ponders only with an engine that has the option.
    Ponder,
    Chess960(bool),
    ShowWdl(bool),
    SyzygyPath(String),
    SyzygyProbeLimit(usize),
    SyzygyProbeDepth(usize),
    Syzygy50MoveRule(bool),
    OwnBook(bool),
    BookFile(String),
    EvalFile(String),
    SkillLevel(usize),
    /// `None` leaves the strength to `SkillLevel`.
    Difficulty(Option<Difficulty>),
    LimitStrength(bool),
    Elo(usize),
    /// 0 means a fresh seed for each game.
    Seed(usize),
    /// For the front end to act on, since only it sees the lines to log.
    DebugLogFile(String),
    /// A number of the search, in a build with the `tune` feature.
    Param(&'static Param, i32),
}

/// The values of the options that name no file.
#[derive(Clone, Debug)]
pub struct Settings {
    pub hash_mb: usize,
    pub threads: usize,
    pub move_overhead_ms: usize,
    pub multi_pv: usize,
    pub chess960: bool,
    pub show_wdl: bool,
    pub syzygy_probe_limit: usize,
    pub syzygy_probe_depth: usize,
    pub syzygy_fifty_move_rule: bool,
    pub own_book: bool,
    pub skill_level: usize,
    pub difficulty: Option<Difficulty>,
    pub limit_strength: bool,
    pub elo: usize,
    pub seed: usize,
}

impl Settings {
    /// What a new engine starts with.
    pub const DEFAULT: Self = Self {
        hash_mb: DEFAULT_HASH_MB,
        threads: 1,
        move_overhead_ms: 10,
        multi_pv: 1,
        chess960: false,
        show_wdl: false,
        syzygy_probe_limit: 7,
        syzygy_probe_depth: 1,
        syzygy_fifty_move_rule: true,
        own_book: false,
        skill_level: FULL_LEVEL,
        difficulty: None,
        limit_strength: false,
        elo: 1500,
        seed: 0,
    };
}

impl Engine {
    /// Changes one setting, and returns what the user should be told of it.
    ///
    /// All the work is done here, such as allocating the table, so that none is left for the clock.
    /// After an error the setting is as it was.
    pub fn set(&mut self, setting: Setting) -> anyhow::Result<Vec<String>> {
        let mut notices = Vec::new();
        match setting {
            Setting::Hash(megabytes) => self.set_hash(megabytes)?,
            Setting::ClearHash => self.idle_pool().clear(),
            Setting::Threads(threads) => self.set_threads(threads)?,
            Setting::MoveOverhead(millis) => self.settings.move_overhead_ms = millis,
            Setting::MultiPv(lines) => self.settings.multi_pv = lines,
            Setting::Chess960(on) => self.settings.chess960 = on,
            Setting::ShowWdl(on) => self.settings.show_wdl = on,
            Setting::SyzygyPath(paths) => notices = self.open_tablebase(&paths),
            Setting::SyzygyProbeLimit(men) => self.settings.syzygy_probe_limit = men,
            Setting::SyzygyProbeDepth(depth) => self.settings.syzygy_probe_depth = depth,
            Setting::Syzygy50MoveRule(on) => self.settings.syzygy_fifty_move_rule = on,
            Setting::OwnBook(on) => self.settings.own_book = on,
            Setting::BookFile(path) => self.open_book(&path)?,
            Setting::EvalFile(path) => self.load_network(&path)?,
            Setting::SkillLevel(level) => self.settings.skill_level = level,
            Setting::Difficulty(named) => self.settings.difficulty = named,
            Setting::LimitStrength(on) => self.settings.limit_strength = on,
            Setting::Elo(elo) => self.settings.elo = elo,
            Setting::Seed(seed) => self.settings.seed = seed,
            Setting::Param(param, value) => param.set(value),
            Setting::Ponder | Setting::DebugLogFile(_) => {}
        }
        Ok(notices)
    }

    fn set_hash(&mut self, megabytes: usize) -> anyhow::Result<()> {
        // Tournament managers send every option again before each game.
        let old = self.settings.hash_mb;
        if megabytes != old {
            let resized = self.idle_pool().set_hash(megabytes);
            resized.with_context(|| format!("Hash stays at {old} MB"))?;
            self.settings.hash_mb = megabytes;
        }
        Ok(())
    }

    fn set_threads(&mut self, threads: usize) -> anyhow::Result<()> {
        let old = self.settings.threads;
        if threads != old {
            let resized = self.idle_pool().set_threads(threads);
            resized.with_context(|| format!("Threads stays at {old}"))?;
            self.settings.threads = threads;
        }
        Ok(())
    }

    fn open_tablebase(&mut self, paths: &str) -> Vec<String> {
        let (tablebase, notices) = Tablebase::open(paths);
        self.tablebase = tablebase;
        notices
    }

    fn open_book(&mut self, path: &str) -> anyhow::Result<()> {
        self.book = match path {
            "" => None,
            _ => Some(Book::open(Path::new(path)).context("BookFile is unchanged")?),
        };
        Ok(())
    }

    fn load_network(&mut self, path: &str) -> anyhow::Result<()> {
        let network = match path {
            "" => Network::embedded(),
            _ => Network::load(Path::new(path))
                .with_context(|| format!("EvalFile is unchanged: cannot use the network {path}"))?
                .into(),
        };
        self.network = Arc::clone(&network);
        self.idle_pool().set_network(network);
        Ok(())
    }
}
