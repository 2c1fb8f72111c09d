//! The engine's settings.

use crate::search::{DEFAULT_HASH_MB, Param};
use crate::skill::{Difficulty, FULL_LEVEL, Strength};

/// The largest seed that a client can set.
pub const MAX_SEED: usize = i32::MAX as usize;

/// The most search threads.
pub const MAX_THREADS: usize = 1024;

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
    AnalyseMode(bool),
    /// In centipawns.
    Contempt(i32),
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
    pub analyse_mode: bool,
    pub contempt: i32,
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
        analyse_mode: false,
        contempt: 0,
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

    /// The centipawns that the engine gives up to avoid a draw. Analysis takes no side.
    pub fn contempt_in_force(&self) -> i32 {
        if self.analyse_mode { 0 } else { self.contempt }
    }

    /// A rating overrides a name, which overrides a level.
    pub fn strength(&self) -> Strength {
        if self.limit_strength {
            return Strength::Elo(self.elo);
        }
        self.difficulty.map_or(Strength::Level(self.skill_level), Strength::Named)
    }

    /// Sets whichever options make later searches play at `strength`.
    pub fn set_strength(&mut self, strength: Strength) {
        (self.limit_strength, self.difficulty) = (false, None);
        match strength {
            Strength::Level(level) => self.skill_level = level,
            Strength::Named(difficulty) => self.difficulty = Some(difficulty),
            Strength::Elo(elo) => (self.limit_strength, self.elo) = (true, elo),
        }
    }
}
